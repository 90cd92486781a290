// What happened, in the words of the server's narrator: each event's `text`, where it has one.

import { h } from "../ui/dom.js";

export const storyOf = (events) => events.flatMap(({ text }) => text ?? []).join(" ");

export const storyLines = (events) =>
  events.map(({ number, type, text }) => text && h("li", { key: number, "data-type": type }, text));

/** Comings and goings, which either game says on the felt. */
export const isNews = ({ type }) => ["left", "arrived", "timed_out"].includes(type);

/** Those since the last throw; and with them, any that came in the same moment as that throw. */
export function newsOf(events) {
  const thrownAt = events.findLast((event) => event.type === "rolled")?.at ?? "";
  const start = events.findIndex((event) => event.type === "started");
  return events
    .slice(start)
    .filter((event) => isNews(event) && Date.parse(event.at) >= (Date.parse(thrownAt) || 0));
}
