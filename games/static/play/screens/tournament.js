// A night or a cup: the player's own table, everyone's tables, and the standings.

import { get, getAll, request } from "../api/client.js";
import { session } from "../api/session.js";
import { points, ranked } from "../leagues/standings.js";
import { Nights } from "../night/following.js";
import { isEntered, nightCard } from "../night/own-table.js";
import { roundCard } from "../night/tables.js";
import { offline } from "../table/layout.js";
import { button, card, confirmed, playersGrid } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fromOutside, joinCard } from "./league.js";

const WITHDRAW = "Withdraw? You will be left out of the rounds that are still to be drawn.";

export async function tournamentScreen({ id, query, show, signal }) {
  const here = location.hash;
  const found = await get(`/tournaments/${id}`).catch((problem) => {
    if (problem.status !== 404 || !query.has("league")) throw problem;
  });
  if (!found) {
    const slug = encodeURIComponent(query.get("league"));
    return show("Check in", h("div", { class: "column" }, await fromOutside(slug, query, here)));
  }
  const league = await get(`/leagues/${found.league}`);
  const nights = new Nights(draw, async () => ({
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
        isOn && isEntered(night) && button("Withdraw", confirmed(WITHDRAW, withdraw)),
        h("p", { class: "links" }, h("a", { href: `#/league/${league.slug}` }, "The league")),
      ),
    );
  }

  await nights.load([league], id);
  draw();
  nights.follow(signal);
}

function standingsCard({ standings, names }) {
  const row = ({ rank, player, ...figures }) => [
    ranked(rank, names.get(player.id)),
    points(figures.points),
    figures.wins,
    figures.matches,
  ];
  const headings = ["Points", "Won", "Played"];
  return card("Standings", playersGrid("Standings", headings, standings.map(row)));
}

function entrantsCard({ tournament, names }) {
  const present = tournament.entrants.filter(({ status }) => status === "active");
  const listed = present.map(({ player }) => names.get(player.id)).join(", ");
  return card("Who is here", h("p", {}, listed || "Nobody yet."));
}
