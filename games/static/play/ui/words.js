// Numbers, dates, lists and people's names, as they are written on the page.

const lists = new Intl.ListFormat("en-GB");
/** @type {Record<number, string>} */
const ORDINAL_ENDINGS = { 1: "st", 2: "nd", 3: "rd" };

/** @param {(string | number)[]} items */
export const listOf = (items) => lists.format(items.map(String));

/** @param {number} number @param {string} one */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/**
 * Up to 20, which is more than any table seats.
 * @param {number} place
 */
export const ordinal = (place) => place + (ORDINAL_ENDINGS[place] ?? "th");

/** @param {number} share */
export const percent = (share) => (share == null ? "–" : `${Math.round(share * 100)}%`);

/**
 * As on the server's pages. `toFixed` would make 1.45 into 1.4, and -0.04 into -0.0.
 * @param {number} number
 */
export const decimal = (number, digits = 1) =>
  number?.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
    signDisplay: "negative",
  }) ?? "–";

const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

/** @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds % size === 0);
  return count(seconds / size, unit);
}

/**
 * Such as "01:30", or "24:00:00" from an hour up.
 * @param {number} seconds
 */
export function clockFace(seconds) {
  const hours = Math.floor(seconds / 3600);
  const rest = new Date(seconds * 1000).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest;
}

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string} time */
export const dateOf = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/**
 * So that a right-to-left name cannot reorder the sentence round it.
 * @param {string} name
 */
export const isolated = (name) =>
  RIGHT_TO_LEFT.test(name) ? `\u2068${name.replace(DIRECTION_CONTROLS, "")}\u2069` : name;

const readersOrder = new Intl.Collator(undefined, { numeric: true });
/** @param {{name: string}} a @param {{name: string}} b */
export const byName = (a, b) => readersOrder.compare(a.name, b.name);

/** @param {string} name */
const keyOf = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase();

/**
 * A label for each person. Namesakes get their `reference`, or else a number.
 * @param {{name: string, reference?: string}[]} people
 */
function distinctLabels(people) {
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
/** @param {{name: string, label?: string}} person */
const labelOf = ({ name, label }) => (label === name ? isolated(name) : label);

/**
 * The same by player's id. A row's own `label` is the league's way to tell, and goes first.
 * @param {{player: {id: string}, name: string, label?: string}[]} rows
 */
export const labelsOf = (rows) =>
  new Map(distinctLabels(rows).map((made, at) => [rows[at].player.id, labelOf(rows[at]) ?? made]));

/** @type {WeakMap<Seat[], Map<number, string>>} */
const seatLabels = new WeakMap();

/** @param {Match} match @param {number} number */
export function nameOf({ seats }, number) {
  if (!seatLabels.has(seats)) {
    const taken = seats.filter((seat) => seat.player);
    seatLabels.set(
      seats,
      new Map(distinctLabels(taken).map((label, at) => [taken[at].seat, label])),
    );
  }
  return seatLabels.get(seats).get(number) ?? "Open seat";
}

/** @param {Match} match @param {number[]} seats */
export const namesOf = (match, seats) => listOf(seats.map((seat) => nameOf(match, seat)));
