// What happened, in the words of the server's narrator: each event's `text`, where it has one.

import { h } from "../ui/dom.js";

export const storyOf = (events) => events.flatMap(({ text }) => text ?? []).join(" ");

export const storyLines = (events) =>
  events.map(({ number, type, text }) => text && h("li", { key: number, "data-type": type }, text));

/** Comings and goings, which either game says on the felt. */
export const isNews = ({ type }) => ["left", "arrived", "timed_out"].includes(type);

/**
 * Those since the last throw, or in the same moment as it. A sentence that is repeated, as when
 * the clock makes two moves for a seat, is told once.
 */
export function newsOf(events) {
  const thrownAt = events.findLast((event) => event.type === "rolled")?.at ?? "";
  const start = events.findIndex((event) => event.type === "started");
  const news = events
    .slice(start)
    .filter((event) => isNews(event) && Date.parse(event.at) >= (Date.parse(thrownAt) || 0));
  return news.filter((event) => event === news.findLast(({ text }) => text === event.text));
}
