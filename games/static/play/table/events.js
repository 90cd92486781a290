// Reading a match's events, and telling them in the words of the server's narrator.

import { h } from "../ui/dom.js";

/**
 * The events that count: without the moves that were taken back.
 * @param {MatchEvent[]} events
 */
export function withoutUndone(events) {
  const undone = events.filter((event) => event.type === "undone");
  /** @param {MatchEvent} event */
  const isUndone = ({ number }) =>
    undone.some(({ first, last }) => first <= number && number <= last);
  return events.filter((event) => event.type !== "undone" && !isUndone(event));
}

/** @param {MatchEvent[]} events */
export const lastThrow = (events) => events.findLast((event) => event.type === "rolled");

const MOVES = [
  "rolled",
  "kept",
  "gave",
  "reacted",
  "called",
  "left",
  "arrived",
  "handed_out",
  "fouled",
];
const STAGES = ["round_started", "roll_off", "finished", "abandoned"];

/**
 * What somebody did, as against what came of it. A crowning has a `by` if it was a choice.
 * @param {MatchEvent} event
 */
const isMove = ({ type, by }) => MOVES.includes(type) || by != null;

/** @param {MatchEvent[]} events */
export function lastMove(events) {
  const start = events.findIndex((event) => event.type === "started");
  return start < 0 ? undefined : events.slice(start).findLast(isMove);
}

/**
 * Events in groups that are worth a picture each: a move with whatever came of it.
 * @param {MatchEvent[]} events
 */
export function steps(events) {
  /** @type {MatchEvent[][]} */
  const groups = [];
  for (const event of events) {
    if (!groups.length || STAGES.includes(event.type) || isMove(event)) groups.push([]);
    groups.at(-1).push(event);
  }
  return groups;
}

/** @param {MatchEvent[]} events */
export const storyOf = (events) =>
  events
    .map(({ text }) => text)
    .filter(Boolean)
    .join(" ");

/** @param {MatchEvent[]} events */
export const storyLines = (events) =>
  events.map(({ number, type, text }) => text && h("li", { key: number, "data-type": type }, text));

/**
 * Comings and goings, which either game says on the felt.
 * @param {MatchEvent} event
 */
export const isNews = ({ type }) => ["left", "arrived", "timed_out"].includes(type);

/**
 * The comings and goings since the last throw, or in the same moment as it. A sentence that is repeated, as when
 * the clock makes two moves for a seat, is told once.
 * @param {MatchEvent[]} events
 */
export function newsOf(events) {
  const thrownAt = events.findLast((event) => event.type === "rolled")?.at ?? "";
  const start = events.findIndex((event) => event.type === "started");
  const news = events
    .slice(start)
    .filter((event) => isNews(event) && Date.parse(event.at) >= (Date.parse(thrownAt) || 0));
  return news.filter((event) => event === news.findLast(({ text }) => text === event.text));
}
