// Small pieces of English.

const lists = new Intl.ListFormat("en-GB");
const ORDINAL_ENDINGS = { 1: "st", 2: "nd", 3: "rd" };

export const listOf = (items) => lists.format(items.map(String));

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Up to 20, which is more than any table seats. */
export const ordinal = (place) => place + (ORDINAL_ENDINGS[place] ?? "th");

export const percent = (share) => (share == null ? "–" : `${Math.round(share * 100)}%`);

/** As on the server's pages. `toFixed` would make 1.45 into 1.4, and -0.04 into -0.0. */
export const decimal = (number, digits = 1) =>
  number?.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
    signDisplay: "negative",
  }) ?? "–";

const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

export function duration(seconds) {
  const unit = Object.keys(UNITS).find((unit) => seconds % UNITS[unit] === 0);
  return count(seconds / UNITS[unit], unit);
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const dateOf = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
