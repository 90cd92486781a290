// A night's cards: the player's own (checking in, and the table that the draw gives them), and each
// round's, with what a scorekeeper may do at its tables.

import { get, post } from "../api/client.js";
import { session } from "../api/session.js";
import { isMember, keepsScore, WAITING } from "../leagues/membership.js";
import { stateOf } from "../leagues/reports.js";
import { go } from "../router.js";
import { aside, button, card, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateOf, isolated, listOf, ordinal } from "../ui/words.js";
import {
  hasFixtures,
  isClosed,
  ownFixtures,
  playAt,
  reportAt,
  reportButton,
  tablesToPlay,
} from "./fixtures.js";

const PRIMARY = { class: "primary main" };

/** @param {Night} night */
export const isEntered = ({ tournament }) =>
  tournament.entrants.some(
    ({ player, status }) => player.id === session.player?.id && status === "active",
  );

/**
 * `link` is the label of the way to the night's own screen.
 * @param {Night} night
 */
export function nightCard(night, link = night.tournament.name) {
  const { id, starts_at, status } = night.tournament;
  const when = status === "open" && starts_at && aside(dateOf(starts_at));
  const onward =
    link && h("a", { class: "onward", href: `#/tournament/${id}` }, h("bdi", {}, link));
  const fixtures = hasFixtures(night) && ownFixtures(night, !link);
  const said = [ownPart(night, Boolean(fixtures)), fixtures];
  return (
    (said.some(Boolean) || onward) &&
    h("section", { class: "card night", key: id, "aria-live": "polite" }, onward, when, said)
  );
}

/** @param {Night} night @param {boolean} showsFixtures */
function ownPart(night, showsFixtures) {
  const { league, tournament, rounds, names } = night;
  const me = session.player?.id;
  if (tournament.status === "cancelled") return h("h2", {}, "It was cancelled");
  if (tournament.status === "finished") {
    const winners = tournament.winners.map((id) => names.get(id));
    return h("h2", {}, winners.length ? `Won by ${listOf(winners)}` : "It is over");
  }
  if (hasFixtures(night) && isEntered(night)) {
    return !showsFixtures && h("p", {}, "You have no fixture to play at present.");
  }
  // Checking in would give a newcomer no table.
  const isListed = tournament.entrants.some(({ player }) => player.id === me);
  if (hasFixtures(night) && !isListed && rounds.length >= tournament.rounds) return null;
  // A mixer's next round may start ahead, or while this table's slip is still on its way.
  const toPlay = tablesToPlay(night);
  if (toPlay.length) return toPlay.map((each, at) => ownTable(night, each, at > 0));
  if (isEntered(night)) return betweenTables(night, me);
  if (league?.membership?.status === "pending") return aside(WAITING);
  return isMember(league) ? checkingIn(night, me) : null;
}

/** The players on the roster whom this one has said that they are. */
const claimed = new Set();

/**
 * Someone whom the organiser has ticked already would be seated twice by checking in.
 * @param {Night} night @param {string} me
 */
function checkingIn({ league, tournament, rounds, reload }, me) {
  const { name, namesake } = league.membership;
  const checkIn = () => post(`/tournaments/${tournament.id}/entrants`).then(reload);
  const isTicked = tournament.entrants.some(
    ({ player, status }) => player.id === namesake && status === "active",
  );
  if (isTicked && claimed.has(namesake)) {
    return [
      h("h2", {}, "The organiser has checked you in"),
      aside("Ask them to confirm that this phone is yours. Your table will then show here."),
    ];
  }
  if (namesake && (isTicked || tournament.takes_entrants)) {
    const itIsMe = () => {
      claimed.add(namesake);
      return isTicked ? reload() : checkIn();
    };
    return [
      h("h2", {}, `Are you the ${isolated(name)} on the organiser’s list?`),
      button("Yes, that is me", itIsMe, PRIMARY),
      button("No, I am new here", checkIn),
    ];
  }
  if (tournament.takes_entrants) return button("Check in", checkIn, PRIMARY);
  // Someone who withdrew from a knockout keeps their seat until its next round starts.
  const last = rounds.at(-1);
  const kept = [...last.absent, ...last.byes, ...last.tables.flatMap(({ through }) => through)];
  return kept.includes(me)
    ? button("Check in again", checkIn, PRIMARY)
    : aside("It is too late to check in.");
}

