// A round's tables, with what a scorekeeper may do at each.

import { post } from "../api/client.js";
import { keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { aside, button, card, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listOf, ordinal } from "../ui/words.js";
import { playAt, roundName } from "./own-table.js";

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
  );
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

function scorekeeping({ tournament, names, reload }, round, table) {
  if (!["empty", "waiting"].includes(table.status)) return null;
  const forTable = (label, action) =>
    button(label, action, { "aria-label": `${label}: table ${table.number}` });
  const absent = (id) => {
    const path = `/tournaments/${tournament.id}/rounds/${round.number}/absent`;
    const question = `Take ${names.get(id)} off this table? They score nothing this round.`;
    const mark = confirmed(question, () => post(path, { players: [id] }).then(reload));
    return button(`${names.get(id)} is absent`, mark, { key: id });
  };
  return [
    table.status === "empty" &&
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
