// What people are called. A seat, a member and a row of standings each bring the `name` to show.

import { listOf } from "./words.js";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** So that a right-to-left name cannot reorder the sentence round it. */
export const isolated = (name) =>
  RIGHT_TO_LEFT.test(name) ? `\u2068${name.replace(DIRECTION_CONTROLS, "")}\u2069` : name;

const readersOrder = new Intl.Collator(undefined, { numeric: true });
export const byName = (a, b) => readersOrder.compare(a.name, b.name);

const keyOf = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase();

/** A label for each person. Namesakes get their `reference`, or else a number. */
export function toldApart(people) {
  const namesakes = new Map();
  const groups = people.map((person) => {
    const key = keyOf(person.name);
    if (!namesakes.has(key)) namesakes.set(key, []);
    namesakes.get(key).push(person);
    return namesakes.get(key);
  });
  return people.map((person, at) => {
    if (groups[at].length === 1) return isolated(person.name);
    const mark = person.reference || String(groups[at].indexOf(person) + 1);
    return `${isolated(person.name)} (${isolated(mark)})`;
  });
}

// The server has isolated the name already in a label that it made longer.
const labelOf = ({ name, label }) => (label === name ? isolated(name) : label);

/** The same by player's id. A row's own `label` is the league's way to tell, and goes first. */
export const labelsOf = (rows) =>
  new Map(toldApart(rows).map((made, at) => [rows[at].player.id, labelOf(rows[at]) ?? made]));

const seatLabels = new WeakMap();

export function nameOf({ seats }, number) {
  if (!seatLabels.has(seats)) {
    const taken = seats.filter((seat) => seat.player);
    seatLabels.set(seats, new Map(toldApart(taken).map((label, at) => [taken[at].seat, label])));
  }
  return seatLabels.get(seats).get(number) ?? "Open seat";
}

export const namesOf = (match, seats) => listOf(seats.map((seat) => nameOf(match, seat)));
