// The options of a new match. A league's match keeps its variant's rules, so it has fewer.

import { GAMES } from "../table/games.js";
import { checkbox, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const CLOCKS = [
  ["15", "15 seconds"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["86400", "A day"],
];

const hasOpenSeat = (plan) => plan.seats.some((seat) => seat.who === "open");
const takesLateArrivals = ({ variant }) => GAMES[variant.game].takesLateArrivals;
const lengthOf = ({ variant }) => GAMES[variant.game].length(variant.rules);

export function optionFields(plan, change) {
  const { rules } = plan.variant;
  const { option, label } = lengthOf(plan);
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

/** As `POST /matches` takes them. What is undefined is not sent. */
export function optionsOf(plan) {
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
