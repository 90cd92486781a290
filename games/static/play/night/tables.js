// A round's tables, with what a scorekeeper may do at each.

import { get, post } from "../api/client.js";
import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { aside, button, card, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listOf, ordinal } from "../ui/words.js";
import { playAt, roundName } from "./own-table.js";

const CALL_OFF = "A match on phones is waiting for its players here. Call it off?";
const STATUSES = {
  empty: "To play",
  waiting: "Sitting down",
  playing: "Playing",
  over: "Over",
  closed: "Not played",
};

export function roundCard(night, round) {
  const named = (ids) => listOf(ids.map((id) => night.names.get(id)));
  return card(
    roundName(round),
    h(
      "ul",
      { class: "list tables" },
      round.tables.map((table) => tableItem(night, round, table)),
    ),
    round.byes.length > 0 && aside(`Sitting out: ${named(round.byes)}.`),
    round.absent.length > 0 && aside(`Absent: ${named(round.absent)}.`),
    keepsScore(night.league) &&
      (round.status === "playing" || round === night.rounds.at(-1)) &&
      round.absent.map((id) =>
        button(`${night.names.get(id)} is here after all`, mark(night, round, "present", id)),
      ),
  );
}

function mark({ tournament, reload }, round, how, id) {
  const path = `/tournaments/${tournament.id}/rounds/${round.number}/${how}`;
  return () => post(path, { players: [id] }).then(reload);
}

/** Nobody has thrown in a match that is waiting. One that has started meanwhile is left alone. */
async function callOffIfWaiting(table) {
  if (!table.match) return;
  const { id, status, version } = await get(`/matches/${table.match}`);
  if (status === "waiting") await post(`/matches/${id}/finish`, {}, { "If-Match": `"${version}"` });
}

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
    h("span", { class: "tag" }, STATUSES[status]),
  ];
  return h(
    "li",
    { key: table.id },
    match ? h("a", { href: `#/match/${match}` }, summary) : h("div", { class: "line" }, summary),
    keepsScore(night.league) && scorekeeping(night, round, table),
  );
}

function scorekeeping(night, round, table) {
  const { tournament, names } = night;
  if (!["empty", "waiting"].includes(table.status)) return null;
  const forTable = (label, action) => {
    const instead = confirmed(CALL_OFF, () => callOffIfWaiting(table).then(action));
    const named = { "aria-label": `${label}: table ${table.number}` };
    return button(label, table.match ? instead : action, named);
  };
  const absent = (id) => {
    const question = `Take ${names.get(id)} off this table? They score nothing this round.`;
    const takeOff = confirmed(question, mark(night, round, "absent", id));
    return button(`${names.get(id)} is absent`, takeOff, { key: id });
  };
  return [
    // A scorekeeper cannot call off a match at their own table.
    !(table.match && table.players.includes(session.player.id)) &&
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
      h("div", { class: "row" }, table.players.map(absent)),
    ),
  ];
}
