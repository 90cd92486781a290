// Reading a match's events.

/** The events that count: without the moves that were taken back. */
export function standing(events) {
  const undone = events.filter((event) => event.type === "undone");
  const isUndone = ({ number }) =>
    undone.some(({ first, last }) => first <= number && number <= last);
  return events.filter((event) => event.type !== "undone" && !isUndone(event));
}

export const lastThrow = (events) => events.findLast((event) => event.type === "rolled");

const OPENS_A_STEP = new Set([
  "round_started",
  "roll_off",
  "rolled",
  "kept",
  "gave",
  "reacted",
  "called",
  "left",
  "arrived",
  "finished",
  "abandoned",
]);

/** Events in groups that are worth a picture each: a move with whatever came of it. */
export function steps(events) {
  const groups = [];
  for (const event of events) {
    if (!groups.length || OPENS_A_STEP.has(event.type) || event.by != null) groups.push([]);
    groups.at(-1).push(event);
  }
  return groups;
}
