// The countdown to a match's `deadline`. The server acts on it; we only show it.

import { serverNow } from "../api/client.js";
import { classes, h } from "../ui/dom.js";
import { namesOf } from "../ui/names.js";

export const WARNING_SECONDS = 10;

export const secondsLeft = (match) =>
  Math.max(0, Math.ceil((Date.parse(match.deadline) - serverNow()) / 1000));

const MISSES_TO_LEAVE = 3;

/** For our seats that the clock will take out of the match if it moves for them once more. */
export function lastWarning({ match, held }) {
  const atRisk = held.filter((seat) => {
    const { status, misses } = match.seats[seat];
    return status === "in" && misses === MISSES_TO_LEAVE - 1;
  });
  if (!atRisk.length || match.status !== "playing") return null;
  const who = held.length === 1 ? "you" : namesOf(match, atRisk);
  return `Time has run out twice in a row. Once more, and ${who} will be out of the match.`;
}

export function countdown(match) {
  if (!match.deadline) return null;
  const left = secondsLeft(match);
  const clock = new Date(left * 1000).toISOString().slice(left < 3600 ? 14 : 11, 19);
  const style = classes("clock", { urgent: left <= WARNING_SECONDS });
  return h("p", { class: style, role: "timer", "aria-label": "Time left" }, clock);
}
