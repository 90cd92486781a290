// The new-match form: its game, rules, seats and options. The server judges what is asked for, and its
// refusals are shown as they are.

import { get, getAll, orNull, post } from "../api/client.js";
import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { GAMES } from "../table/view.js";
import { aside, button, card, checkbox, field, form, NAME, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { byName, dateOf, duration, isolated, labelsOf } from "../ui/words.js";
import { RulesEditor } from "./rules-editor.js";

/**
 * Rules that a match can start from, and the variant that it is then played under.
 * @typedef {{key: string, label: string, description?: string, variant: Variant, rules: Rules}} Start
 */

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

/** @param {string} summary @param {...Content} children */
const fold = (summary, ...children) =>
  h("details", { key: summary }, h("summary", {}, summary), h("div", { class: "stack" }, children));

/**
 * The rules that a match can start from: a game's variants, then its presets, and then those of
 * the player's recent matches that were none of these.
 * @param {Variant[]} variants @param {Schema<"Preset">[]} presets @param {Match[]} matches
 * @returns {Start[]}
 */
function startingRules(variants, presets, matches) {
  // A league's own variant goes first; else the plain game, which has the shortest slug.
  const [first] = variants.toSorted(
    (a, b) => Number(!a.league) - Number(!b.league) || a.slug.length - b.slug.length,
  );
  /** @type {Start[]} */
  const starts = [...new Set([first, ...variants])].map((variant) => {
    return { key: variant.slug, label: variant.name, variant, rules: variant.rules };
  });
  for (const { slug, name, game, description, rules } of presets) {
    if (game !== first.game) continue;
    starts.push({ key: `preset:${slug}`, label: name, description, variant: first, rules });
  }
  for (const { id, game, variant: slug, rules, created_at } of matches) {
    const known = starts.some((each) => JSON.stringify(each.rules) === JSON.stringify(rules));
    if (game !== first.game || known) continue;
    const variant = variants.find((each) => each.slug === slug) ?? first;
    starts.push({ key: `match:${id}`, label: `As on ${dateOf(created_at)}`, variant, rules });
  }
  return starts;
}

/** @type {never[]} */
const NONE = [];

/**
 * A league's match is played by one of its variants, as it stands.
 * @param {string} slug
 */
async function inLeague(slug) {
  const [league, members] = await Promise.all([
    get(`/leagues/${slug}`),
    getAll(`/leagues/${slug}/members`),
  ]);
  const active = members.filter((member) => member.status === "active");
  return { league, people: others(active), presets: NONE, matches: NONE };
}

/** The accounts of recent matches are the ones that can be invited by name. */
async function amongFriends() {
  const [{ results }, presets] = await Promise.all([get("/matches?limit=50"), getAll("/presets")]);
  const players = results.flatMap((match) => match.seats.map((seat) => seat.player));
  const accounts = players.filter((player) => player?.kind === "account");
  return {
    league: /** @type {League} */ (null),
    people: others(accounts.map((player) => ({ player, name: player.name }))),
    presets,
    matches: results,
  };
}

/** This name is all that marks an erased player. */
const ERASED = "Erased player";

/** @param {{player: Schema<"Player">, name: string}[]} rows */
function others(rows) {
  const byId = new Map(rows.map((row) => [row.player.id, row]));
  const labels = labelsOf([...byId.values()]);
  byId.delete(session.player.id);
  return [...byId.values()]
    .filter(({ player }) => player.name !== ERASED)
    .sort(byName)
    .map(({ player }) => ({ ...player, label: labels.get(player.id) }));
}

// Seats

const BOTS = [
  ["bot:easy", "Easy bot"],
  ["bot:steady", "Steady bot"],
  ["bot:perfect", "Perfect bot"],
];

const HOW = "An open seat is taken by code or link, on another phone. Guests share this one.";

/** @param {Plan} plan */
function choicesFor({ league, variant, people, keepsScore, realDice }) {
  // A member with no account cannot answer an invitation, but a scorekeeper needs none.
  const seatable = people.filter((player) => keepsScore || player.kind === "account");
  const verb = keepsScore ? "" : "Invite ";
  return [
    ["", "Choose…"],
    ["me", `${isolated((league?.membership ?? session.player).name)} (you)`],
    ["open", "Open seat"],
    ["guest", "Guest"],
    ...(GAMES[variant.game].hasBots && !realDice ? BOTS : []),
    ...seatable.map(({ id, label }) => [`player:${id}`, verb + label]),
  ];
}

/** @param {Plan} plan @param {(changes: Partial<Plan>) => void} change */
function seatFields(plan, change) {
  const { seats, variant } = plan;
  const choices = choicesFor(plan);

  /** @param {PlannedSeat} seat @param {number} index */
  function row(seat, index) {
    const label = `Seat ${index + 1}`;
    /** @param {string} who */
    const choose = (who) => change({ seats: seats.with(index, Object.assign(seat, { who })) });
    const remove = () => change({ seats: seats.toSpliced(index, 1) });
    return h(
      "li",
      { key: seat.key },
      select(choices, seat.who, choose, { required: true, "aria-label": label }),
      seat.who === "guest" &&
        h("input", {
          ...NAME,
          required: true,
          value: seat.name,
          placeholder: "Name",
          autocomplete: "off",
          "aria-label": `Guest’s name, seat ${index + 1}`,
          oninput: ({ target }) => (seat.name = target.value),
        }),
      seats.length > variant.min_seats &&
        button("✕", remove, { class: "quiet", "aria-label": `Remove seat ${index + 1}` }),
    );
  }

  function add() {
    const { who } = seats.at(-1);
    const key = Math.max(...seats.map((seat) => seat.key)) + 1;
    change({
      seats: [...seats, { key, who: who === "me" || who.startsWith("player:") ? "" : who }],
    });
  }

  return [
    h("ol", { class: "roster" }, seats.map(row)),
    !plan.keepsScore && aside(HOW),
    button("Add a seat", seats.length < variant.max_seats && add, { "data-next": true }),
  ];
}

/**
 * A refusal points at a seat by its place in the body, which the player cannot see.
 * @param {import("../api/client.js").Problem} problem @param {Plan} plan
 */
function withSeatName(problem, plan) {
  const index = problem.errors?.[0]?.pointer.match(/^#\/seats\/(\d+)/)?.[1];
  if (!index) return problem;
  const { who, name = "" } = plan.seats[Number(index)];
  const label =
    who === "guest" ? isolated(name) : choicesFor(plan).find(([value]) => value === who)?.[1];
  problem.message = `Seat ${Number(index) + 1}, ${label}: ${problem.message}`;
  return problem;
}

/**
 * As `POST /matches` takes them.
 * @param {Pick<Plan, "seats">} plan
 */
const seatsOf = ({ seats }) =>
  seats.map(({ who, name }) => {
    const [kind, value] = who.split(":");
    /** @type {Record<string, Schema<"NewSeat">>} */
    const simple = {
      me: { player: session.player.id },
      guest: { guest: name },
      open: { open: true },
    };
    return simple[kind] ?? { [kind]: value };
  });

// Options

const CLOCK = "move_seconds";
const USUAL_SECONDS = [15, 30, 120, 86400];

/** @param {Plan} plan */
const hasOpenSeat = (plan) => plan.seats.some((seat) => seat.who === "open");
/** @param {Plan} plan */
const takesLateArrivals = ({ editor }) => editor.game.takes_late_arrivals;
/** @param {Plan} plan */
const lengthOf = ({ variant, editor }) =>
  GAMES[variant.game].length(/** @type {Rules} */ (editor.rules));

/**
 * The options of a new match. A league's match keeps its variant's rules, so it has fewer.
 * @param {Plan} plan @param {(changes: Partial<Plan>) => void} change
 */
function optionFields(plan, change) {
  const { editor, start } = plan;
  const { option, label } = lengthOf(plan);
  const times = new Set([start.rules.move_seconds, ...USUAL_SECONDS].filter(Boolean));
  const clocks = [["", "No clock"], ...[...times].map((each) => [String(each), duration(each)])];
  /** @param {string} seconds */
  const setClock = (seconds) => editor.set(CLOCK, Number(seconds) || null);
  return h(
    "div",
    { class: "stack" },
    checkbox("We throw real dice and tap them in", plan.realDice, (realDice) =>
      change({ realDice }),
    ),
    takesLateArrivals(plan) &&
      checkbox("People can join after it starts", plan.lateArrivals, (lateArrivals) =>
        change({ lateArrivals }),
      ),
    plan.league &&
      checkbox("A friendly, which does not count", plan.friendly, (friendly) =>
        change({ friendly }),
      ),
    hasOpenSeat(plan) &&
      checkbox("List it, so that anyone can join", plan.listed, (listed) => change({ listed })),
    !plan.league &&
      fold(
        "Length, clock and seed",
        editor.control(option, label),
        !plan.realDice && [
          field("Time for each move", select(clocks, String(editor.rules[CLOCK] ?? ""), setClock)),
          field(
            "Seed, to play the same dice again",
            h("input", {
              maxlength: 128,
              value: plan.seed,
              oninput: ({ target }) => (plan.seed = target.value),
            }),
          ),
        ],
      ),
  );
}

/**
 * As `POST /matches` takes them. What is undefined is not sent.
 * @param {Plan} plan @returns {Schema<"NewMatch">}
 */
function optionsOf(plan) {
  const common = {
    real_dice: plan.realDice,
    listed: Boolean(plan.listed && hasOpenSeat(plan)),
    late_arrivals: (takesLateArrivals(plan) && plan.lateArrivals) || undefined,
  };
  const ranked = plan.friendly ? false : undefined;
  if (plan.league) return { ...common, league: plan.league.slug, ranked };
  const { rules } = plan.editor;
  if (plan.realDice) return { ...common, rules: { ...rules, [CLOCK]: null } };
  return { ...common, rules, seed: plan.seed || undefined };
}
