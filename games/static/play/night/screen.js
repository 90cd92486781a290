// The screens of a night or a cup: its tables and standings, and a table's result from paper.

import { get, getAll, post, request, unlessMissing } from "../api/client.js";
import { session } from "../api/session.js";
import { reportsCard } from "../leagues/reports.js";
import { joinCard, outsiderPage, points, rankAndName, tieBreakNote } from "../leagues/screen.js";
import { linkTo } from "../router.js";
import { offline } from "../table/layout.js";
import { aside, button, card, confirmed, playersGrid } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { FinishingOrder } from "../ui/finishing-order.js";
import { listOf } from "../ui/words.js";
import { NightFeed } from "./feed.js";
import { hasFixtures } from "./fixtures.js";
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
    const reports = night.reports.filter((report) => report.tournament === id);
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
        reportsCard(league, reports, nights.reload),
        nightCard(night, null),
        isOn && !league.membership && joinCard(league.slug, query, here),
        (hasFixtures(night) ? [] : playing).map((round) => roundCard(night, round)),
        rounds.length > 0 ? standingsCard(night) : entrantsCard(night),
        (hasFixtures(night) ? rounds : over).map((round) => roundCard(night, round)),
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

  const order = new FinishingOrder(names, draw);

  async function save() {
    const missing = table.players
      .filter((each) => !order.placed.includes(each))
      .map((id) => names.get(id));
    if (missing.length && !confirm(`Leave out ${listOf(missing)}, who will score nothing?`)) return;
    await post(`/leagues/${tournament.league}/results`, {
      table: table.id,
      results: order.results,
    });
    back();
  }

  function draw() {
    show(
      `Table ${table.number}`,
      h(
        "div",
        { class: "column" },
        h("h1", {}, `Table ${table.number}`),
        aside(`${round.name}. Tap the players in finishing order, the winner first.`),
        order.choices(table.players),
        button("Save result", order.placed.length > 1 && save, { class: "primary main" }),
        order.sharedPlaces(),
        h("p", { class: "links" }, h("a", { href: `#/tournament/${id}` }, "Back to the night")),
      ),
    );
  }

  draw();
}
