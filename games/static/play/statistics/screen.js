// A player's own statistics: in one league, or over all their matches of Threes.

import { API, get, getAll, Problem } from "../api/client.js";
import { session } from "../api/session.js";
import { go } from "../router.js";
import { matchList } from "../screens/match-list.js";
import { aside, button, card, download, field, grid, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, decimal, percent } from "../ui/words.js";
import { asTable, lineChart, spreadChart } from "./charts.js";

/** @typedef {Pick<Schema<"FormAfter">, "played_at" | "place" | "seats" | "form"> & {rating?: number}} Played */

/** @param {Stage} stage */
export async function statisticsScreen({ id, query, show }) {
  const [player, season] = [session.player.id, query.get("season") ?? ""];
  const [figures, league, leagues] = await Promise.all([
    id ? inLeague(id, player, season) : overall(player),
    id && get(`/leagues/${id}`),
    getAll("/leagues"),
  ]);
  const { threes, history, rivals, matches } = figures;
  show(
    "Your statistics",
    h(
      "div",
      { class: "column statistics" },
      h("h1", {}, "Your statistics"),
      choices(leagues, league, season),
      threes
        ? [
            headlines(threes, history.at(-1)?.rating),
            history.length > 1 && overTime(history),
            threes.turns > 0 && totals(threes, figures.perfect_counts),
            rivals.length > 0 && rivalsCard(rivals),
          ]
        : aside(`You have finished no ${id ? "ranked match here" : "match of Threes"} yet.`),
      matches.length > 0 && card("Your latest matches", matchList(matches)),
      (id || threes) && button("Download all your turns (CSV)", downloadTurns),
    ),
  );
}

/** @param {LeagueSummary[]} leagues @param {League} league @param {string} season */
function choices(leagues, league, season) {
  /** @param {{slug: string, name: string}[]} things */
  const named = (things) => things.map(({ slug, name }) => [slug, name]);
  const own = leagues.filter(({ membership }) => membership && membership.status !== "pending");
  const [places, seasons] = [named(own), named(league?.seasons ?? [])];
  /** @param {string} slug */
  const showSeason = (slug) => go(`statistics/${league.slug}?season=${slug}`);
  return h(
    "div",
    { class: "row" },
    places.length > 0 &&
      field(
        "League",
        select([["", "All your matches"], ...places], league?.slug ?? "", (slug) =>
          go(`statistics/${slug}`),
        ),
      ),
    seasons.length > 0 &&
      field("Season", select([["", "All time"], ...seasons], season, showSeason)),
  );
}

/** @param {Schema<"ThreesFigures">} threes @param {number} rating */
function headlines(threes, rating) {
  const figures = [
    ["Played", `${threes.matches}`],
    ["Won", `${threes.wins}`],
    rating == null ? ["Rounds won", `${threes.rounds_won}`] : ["Rating", decimal(rating)],
    ["Best streak", `${threes.streaks.longest_wins}`],
    ["Mean total", decimal(threes.mean_total, 2)],
    ["Best turn", decimal(threes.best_total, 0)],
    ["Perfect zeros", `${threes.perfect_zeros}`],
    ["Accuracy", percent(threes.accuracy)],
    ["Luck a round", decimal(threes.luck, 2)],
  ];
  /** @param {string[]} figure */
  const tile = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h("dl", { class: "headlines" }, figures.map(tile));
}

/** @param {Played[]} history */
function overTime(history) {
  /** @param {Played} played */
  const day = ({ played_at }) =>
    new Date(played_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const latest = history.at(-1);
  const [ends, rated] = [[day(history[0]), day(latest)], latest.rating != null];
  /** @param {"rating" | "form"} name @param {string} said @param {{shares: boolean}} [options] */
  const line = (name, said, options) =>
    lineChart(
      said,
      history.map((each) => each[name]),
      ends,
      options,
    );
  /** @param {Played} each */
  const row = (each) => [
    day(each),
    `${each.place} of ${each.seats}`,
    percent(each.form),
    ...(rated ? [decimal(each.rating)] : []),
  ];
  return card(
    rated ? "Rating and form" : "Form",
    rated && [
      aside("Your rating after each match."),
      line("rating", `Your rating after each match. The latest is ${decimal(latest.rating)}.`),
    ],
    aside("Form: the share won of your last ten."),
    line("form", `Won of your last ten. The latest is ${percent(latest.form)}.`, { shares: true }),
    asTable(
      rated ? "Rating and form" : "Form",
      ["Match", "Place", "Form", ...(rated ? ["Rating"] : [])],
      history.map(row),
    ),
  );
}

/** @param {Schema<"ThreesFigures">} threes @param {number[]} perfect */
const totals = (threes, perfect) =>
  card(
    "Totals, beside perfect play",
    aside(
      `The bars count your ${count(threes.turns, "turn")} by total. ` +
        "The dashed line is what playing for the lowest total would give.",
    ),
    spreadChart(threes.total_counts, perfect),
  );

/** @param {Omit<Schema<"Rival">, "player">[]} rivals */
const rivalsCard = (rivals) =>
  card(
    "Rivals",
    aside("The matches in which you placed above, below and level with each."),
    grid(
      "Rivals",
      ["Against", "Above", "Below", "Level"],
      rivals.map(({ name, wins, losses, ties }) => [h("bdi", {}, name), wins, losses, ties]),
      { people: true },
    ),
  );

/** A plain link would not send the token. */
async function downloadTurns() {
  const headers = { Authorization: `Bearer ${session.player.token}` };
  const response = await fetch(`${API}/players/me/turns.csv`, { headers }).catch(() => {
    throw new Problem({ detail: "The server cannot be reached. Try again." });
  });
  if (!response.ok) throw new Problem(await response.json());
  download("trey-turns.csv", await response.blob());
}

// The figures have one shape, whether for one league or for all of a player's matches.

const RECENT = 10;
const LATEST = "status=finished&game=threes&limit=100";

/**
 * The server's, over what the league's standings count.
 * @param {string} slug @param {string} player @param {string} season
 */
async function inLeague(slug, player, season) {
  const only = season ? `season=${encodeURIComponent(season)}` : "";
  const [figures, { results }] = await Promise.all([
    get(`/leagues/${slug}/members/${player}/stats?${only}`),
    get(`/leagues/${slug}/matches?player=${player}&status=finished&limit=20&${only}`),
  ]);
  return { ...figures, matches: results };
}

/**
 * Ratings belong to a league, so these have none. Perfect play's are by the standard rules.
 * @param {string} player
 */
async function overall(player) {
  const [{ threes }, odds, { results }] = await Promise.all([
    get("/players/me/stats"),
    get("/odds/threes"),
    get(`/matches?player=${player}&${LATEST}`),
  ]);
  return {
    threes: threes.matches ? threes : null,
    history: historyOf(results, player),
    perfect_counts: odds.best_spread.map((share) => share * threes.turns),
    rivals: threes.opponents.slice(0, 10).map((met) => ({ ...met, name: met.player.name })),
    matches: results.slice(0, 20),
  };
}

/** @param {Match[]} matches @param {string} player @returns {Played[]} */
function historyOf(matches, player) {
  const played = matches
    .filter((match) => !match.voided)
    .sort((one, other) => Date.parse(one.played_at) - Date.parse(other.played_at))
    .map(({ played_at, seats }) => ({
      played_at,
      seats: seats.length,
      place: seats.find((seat) => seat.player?.id === player).place,
    }));
  return played.map((match, n) => {
    const recent = played.slice(Math.max(0, n + 1 - RECENT), n + 1);
    return { ...match, form: recent.filter(({ place }) => place === 1).length / recent.length };
  });
}
