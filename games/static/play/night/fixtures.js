// A player's fixtures: their table in each round that has a deadline, and playing or reporting one.

import { post, serverNow } from "../api/client.js";
import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { stateOf } from "../leagues/reports.js";
import { go } from "../router.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, dateOf, listOf, ordinal } from "../ui/words.js";

/** Away from the tournament's own screen, the rest are folded away. */
const IN_VIEW = 3;

/** @param {Table} table */
const isUnfinished = (table) => ["empty", "waiting", "playing"].includes(table.status);

/**
 * The player's own, each with its round.
 * @param {Night} night
 */
export const tablesToPlay = ({ rounds }) =>
  rounds.flatMap((round) =>
    round.tables
      .filter((table) => isUnfinished(table) && table.players.includes(session.player?.id))
      .map((table) => ({ round, table })),
  );

/** @param {Night} night */
export const hasFixtures = ({ rounds }) => rounds.some((round) => round.closes_at);

/** @param {Round} round */
export const isClosed = ({ closes_at }) => Date.parse(closes_at) <= serverNow();

/**
 * The same call makes the table's match, or takes our seat in the one that is there.
 * @param {Table} table @param {Schema<"NewMatch">} [more]
 */
export const playAt = (table, more) => async () =>
  go(`match/${(await post("/matches", { table: table.id, ...more })).id}`);

/**
 * The table's pending report, or else its latest.
 * @param {Night} night @param {Table} table
 */
export function reportAt({ reports }, table) {
  const here = reports.filter((report) => report.table === table.id);
  return here.find(({ status }) => status === "pending") ?? here[0];
}

/** @param {Night} night @param {Table} table */
export const reportButton = ({ league }, table, look = {}) =>
  league.member_reports &&
  button("Report result", () => go(`report/${league.slug}?table=${table.id}`), look);

/**
 * With `whole`, those that are over too.
 * @param {Night} night @param {boolean} whole
 */
export function ownFixtures(night, whole) {
  const me = session.player?.id;
  /** @param {Round} round */
  const itemFor = (round) => {
    const table = round.tables.find(({ players }) => players.includes(me));
    if (table && (whole || isUnfinished(table))) return fixture(night, round, table);
    const why = /** @type {const} */ (["walkovers", "byes", "absent"]).find((list) =>
      round[list].includes(me),
    );
    return whole && why ? item(round, "No match", WITHOUT_A_TABLE[why]) : null;
  };
  const items = night.rounds.map(itemFor).filter(Boolean);
  const later = whole ? [] : items.splice(IN_VIEW);
  return (
    items.length > 0 && [
      h("h2", {}, "Your fixtures"),
      h("ul", { class: "list", "aria-label": "Your fixtures" }, items),
      later.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, count(later.length, "later fixture")),
          h("ul", { class: "list" }, later),
        ),
    ]
  );
}

const WITHOUT_A_TABLE = { walkovers: "Walkover", byes: "Bye", absent: "Absent" };

/** @param {Round} round @param {string} title @param {string} tag @param {string} [note] */
const item = (round, title, tag, note, buttons = /** @type {Content[]} */ ([])) =>
  h(
    "li",
    { key: round.number },
    h(
      "div",
      { class: "line" },
      h(
        "span",
        { class: "what" },
        h("strong", {}, title),
        h("small", {}, round.name, round.closes_at && `, by ${dateOf(round.closes_at)}`),
        note && h("small", {}, note),
      ),
      tag && h("span", { class: "tag" }, tag),
    ),
    buttons.some(Boolean) && h("div", { class: "row" }, buttons),
  );

/** @param {Night} night @param {Round} round @param {Table} table */
function fixture(night, round, table) {
  const { league, names, tournament } = night;
  const me = session.player.id;
  const others = table.players.filter((id) => id !== me);
  const title = listOf(others.map((id) => names.get(id)));
  /** @param {string} verb */
  const named = (verb) => ({ "aria-label": `${verb}: ${round.name}, ${title}` });
  if (!isUnfinished(table)) {
    const place = table.places[table.players.indexOf(me)];
    const outcome = place === 1 ? "Won" : others.length === 1 ? "Lost" : ordinal(place);
    return item(round, title, place ? outcome : "Not played");
  }
  if (table.status === "playing") {
    const open = button(
      "Open the match",
      () => go(`match/${table.match}`),
      named("Open the match"),
    );
    return item(round, title, "Playing", "", [open]);
  }
  const report = reportAt(night, table);
  if (report?.status === "pending") return item(round, title, "Reported", stateOf(report));
  if (isClosed(round)) return item(round, title, "Overdue", "Ask the organiser what to do.");
  const allHavePhones = tournament.entrants.every(
    ({ player }) => player.kind !== "member" || !others.includes(player.id),
  );
  const mayPlay = table.match || keepsScore(league) || (allHavePhones && !league.scorekeepers_only);
  const play = table.match ? "Sit down" : "Play now";
  return item(round, title, table.match && "Waiting", report && stateOf(report), [
    mayPlay && button(play, playAt(table), named(play)),
    reportButton(night, table, named("Report result")),
  ]);
}
