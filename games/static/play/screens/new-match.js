// Setting up a match. The server judges what is asked for, and its refusals are shown as they are.

import { get, getAll, post } from "../api/client.js";
import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { GAMES } from "../table/games.js";
import { card, field, form, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { byName, isolated, labelsOf } from "../ui/names.js";
import { optionFields, optionsOf } from "./new-options.js";
import { namingTheSeat, seatFields, seatsOf } from "./new-seats.js";

export async function newMatchScreen({ query, show }) {
  const slug = query.get("league");
  const [everyVariant, { league, people }] = await Promise.all([
    getAll("/variants"),
    slug ? inLeague(encodeURIComponent(slug)) : amongFriends(),
  ]);
  const variants = everyVariant.filter((variant) =>
    league ? league.variants.includes(variant.slug) : !variant.league,
  );
  const variantsOf = (game) => variants.filter((variant) => variant.game === game);
  const games = Object.keys(GAMES).filter((game) => variantsOf(game).length);
  if (!games.length) return show("New match", h("h1", {}, "There is no variant to play"));

  const firstSeats = keepsScore(league) ? ["", ""] : ["me", "open"];
  const plan = {
    league,
    people,
    keepsScore: keepsScore(league),
    variant: usual(variantsOf(games[0])),
    seats: firstSeats.map((who, key) => ({ who, key })),
    realDice: keepsScore(league),
    lateArrivals: true,
  };

  function change(changes = {}) {
    Object.assign(plan, changes);
    draw();
    if (league) askIfItCounts();
  }

  const wanted = () => ({ variant: plan.variant.slug, seats: seatsOf(plan), ...optionsOf(plan) });

  async function create() {
    const { id } = await post("/matches", wanted()).catch((problem) => {
      throw namingTheSeat(problem, plan);
    });
    await go(`match/${id}`);
  }

  /** The seats that are yet to be filled in are asked about as they may turn out at best. */
  async function askIfItCounts() {
    const asking = (plan.asking = {});
    const seats = seatsOf({
      seats: plan.seats.map(({ who, key }) => ({ who: who || "open", name: `Guest ${key}` })),
    });
    const answer = await post("/matches/check", { ...wanted(), seats }).catch(() => null);
    if (asking !== plan.asking) return;
    plan.unrankedReason = answer?.unranked_reason;
    draw();
  }

  function gameChoice(game) {
    const choose = () => change({ variant: usual(variantsOf(game)), length: "" });
    return h(
      "label",
      { class: "game" },
      h("input", {
        type: "radio",
        name: "game",
        checked: plan.variant.game === game,
        onchange: choose,
      }),
      h("strong", {}, GAMES[game].name),
      h("small", {}, GAMES[game].blurb),
    );
  }

  function draw() {
    const choices = variantsOf(plan.variant.game).map(({ slug, name }) => [slug, name]);
    const choose = (slug) => change({ variant: variants.find((variant) => variant.slug === slug) });
    const hasSheet = !plan.variant.league || league.public;
    const sheet = `/variants/${plan.variant.slug}/rules/`;
    show(
      "New match",
      form(
        { class: "column" },
        create,
        h("h1", {}, league ? `New match in ${isolated(league.name)}` : "New match"),
        h(
          "div",
          { class: "games", role: "radiogroup", "aria-label": "Game" },
          games.map(gameChoice),
        ),
        h(
          "div",
          { class: "ask" },
          field("Variant", select(choices, plan.variant.slug, choose)),
          hasSheet && h("a", { class: "button", href: sheet, target: "_blank" }, "Rules"),
        ),
        card("Who is playing", seatFields(plan, change)),
        optionFields(plan, change),
        h(
          "p",
          { class: "news", role: "status" },
          plan.unrankedReason && `This match will not count. ${plan.unrankedReason}`,
        ),
        h("button", { class: "primary main" }, "Start the match"),
      ),
    );
  }

  change();
}

/** A league's own variant if there is one; else the plain game, which has the shortest slug. */
const usual = (variants) =>
  variants.toSorted((a, b) => !a.league - !b.league || a.slug.length - b.slug.length)[0];

async function inLeague(slug) {
  const [league, members] = await Promise.all([
    get(`/leagues/${slug}`),
    getAll(`/leagues/${slug}/members`),
  ]);
  const active = members.filter((member) => member.status === "active");
  return { league, people: others(active) };
}

/** The accounts of recent matches are the ones that can be invited by name. */
async function amongFriends() {
  const { results } = await get("/matches?limit=30");
  const players = results.flatMap((match) => match.seats.map((seat) => seat.player));
  const accounts = players.filter((player) => player?.kind === "account");
  return {
    league: null,
    people: others(accounts.map((player) => ({ player, name: player.name }))),
  };
}

/** This name is all that marks an erased player. */
const ERASED = "Erased player";

function others(rows) {
  const byId = new Map(rows.map((row) => [row.player.id, row]));
  const labels = labelsOf([...byId.values()]);
  byId.delete(session.player.id);
  return [...byId.values()]
    .filter(({ player }) => player.name !== ERASED)
    .sort(byName)
    .map(({ player }) => ({ ...player, label: labels.get(player.id) }));
}
