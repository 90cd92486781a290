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
  // A mixer's next round may start ahead, or while this table's slip is still on its way.
  const toPlay = rounds.flatMap((round) =>
    round.tables
      .filter((table) => isOut(table) && table.players.includes(me))
      .map((table) => ({ round, table })),
  );
  if (toPlay.length) return toPlay.slice(0, 2).map((each, at) => ownTable(night, each, at > 0));
  if (isEntered(night)) return betweenTables(night, me);
  if (!isMember(league)) return null;
  if (!tournament.takes_entrants) return aside("It is too late to check in.");
  const checkIn = () => post(`/tournaments/${tournament.id}/entrants`).then(reload);
  return button("Check in", checkIn, PRIMARY);
}

function ownTable(night, { round, table }, isNext) {
  const { league, tournament, names } = night;
  const others = table.players.filter((id) => id !== session.player.id);
  const named = (ids) => listOf(ids.map((id) => names.get(id)));
  const phoneless = others.filter((id) =>
    tournament.entrants.some(({ player }) => player.id === id && player.kind === "member"),
  );
  const isPlaying = table.status === "playing";
  const waitsInVain = phoneless.length > 0 && !isPlaying && !keepsScore(league);
  const mayStart = !league.scorekeepers_only || keepsScore(league);
  const look = { key: table.id, ...(isNext || waitsInVain ? {} : PRIMARY) };
  return [
    h("h2", {}, `${isNext ? "Then table" : "Table"} ${table.number}, with ${named(others)}`),
    aside(roundName(round)),
    isPlaying
      ? button("Open the match", () => go(`match/${table.match}`), look)
      : mayStart || table.match
        ? button(isNext ? "Play at that table" : "Play at this table", playAt(table), look)
        : h("p", {}, "The scorekeeper starts this table."),
    waitsInVain &&
      mayStart &&
      !isNext &&
      aside(
        `A match on phones would wait for ${named(phoneless)} to sign in with a claim code. ` +
          "You can play on paper instead, or ask a scorekeeper.",
      ),
  ];
}

function betweenTables({ tournament, rounds }, me) {
  const round = rounds.at(-1);
  const wait = aside(whatFollows(tournament, round));
  if (round?.byes.includes(me)) {
    return [h("h2", {}, "You sit this round out"), aside("A bye scores as a win."), wait];
  }
  const table = round?.tables.find(({ players }) => players.includes(me));
  const place = table?.places[table.players.indexOf(me)];
  const went = place ? `you came ${ordinal(place)}` : round?.absent.includes(me) && "you were absent";
  const came = went && h("p", {}, `${roundName(round)}: ${went}.`);
  if (!round?.knockout) return [h("p", {}, "You are checked in."), came, wait];
  return table?.through.includes(me)
    ? [came, h("p", {}, "You go through."), wait]
    : [came, h("p", {}, "You have no more tables to play.")];
}

function whatFollows({ rounds, cut }, round) {
  if (!round || round.knockout || round.number < rounds) {
    return "Your table will show here when the next round starts.";
  }
  return cut
    ? `The best ${cut} go on. If you are one, your table will show here.`
    : "That was the last round. The night ends with its last table.";
}
