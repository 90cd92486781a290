// The dice check: draw every die of a match again from its secret, by the formula in docs/dice.md.
//
// An export can agree with itself and still be a forgery. So this device notes the commitment and
// its own salts while the match runs, and the export must agree with those too.

import { toHex } from "../api/client.js";
import { recall, remember } from "../api/session.js";
import { button, download } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";

const MATCHES_NOTED = 100;

const notes = () => recall("notebook") ?? [];

/**
 * `{commitment, salts: {seat: salt}}`, or undefined if this device did not see the match run.
 * @param {Match} match
 */
const noteOn = (match) => notes().find((note) => note.id === match.id);

/** @param {Match} match */
export function noteCommitment(match) {
  const { commitment, secret } = match.dice;
  if (!commitment || secret || noteOn(match)) return;
  remember("notebook", [...notes(), { id: match.id, commitment, salts: {} }].slice(-MATCHES_NOTED));
}

/** @param {Match} match @param {number} seat @param {string} salt */
export function noteSalt(match, seat, salt) {
  /** @param {DiceNote} note */
  const salted = (note) => ({ ...note, salts: { ...note.salts, [seat]: salt } });
  remember(
    "notebook",
    notes().map((note) => (note.id === match.id ? salted(note) : note)),
  );
}

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);
/** @param {BufferSource} bytes */
const sha256 = async (bytes) => toHex(await crypto.subtle.digest("SHA-256", bytes));

/**
 * How many rolls came before the server last lost its secret. Nobody can draw those again.
 * @param {MatchEvent[]} events
 */
function rollsOfLostSecrets(events) {
  const replaced = events.findLast((event) => event.type === "secret_replaced");
  return events.filter(({ type, number }) => type === "rolled" && number < replaced?.number).length;
}

/**
 * The first thing that is wrong with an export's dice, or null. `note` is from the notebook.
 * @param {Schema<"MatchExport">} match @param {DiceNote} note
 */
async function findFault({ dice, events }, note) {
  const rolls = events.filter((event) => event.type === "rolled");
  const replaced = events.filter((event) => event.type === "secret_replaced");
  const commitments = [...replaced.map((event) => event.old_commitment), dice.commitment];
  if (note && !commitments.includes(note.commitment)) {
    return "The commitment is not the one that this device saw during the match.";
  }
  for (const [seat, salt] of Object.entries(note?.salts ?? {})) {
    if (rolls.find((roll) => roll.seat === Number(seat))?.salt !== salt) {
      return "A salt that this device sent is not in the record.";
    }
  }

  const secret = Uint8Array.from(dice.secret?.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  if ((await sha256(secret)) !== dice.commitment) return "The secret does not fit the commitment.";

  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secret, hmac, false, ["sign"]);
  const lost = rollsOfLostSecrets(events);
  let mix = "";
  for (const [index, roll] of rolls.entries()) {
    if (roll.salt) mix = await sha256(utf8(`${mix}:${roll.salt}`));
    if (index < lost) continue;
    for (const [position, face] of roll.dice.entries()) {
      const digest = await crypto.subtle.sign(
        hmac,
        key,
        utf8(`v1:${mix}:${index + 1}:${position}`),
      );
      const drawn = Number(BigInt(`0x${toHex(digest)}`) % 6n) + 1;
      if (drawn !== face)
        return `Roll ${index + 1} shows a ${face} where the secret gives a ${drawn}.`;
    }
  }
  return null;
}

/** @param {Schema<"MatchExport">} match */
export async function verdictOn(match) {
  const note = noteOn(match);
  /** @param {string} why */
  const unchecked = (why) => ({ kind: "unchecked", title: "Dice not checked", why });
  if (!match.dice.commitment && !note) {
    return unchecked(
      "The server did not throw these dice, so there is nothing to check them against.",
    );
  }
  if (!crypto.subtle) {
    return unchecked(
      "Browsers offer the cryptography for this only over HTTPS or on localhost. " +
        "Download the export and run “trey verify” on it.",
    );
  }
  const fault = await findFault(match, note);
  if (fault) return { kind: "false", title: "These dice do not check out", why: fault };

  const lost = rollsOfLostSecrets(match.events);
  const rolls = count(
    match.events.filter((event) => event.type === "rolled").length - lost,
    "roll",
  );
  const why = [
    `This browser drew ${rolls} again from the secret, and got the same dice.`,
    note?.commitment === match.dice.commitment
      ? "The secret fits the commitment that this device saw during the match."
      : `This device did not see ${note ? "the new secret’s commitment" : "the match run"}, so it takes the commitment from the export.`,
    Object.keys(note?.salts ?? {}).length ? "Your salt is in the mix." : "",
    match.dice.source === "seeded" ? "Whoever chose the seed could foresee every die." : "",
  ];
  if (lost) {
    const gap = `The server lost its secret during the match, so ${count(lost, "roll")} from before then cannot be checked.`;
    return { kind: "unchecked", title: "Dice checked in part", why: [gap, ...why].join(" ") };
  }
  return { kind: "true", title: "The dice are true", why: why.join(" ") };
}

/** @param {{kind: string, title: string, why: string}} verdict @param {Match} match */
export const verdictCard = ({ kind, title, why }, match) =>
  h(
    "section",
    { class: "card verdict", "data-kind": kind, key: "verdict" },
    h("h2", {}, title),
    h("p", {}, why),
    button("Download the export", () => download(`trey-${match.id}.json`, match)),
  );