/** @param {Night} night @param {{round: Round, table: Table}} seating @param {boolean} isNext */
function ownTable(night, { round, table }, isNext) {
  const { league, tournament, names } = night;
  const others = table.players.filter((id) => id !== session.player.id);
  /** @param {string[]} ids */
  const named = (ids) => listOf(ids.map((id) => names.get(id)));
  const phoneless = others.filter((id) =>
    tournament.entrants.some(({ player }) => player.id === id && player.kind === "member"),
  );
  const isPlaying = table.status === "playing";
  const waitsInVain = phoneless.length > 0 && !isPlaying && !keepsScore(league);
  const mayStart = !league.scorekeepers_only || keepsScore(league);
  const report = reportAt(night, table);
  const look = { key: table.id, ...(isNext || waitsInVain ? {} : PRIMARY) };
  return [
    h("h2", {}, `${isNext ? "Then table" : "Table"} ${table.number}, with ${named(others)}`),
    aside(round.name),
    isPlaying
      ? button("Open the match", () => go(`match/${table.match}`), look)
      : mayStart || table.match
        ? button(isNext ? "Play at that table" : "Play at this table", playAt(table), look)
        : h("p", {}, "The scorekeeper starts this table."),
    !isPlaying && report && aside(stateOf(report)),
    !isPlaying &&
      report?.status !== "pending" &&
      reportButton(night, table, { key: `report ${table.id}` }),
    waitsInVain &&
      mayStart &&
      !isNext &&
      aside(
        `A match on phones would wait for ${named(phoneless)} to sign in with a claim code. ` +
          "You can play on paper instead, or ask a scorekeeper.",
      ),
  ];
}

/** @param {Night} night @param {string} me */
function betweenTables({ tournament, rounds }, me) {
  const round = rounds.at(-1);
  const wait = aside(whatFollows(tournament, round));
  if (round?.byes.includes(me)) {
    return [h("h2", {}, "You sit this round out"), aside("A bye scores as a win."), wait];
  }
  const table = round?.tables.find(({ players }) => players.includes(me));
  const place = table?.places[table.players.indexOf(me)];
  const went = place
    ? `you came ${ordinal(place)}`
    : round?.absent.includes(me) && "you were absent";
  const came = went && h("p", {}, `${round.name}: ${went}.`);
  if (!round?.knockout) return [h("p", {}, "You are checked in."), came, wait];
  return table?.through.includes(me)
    ? [came, h("p", {}, "You go through."), wait]
    : [came, h("p", {}, "You have no more tables to play.")];
}

/** @param {Tournament} tournament @param {Round} round */
function whatFollows({ rounds, cut }, round) {
  if (!round || round.knockout || round.number < rounds) {
    return "Your table will show here when the next round starts.";
  }
  return cut
    ? `The best ${cut} go on. If you are one, your table will show here.`
    : "That was the last round. The night ends with its last table.";
}

const CALL_OFF = "A match on phones is waiting for its players here. Call it off?";
/** @type {Record<string, string>} */
const STATUSES = {
  empty: "To play",
  waiting: "Sitting down",
  playing: "Playing",
  over: "Over",
  closed: "Not played",
};

