// A player's part in a night: checking in, and the table that the draw gives them.

import { post } from "../api/client.js";
import { session } from "../api/session.js";
import { isMember, keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { aside, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateOf, listOf, ordinal } from "../ui/words.js";

const PRIMARY = { class: "primary main" };

export const isOut = (table) => ["empty", "waiting", "playing"].includes(table.status);

export const isEntered = ({ tournament }) =>
  tournament.entrants.some(
    ({ player, status }) => player.id === session.player?.id && status === "active",
  );

export const roundName = ({ number, final }) => (final ? "The final" : `Round ${number}`);

/** The same call makes the table's match, or takes our seat in the one that is there. */
export const playAt = (table, more) => async () =>
  go(`match/${(await post("/matches", { table: table.id, ...more })).id}`);

/** `link` is the label of the way to the night's own screen. */
export function nightCard(night, link = night.tournament.name) {
  const { id, starts_at, status } = night.tournament;
  const when = status === "open" && starts_at && aside(dateOf(starts_at));
  const onward =
    link && h("a", { class: "onward", href: `#/tournament/${id}` }, h("bdi", {}, link));
  const said = ownPart(night);
  return (
    (said || onward) &&
    h("section", { class: "card night", key: id, "aria-live": "polite" }, onward, when, said)
  );
}

function ownPart(night) {
  const { league, tournament, rounds, names, reload } = night;
  const me = session.player?.id;
  if (tournament.status === "cancelled") return h("h2", {}, "It was cancelled");
  if (tournament.status === "finished") {
    const winners = tournament.winners.map((id) => names.get(id));
    return h("h2", {}, winners.length ? `Won by ${listOf(winners)}` : "It is over");
  }
  // Rounds may be started ahead, as a fixture list, and are played in order.
  for (const round of rounds) {
    const table = round.tables.find((table) => isOut(table) && table.players.includes(me));
    if (table) return ownTable(night, round, table);
  }
  if (isEntered(night)) return betweenTables(rounds.at(-1), me);
  if (!isMember(league)) return null;
  if (!tournament.takes_entrants) return aside("It is too late to check in.");
  const checkIn = () => post(`/tournaments/${tournament.id}/entrants`).then(reload);
  return button("Check in", checkIn, PRIMARY);
}

function ownTable({ league, names }, round, table) {
  const others = table.players.filter((id) => id !== session.player.id).map((id) => names.get(id));
  const mayStart = !league.scorekeepers_only || keepsScore(league);
  return [
    h("h2", {}, `Table ${table.number}, with ${listOf(others)}`),
    aside(roundName(round)),
    table.status === "playing"
      ? button("Open the match", () => go(`match/${table.match}`), PRIMARY)
      : mayStart || table.match
        ? button("Play at this table", playAt(table), PRIMARY)
        : h("p", {}, "The scorekeeper starts this table."),
  ];
}

function betweenTables(round, me) {
  const wait = aside("Your table will show here when the next round starts.");
  if (round?.byes.includes(me)) {
    return [h("h2", {}, "You sit this round out"), aside("A bye scores as a win."), wait];
  }
  const table = round?.tables.find(({ players }) => players.includes(me));
  const place = table?.places[table.players.indexOf(me)];
  const came = place && h("p", {}, `${roundName(round)}: you came ${ordinal(place)}.`);
  if (!round?.knockout) return [h("p", {}, "You are checked in."), came, wait];
  return table?.through.includes(me)
    ? [came, h("p", {}, "You go through."), wait]
    : [came, h("p", {}, "You have no more tables to play.")];
}
