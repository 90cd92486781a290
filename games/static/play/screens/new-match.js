// The new-match form: its game, seats and options. The server judges what is asked for, and its
// refusals are shown as they are.

import { get, getAll, orNull, post } from "../api/client.js";
import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { go } from "../router.js";
import { GAMES } from "../table/view.js";
import { aside, button, card, checkbox, field, form, NAME, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { byName, isolated, labelsOf } from "../ui/words.js";

/** @param {Stage} stage */
export async function newMatchScreen({ query, show }) {
  const slug = query.get("league");
  const [everyVariant, { league, people }] = await Promise.all([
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

  const firstSeats = keepsScore(league) ? ["", ""] : ["me", "open"];
  /** @type {Plan} */
  const plan = {
    league,
    people,
    keepsScore: keepsScore(league),
    variant: defaultVariant(variantsOf(games[0])),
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
    const choose = () => change({ variant: defaultVariant(variantsOf(game)), length: "" });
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
    /** @param {string} slug */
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

/**
 * A league's own variant if there is one; else the plain game, which has the shortest slug.
 * @param {Variant[]} variants
 */
const defaultVariant = (variants) =>
  variants.toSorted(
    (a, b) => Number(!a.league) - Number(!b.league) || a.slug.length - b.slug.length,
  )[0];

/** @param {string} slug */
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
    league: /** @type {League} */ (null),
    people: others(accounts.map((player) => ({ player, name: player.name }))),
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

const CLOCKS = [
  ["15", "15 seconds"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["86400", "A day"],
];

/** @param {Plan} plan */
const hasOpenSeat = (plan) => plan.seats.some((seat) => seat.who === "open");
/** @param {Plan} plan */
const takesLateArrivals = ({ variant }) => GAMES[variant.game].takesLateArrivals;
/** @param {Plan} plan */
const lengthOf = ({ variant }) => GAMES[variant.game].length(variant.rules);

/**
 * The options of a new match. A league's match keeps its variant's rules, so it has fewer.
 * @param {Plan} plan @param {(changes: Partial<Plan>) => void} change
 */
function optionFields(plan, change) {
  const { rules } = plan.variant;
  const { option, label } = lengthOf(plan);
  /** @type {(name: "length" | "seed") => Attributes} */
  const typed = (name) => ({
    value: plan[name],
    oninput: ({ target }) => (plan[name] = target.value),
  });
  const clocks = [
    ["", rules.move_seconds ? `${rules.move_seconds} seconds` : "No clock"],
    ...CLOCKS,
  ];
  const length = { type: "number", min: 1, max: 99, placeholder: rules[option] ?? "No limit" };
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
      h(
        "details",
        {},
        h("summary", {}, "Length, clock and seed"),
        h(
          "div",
          { class: "stack" },
          field(label, h("input", { ...length, ...typed("length") })),
          !plan.realDice && [
            field(
              "Time for each move",
              select(clocks, plan.clock ?? "", (clock) => change({ clock })),
            ),
            field(
              "Seed, to play the same dice again",
              h("input", { maxlength: 128, ...typed("seed") }),
            ),
          ],
        ),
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
  const rules = { [lengthOf(plan).option]: Number(plan.length) || undefined };
  if (plan.realDice) return { ...common, rules: { ...rules, move_seconds: null } };
  const clock = { move_seconds: Number(plan.clock) || undefined };
  return { ...common, rules: { ...rules, ...clock }, seed: plan.seed || undefined };
}
