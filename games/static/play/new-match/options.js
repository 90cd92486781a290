// The options of a new match: their fields, and what is sent for them.

import { GAMES } from "../table/view.js";
import { checkbox, field, fold, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/words.js";

/** @typedef {import("./screen.js").Plan} Plan */

export const CLOCK = "move_seconds";
const USUAL_SECONDS = [15, 30, 120, 86400];

/** @param {Plan} plan */
const hasOpenSeat = (plan) => plan.seats.some((seat) => seat.who === "open");
/** @param {Plan} plan */
const takesLateArrivals = ({ editor }) => editor.game.takes_late_arrivals;
/** @param {Plan} plan */
export const lengthOf = ({ variant, editor }) =>
  GAMES[variant.game].length(/** @type {Rules} */ (editor.rules));

/**
 * The options of a new match. A league's match keeps its variant's rules, so it has fewer.
 * @param {Plan} plan @param {(changes: Partial<Plan>) => void} change
 */
export function optionFields(plan, change) {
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
export function optionsOf(plan) {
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
