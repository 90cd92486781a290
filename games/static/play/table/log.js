// Reading a match's events.

/** The events that count: without the moves that were taken back. */
export function standing(events) {
  const undone = events.filter((event) => event.type === "undone");
  const isUndone = ({ number }) =>
    undone.some(({ first, last }) => first <= number && number <= last);
  return events.filter((event) => event.type !== "undone" && !isUndone(event));
}

export const lastThrow = (events) => events.findLast((event) => event.type === "rolled");

const MOVES = ["rolled", "kept", "gave", "reacted", "called", "left", "arrived"];
const STAGES = ["round_started", "roll_off", "finished", "abandoned"];

/** What somebody did, as against what came of it. A crowning has a `by` if it was a choice. */
const isMove = ({ type, by }) => MOVES.includes(type) || by != null;

export function lastMove(events) {
  const start = events.findIndex((event) => event.type === "started");
  return start < 0 ? undefined : events.slice(start).findLast(isMove);
}

/** Events in groups that are worth a picture each: a move with whatever came of it. */
export function steps(events) {
  const groups = [];
  for (const event of events) {
    if (!groups.length || STAGES.includes(event.type) || isMove(event)) groups.push([]);
    groups.at(-1).push(event);
  }
  return groups;
}
