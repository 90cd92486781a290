// The screens of a night or a cup: its tables and standings, and a table's result from paper.

import { get, getAll, post, request, unlessMissing } from "../api/client.js";
import { session } from "../api/session.js";
import { joinCard, outsiderPage, points, rankAndName, tieBreakNote } from "../leagues/screen.js";
import { linkTo } from "../router.js";
import { offline } from "../table/layout.js";
import { aside, button, card, checkbox, confirmed, playersGrid } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listOf, ordinal } from "../ui/words.js";
import { NightFeed } from "./feed.js";
import { isEntered, nightCard, roundCard } from "./tables.js";

/** @param {Stage} stage */
export async function tournamentScreen({ id, query, show, signal }) {
  const here = location.hash;
  const asked = get(`/tournaments/${id}`);
  const found = await (query.has("league") ? unlessMissing(asked) : asked);
  if (!found) {
    const slug = encodeURIComponent(query.get("league"));
    return show(
      "Check in",
      h("div", { class: "column" }, await outsiderPage(slug, query, here, signal)),
    );
  }
  const league = await get(`/leagues/${found.league}`);
  const nights = new NightFeed(draw, async () => ({
    standings: await getAll(`/tournaments/${id}/standings`),
  }));

  function draw() {
    const [night] = nights.all;
    const { tournament, rounds } = night;
    const isOn = ["open", "running"].includes(tournament.status);
    const playing = rounds.filter((round) => round.status === "playing");
    const over = rounds.filter((round) => round.status === "over").reverse();
    const withdraw = () =>
      request("DELETE", `/tournaments/${id}/entrants/${session.player.id}`).then(nights.reload);
    show(
      tournament.name,
      h(
        "div",
        { class: "column" },
        h(
          "header",
          { class: "table-head" },
          h("h1", {}, h("bdi", {}, tournament.name)),
          !nights.connected && offline(),
        ),
        nightCard(night, null),
        isOn && !league.membership && joinCard(league.slug, query, here),
        playing.map((round) => roundCard(night, round)),
        rounds.length > 0 ? standingsCard(night) : entrantsCard(night),
        over.map((round) => roundCard(night, round)),
        isOn &&
          isEntered(night) &&
          button("Withdraw", confirmed(withdrawQuestion(night), withdraw)),
        h("p", { class: "links" }, h("a", { href: `#/league/${league.slug}` }, "The league")),
      ),
    );
  }

  await nights.load([league], id);
  draw();
  nights.follow(signal);
}

/** @param {Night} night */
function withdrawQuestion({ tournament, rounds }) {
  const here = tournament.entrants.filter(({ status }) => status === "active");
  const last = rounds.at(-1);
  const left = last?.knockout
    ? [...last.byes, ...last.tables.flatMap((t) => (t.status === "over" ? t.through : t.players))]
    : here.map(({ player }) => player.id);
  const endsIt = last && left.length === 2 && left.includes(session.player.id);
  return (
    "Withdraw? You come off every table where play has not begun, and you cannot win. " +
    (endsIt
      ? "That ends the tournament, and only an organiser can reopen it."
      : "If you have played all your tables and are only going home, there is no need.")
  );
}

/** @param {Night} night */
function standingsCard({ standings, names }) {
  /** @param {Schema<"TournamentStanding">} row */
  const row = ({ rank, player, ...figures }) => [
    rankAndName(
      rank,
      names.get(player.id),
      figures.status === "withdrawn" ? "withdrew" : tieBreakNote(figures.tie_break),
    ),
    points(figures.points),
    figures.wins,
    figures.matches,
  ];
  const headings = ["Points", "Won", "Played"];
  return card("Standings", playersGrid("Standings", headings, standings.map(row)));
}

/** @param {Night} night */
function entrantsCard({ tournament, names }) {
  const present = tournament.entrants.filter(({ status }) => status === "active");
  const listed = present.map(({ player }) => names.get(player.id)).join(", ");
  return card("Who is here", h("p", {}, listed || "Nobody yet."));
}

/**
 * A scorekeeper enters a table's result from paper, by tapping its players in finishing order.
 * @param {Stage} stage
 */
export async function tableResultScreen({ id, query, show }) {
  const nights = new NightFeed(draw);
  await nights.load([null], id);
  const [{ tournament, rounds, names }] = nights.all;
  /** @param {Table} table */
  const isIt = (table) => table.id === query.get("table");
  const round = rounds.find(({ tables }) => tables.some(isIt));
  const table = round?.tables.find(isIt);
  const back = () => location.replace(linkTo(`tournament/${id}`));
  if (table?.status !== "empty") return back();

  /** @type {string[]} */
  let order = [];
  const level = new Set();
  /** @type {(at: number) => number} */
  const placeOf = (at) => (at > 1 && level.has(order[at]) ? placeOf(at - 1) : at + 1);

  /** @param {string} player */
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

  /** @param {string} player */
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
  /** @param {string} player @param {number} at */
  const tie = (player, at) =>
    at > 1 &&
    checkbox(
      `${names.get(player)} tied with ${names.get(order[at - 1])}`,
      level.has(player),
      (tied) => {
        if (tied) level.add(player);
        else level.delete(player);
        draw();
      },
    );

  function draw() {
    show(
      `Table ${table.number}`,
      h(
        "div",
        { class: "column" },
        h("h1", {}, `Table ${table.number}`),
        aside(`${round.name}. Tap the players in finishing order, the winner first.`),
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
