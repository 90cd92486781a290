// The rules that one match is played by, as the server words them.

import { get } from "../api/client.js";
import { card } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";

/** @param {Stage} stage */
export async function rulesScreen({ id, query, show }) {
  const sheet = await get(`/matches/${id}/rules`);
  // The query may hold an invitation's code.
  const back = [`#/match/${id}`, String(query)].filter(Boolean).join("?");
  show(
    "Rules",
    h(
      "div",
      { class: "column" },
      h("h1", {}, "This match’s rules"),
      h("p", {}, h("strong", {}, h("bdi", {}, sheet.name)), ". ", sheet.aim),
      h("a", { class: "button", href: back }, "Back to the match"),
      sheetCards(sheet),
    ),
  );
}

/** @param {Schema<"RuleSheet">} sheet */
export function sheetCards({ sections, headings, table }) {
  /** @param {string} cell @param {number} at */
  const meaning = (cell, at) =>
    cell && h("span", {}, h("small", {}, `${headings[at]}: `), h("bdi", {}, cell));
  /** @param {Schema<"RuleRow">} row */
  const row = ({ dice, cells }) =>
    h("li", {}, diceRow(dice), h("span", { class: "what" }, cells.map(meaning)));
  return [
    table.length > 0 && card("The throws", h("ul", { class: "list spread" }, table.map(row))),
    sections.map(({ title, text }) => card(title, h("p", {}, text))),
  ];
}
