// What the new-match form has to offer: the rules to start from, and the people to seat.

import { get, getAll } from "../api/client.js";
import { session } from "../api/session.js";
import { byName, dateOf, labelsOf } from "../ui/words.js";

/**
 * Rules that a match can start from, and the variant that it is then played under.
 * @typedef {{key: string, label: string, description?: string, variant: Variant, rules: Rules}} Start
 */

/**
 * The rules that a match can start from: a game's variants, then its presets, and then those of
 * the player's recent matches that were none of these.
 * @param {Variant[]} variants @param {Schema<"Preset">[]} presets @param {Match[]} matches
 * @returns {Start[]}
 */
export function startingRules(variants, presets, matches) {
  // A league's own variant goes first; else the plain game, which has the shortest slug.
  const [first] = variants.toSorted(
    (a, b) => Number(!a.league) - Number(!b.league) || a.slug.length - b.slug.length,
  );
  /** @type {Start[]} */
  const starts = [...new Set([first, ...variants])].map((variant) => {
    return { key: variant.slug, label: variant.name, variant, rules: variant.rules };
  });
  for (const { slug, name, game, description, rules } of presets) {
    if (game !== first.game) continue;
    starts.push({ key: `preset:${slug}`, label: name, description, variant: first, rules });
  }
  for (const { id, game, variant: slug, rules, created_at } of matches) {
    const known = starts.some((each) => JSON.stringify(each.rules) === JSON.stringify(rules));
    if (game !== first.game || known) continue;
    const variant = variants.find((each) => each.slug === slug) ?? first;
    starts.push({ key: `match:${id}`, label: `As on ${dateOf(created_at)}`, variant, rules });
  }
  return starts;
}

/** @type {never[]} */
const NONE = [];

/**
 * A league's match is played by one of its variants, as it stands.
 * @param {string} slug
 */
export async function inLeague(slug) {
  const [league, members] = await Promise.all([
    get(`/leagues/${slug}`),
    getAll(`/leagues/${slug}/members`),
  ]);
  const active = members.filter((member) => member.status === "active");
  return { league, people: others(active), presets: NONE, matches: NONE };
}

/** The accounts of recent matches are the ones that can be invited by name. */
export async function amongFriends() {
  const [{ results }, presets] = await Promise.all([get("/matches?limit=50"), getAll("/presets")]);
  const players = results.flatMap((match) => match.seats.map((seat) => seat.player));
  const accounts = players.filter((player) => player?.kind === "account");
  return {
    league: /** @type {League} */ (null),
    people: others(accounts.map((player) => ({ player, name: player.name }))),
    presets,
    matches: results,
  };
}

/** This name is all that marks an erased player. */
const ERASED = "Erased player";

/** @param {{player: Schema<"Player">, name: string}[]} rows */
function others(rows) {
  const byId = new Map(rows.map((row) => [row.player.id, row]));
  const labels = labelsOf([...byId.values()]);
  byId.delete(session.player.id);
  return [...byId.values()]
    .filter(({ player }) => player.name !== ERASED)
    .sort(byName)
    .map(({ player }) => ({ ...player, label: labels.get(player.id) }));
}
