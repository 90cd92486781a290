// The new-match form: its game, rules, seats and options. The server judges what is asked for, and its
// refusals are shown as they are.

import { getAll, orNull, post } from "../api/client.js";
import { keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { GAMES } from "../table/view.js";
import { aside, card, field, fold, form, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/words.js";
import { amongFriends, inLeague, startingRules } from "./choices.js";
import { CLOCK, lengthOf, optionFields, optionsOf } from "./options.js";
import { RulesEditor } from "./rules-editor.js";
import { seatFields, seatsOf, withSeatName } from "./seats.js";

/** @typedef {import("./choices.js").Start} Start */

/**
 * The form as it is filled in so far. A seat's `who` is "me", "guest", "open", "bot:<level>" or
 * "player:<id>", and a guest has a `name`.
 * @typedef {{who: string, key?: number, name?: string}} PlannedSeat
 * @typedef {object} Plan
 * @property {League} league
 * @property {(Schema<"Player"> & {label: string})[]} people
 * @property {boolean} keepsScore
 * @property {Start} start
 * @property {Variant} variant
 * @property {RulesEditor} editor
 * @property {PlannedSeat[]} seats
 * @property {boolean} realDice
 * @property {boolean} lateArrivals
 * @property {boolean} [friendly]
 * @property {boolean} [listed]
 * @property {string} [seed]
 * @property {string} [unrankedReason]
 * @property {object} [asking]
 */

/** @param {Stage} stage */
export async function newMatchScreen({ query, show }) {
  const slug = query.get("league");
  const [described, everyVariant, { league, people, presets, matches }] = await Promise.all([
    getAll("/games"),
    getAll("/variants"),
    slug ? inLeague(encodeURIComponent(slug)) : amongFriends(),
  ]);
  const variants = everyVariant.filter((variant) =>
    league ? league.variants.includes(variant.slug) : !variant.league,
  );
  /** @param {string} game */
  const variantsOf = (game) => variants.filter((variant) => variant.game === game);
  const games = Object.keys(GAMES).filter((game) => variantsOf(game).length);
  if (!games.length) return show("New match", h("h1", {}, "There is no variant to play"));

  /** @param {string} game */
  const startsOf = (game) => startingRules(variantsOf(game), presets, matches);

  /** @param {Start} start */
  function startFrom(start) {
    const game = described.find((each) => each.game === start.variant.game);
    return { start, variant: start.variant, editor: new RulesEditor(game, start.rules, draw) };
  }

  const firstSeats = keepsScore(league) ? ["", ""] : ["me", "open"];
  /** @type {Plan} */
  const plan = {
    league,
    people,
    keepsScore: keepsScore(league),
    ...startFrom(startsOf(games[0])[0]),
    seats: firstSeats.map((who, key) => ({ who, key })),
    realDice: keepsScore(league),
    lateArrivals: true,
  };

  /** @param {Partial<Plan>} changes */
  function change(changes = {}) {
    Object.assign(plan, changes);
    draw();
    if (league) askIfItCounts();
  }

  const wanted = () => ({ variant: plan.variant.slug, seats: seatsOf(plan), ...optionsOf(plan) });

  async function create() {
    const { id } = await post("/matches", wanted()).catch((problem) => {
      const ofTheRules = problem.errors?.[0]?.pointer.startsWith("#/rules/");
      if (ofTheRules) problem.message = plan.editor.faults(problem.errors);
      throw withSeatName(problem, plan);
    });
    await go(`match/${id}`);
  }

  /** The seats that are yet to be filled in are asked about as they may turn out at best. */
  async function askIfItCounts() {
    const asking = {};
    plan.asking = asking;
    const seats = seatsOf({
      seats: plan.seats.map(({ who, key }) => ({ who: who || "open", name: `Guest ${key}` })),
    });
    const answer = await orNull(post("/matches/check", { ...wanted(), seats }));
    if (asking !== plan.asking) return;
    plan.unrankedReason = answer?.unranked_reason;
    draw();
  }

  /** @param {string} game */
  function gameChoice(game) {
    const choose = () => change(startFrom(startsOf(game)[0]));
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
    const { start, editor } = plan;
    const starts = startsOf(plan.variant.game);
    const choices = starts.map(({ key, label }) => [key, label]);
    /** @param {string} key */
    const choose = (key) => change(startFrom(starts.find((each) => each.key === key)));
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
          { key: "rules" },
          field("Variant", select(choices, start.key, choose)),
          start.description && aside(start.description),
          !league && fold("Change the rules", editor.fields([lengthOf(plan).option, CLOCK])),
          fold("Read the rules", editor.sheet()),
        ),
        card("Who is playing", seatFields(plan, change)),
        optionFields(plan, change),
        h(
          "p",
          { class: "news", role: "status" },
          editor.faults(),
          plan.unrankedReason && `This match will not count. ${plan.unrankedReason}`,
        ),
        h("button", { class: "primary main" }, "Start the match"),
      ),
    );
  }

  change();
}
