// The seats of a new match: their fields, and what is sent for them.

import { session } from "../api/session.js";
import { GAMES } from "../table/view.js";
import { aside, button, NAME, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/words.js";

/** @typedef {import("./screen.js").Plan} Plan */
/** @typedef {import("./screen.js").PlannedSeat} PlannedSeat */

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
export function seatFields(plan, change) {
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
export function withSeatName(problem, plan) {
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
export const seatsOf = ({ seats }) =>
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