/** @param {Night} night @param {Round} round */
export function roundCard(night, round) {
  /** @param {string[]} ids */
  const named = (ids) => listOf(ids.map((id) => night.names.get(id)));
  const byes = round.byes.filter((id) => !round.walkovers.includes(id));
  return card(
    round.name,
    round.closes_at && aside(`Deadline: ${dateOf(round.closes_at)}`),
    h(
      "ul",
      { class: "list tables" },
      round.tables.map((table) => tableItem(night, round, table)),
    ),
    round.by_lot.length > 0 &&
      aside(`A lot decided who goes on, among those level at the cut: ${named(round.by_lot)}.`),
    byes.length > 0 && aside(`Sitting out: ${named(byes)}.`),
    round.walkovers.length > 0 && aside(`Walkover: ${named(round.walkovers)}.`),
    round.absent.length > 0 && aside(`Absent: ${named(round.absent)}.`),
    keepsScore(night.league) &&
      (round.status === "playing" || round === night.rounds.at(-1)) &&
      round.absent.map((id) =>
        button(`${night.names.get(id)} is here after all`, mark(night, round, "present", id)),
      ),
  );
}

/**
 * @param {Night} night @param {Round} round @param {"absent" | "present"} how @param {string} id
 */
function mark({ tournament, reload }, round, how, id) {
  return () =>
    post(`/tournaments/${tournament.id}/rounds/${round.number}/${how}`, { players: [id] }).then(
      reload,
    );
}

/**
 * Nobody has thrown in a match that is waiting. One that has started meanwhile is left alone.
 * @param {Table} table
 */
async function callOffIfWaiting(table) {
  if (!table.match) return;
  const { id, status, version } = await get(`/matches/${table.match}`);
  if (status === "waiting") await post(`/matches/${id}/finish`, {}, { "If-Match": `"${version}"` });
}

/** @param {Night} night @param {Round} round @param {Table} table */
function tableItem(night, round, table) {
  const { number, match, status } = table;
  const seated = table.players
    .map((id, at) => ({ name: night.names.get(id), place: table.places[at] }))
    .sort((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity) || 0)
    .map(({ name, place }) => (place ? `${ordinal(place)} ${name}` : name));
  const summary = [
    h(
      "span",
      { class: "what" },
      h("strong", {}, `Table ${number}`),
      h("span", {}, seated.join(", ")),
    ),
    h(
      "span",
      { class: "tag" },
      isClosed(round) && status === "empty" ? "Overdue" : STATUSES[status],
    ),
  ];
  return h(
    "li",
    { key: table.id },
    match ? h("a", { href: `#/match/${match}` }, summary) : h("div", { class: "line" }, summary),
    keepsScore(night.league) && scorekeeping(night, round, table),
  );
}

/** @param {Night} night @param {Round} round @param {Table} table */
function scorekeeping(night, round, table) {
  const { tournament, names } = night;
  if (!["empty", "waiting"].includes(table.status)) return null;
  /** @param {string} label @param {Action} action */
  const forTable = (label, action) => {
    const instead = confirmed(CALL_OFF, () => callOffIfWaiting(table).then(action));
    const named = { "aria-label": `${label}: table ${table.number}` };
    return button(label, table.match ? instead : action, named);
  };
  /** @param {string} id */
  const absent = (id) => {
    const question = `Take ${names.get(id)} off this table? They score nothing this round.`;
    const takeOff = confirmed(question, mark(night, round, "absent", id));
    return button(`${names.get(id)} is absent`, takeOff, { key: id });
  };
  // At their own table, a scorekeeper neither calls off a match nor marks anyone absent.
  const isOwn = table.players.includes(session.player.id);
  return [
    !(table.match && isOwn) &&
      h(
        "div",
        { class: "row" },
        forTable("Enter dice", playAt(table, { real_dice: true })),
        forTable("Enter result", () => go(`result/${tournament.id}?table=${table.id}`)),
      ),
    h(
      "details",
      {},
      h("summary", {}, "Someone is not here"),
      isOwn
        ? aside("This is your own table, so ask the organiser to mark them absent.")
        : h("div", { class: "row" }, table.players.map(absent)),
    ),
  ];
}
