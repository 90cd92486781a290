// A scorekeeper enters a table's result from paper, by tapping its players in finishing order.

import { post } from "../api/client.js";
import { Nights } from "../night/following.js";
import { roundName } from "../night/own-table.js";
import { linkTo } from "../router.js";
import { aside, button, card, checkbox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listOf, ordinal } from "../ui/words.js";

export async function tableResultScreen({ id, query, show }) {
  const nights = new Nights(draw);
  await nights.load([null], id);
  const [{ tournament, rounds, names }] = nights.all;
  const isIt = (table) => table.id === query.get("table");
  const round = rounds.find(({ tables }) => tables.some(isIt));
  const table = round?.tables.find(isIt);
  const back = () => location.replace(linkTo(`tournament/${id}`));
  if (table?.status !== "empty") return back();

  let order = [];
  const level = new Set();
  const placeOf = (at) => (at > 1 && level.has(order[at]) ? placeOf(at - 1) : at + 1);

  function toggle(player) {
    order = order.includes(player) ? order.filter((each) => each !== player) : [...order, player];
    level.delete(player);
    draw();
  }

  async function save() {
    const missing = table.players
      .filter((each) => !order.includes(each))
      .map((id) => names.get(id));
    if (missing.length && !confirm(`Leave out ${listOf(missing)}, who will score nothing?`)) return;
    const results = order.map((player, at) => ({ player, place: placeOf(at) }));
    const body = { variant: tournament.variant, table: table.id, results };
    await post(`/leagues/${tournament.league}/results`, body);
    back();
  }

  function choice(player) {
    const at = order.indexOf(player);
    const place = h("span", { class: "place" }, at >= 0 && ordinal(placeOf(at)));
    return button([place, h("bdi", {}, names.get(player))], () => toggle(player), {
      key: player,
      "aria-pressed": at >= 0,
      // The second of two quick taps would take the place away again.
      "data-means": `${player} ${at >= 0}`,
    });
  }

  // Nobody shares first place.
  const tie = (player, at) =>
    at > 1 &&
    checkbox(
      `${names.get(player)} tied with ${names.get(order[at - 1])}`,
      level.has(player),
      (tied) => draw(tied ? level.add(player) : level.delete(player)),
    );

  function draw() {
    show(
      `Table ${table.number}`,
      h(
        "div",
        { class: "column" },
        h("h1", {}, `Table ${table.number}`),
        aside(`${roundName(round)}. Tap the players in finishing order, the winner first.`),
        h(
          "div",
          { class: "choices order", role: "group", "aria-label": "Finishing order" },
          table.players.map(choice),
        ),
        button("Save result", order.length > 1 && save, { class: "primary main" }),
        order.length > 2 && card("Shared places", order.map(tie)),
        h("p", { class: "links" }, h("a", { href: `#/tournament/${id}` }, "Back to the night")),
      ),
    );
  }

  draw();
}
