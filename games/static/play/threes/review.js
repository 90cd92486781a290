// Luck against skill: what the dice gave each seat, and what its keeps cost.

import { aside, button, card, playersGrid } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { decimal, nameOf, percent } from "../ui/words.js";

const KEEPS_SHOWN = 5;
/** @type {Record<string, string>} */
const UNITS = { tally: "marks", lives: "rounds survived", total: "points saved" };

/** @param {Schema<"ReviewedRoundStep">} step @returns {step is Schema<"ReviewedKeep">} */
const isKeep = (step) => step.type === "keep";

/**
 * @param {Match} match @param {Schema<"Review">} review @param {(event: number) => void} showEvent
 */
export function reviewCards(match, review, showEvent) {
  const widest = Math.max(0.01, ...review.seats.flatMap((s) => [s.luck, s.skill].map(Math.abs)));
  /** @param {Schema<"ReviewedSeat">} row */
  const row = ({ seat, luck, skill, accuracy }) => [
    h("bdi", {}, nameOf(match, seat)),
    bar(luck, widest),
    bar(skill, widest),
    percent(accuracy),
  ];
  return [
    card(
      "Luck and skill",
      playersGrid("Luck and skill by seat", ["Luck", "Skill", "Best keeps"], review.seats.map(row)),
      aside(
        `In ${UNITS[match.rules.scoring]}, against perfect play. Luck is what everyone’s throws ` +
          "gave or took. Skill is what the player’s own keeps gave away, so 0 is flawless.",
      ),
    ),
    card("Costly keeps", costlyKeeps(match, review, showEvent)),
  ];
}

/** @param {number} value @param {number} widest */
function bar(value, widest) {
  const width = (Math.abs(value) / widest) * 50;
  const rounded = Number(value.toFixed(2));
  return h(
    "span",
    { class: "bar" },
    `${rounded > 0 ? "+" : rounded < 0 ? "−" : ""}${decimal(Math.abs(rounded), 2)}`,
    h(
      "svg",
      { viewBox: "0 0 100 8", preserveAspectRatio: "none", "aria-hidden": true },
      h("rect", {
        class: value < 0 ? "loss" : "gain",
        x: value < 0 ? 50 - width : 50,
        width,
        height: 8,
      }),
      h("line", { x1: 50, x2: 50, y2: 8 }),
    ),
  );
}

/**
 * @param {Match} match @param {Schema<"Review">} review @param {(event: number) => void} showEvent
 */
function costlyKeeps(match, { rounds, unit }, showEvent) {
  const keeps = rounds
    .flatMap(({ round, steps }) => steps.filter(isKeep).map((step) => ({ ...step, round })))
    .filter((step) => step.cost > 0)
    .sort((a, b) => b.cost - a.cost);
  if (!keeps.length) return h("p", {}, "None: every keep was the best one.");

  /** @param {number[]} faces */
  const dice = (faces) => diceRow(faces, { zeroFace: match.rules.zero_face });
  /** @param {number} cost */
  const price = (cost) =>
    unit === "chance" ? `${decimal(cost * 100)}%` : `${decimal(cost, 2)} points`;
  return keeps
    .slice(0, KEEPS_SHOWN)
    .map(({ event, round, seat, faces, best, cost, timed_out }) =>
      button(
        [
          h("span", {}, `Round ${round}: ${nameOf(match, seat)} gave away ${price(cost)}`),
          h("span", { class: "instead" }, timed_out ? "The clock kept" : "Kept", dice(faces)),
          h("span", { class: "instead" }, "Best", dice(best)),
        ],
        () => showEvent(event),
        { class: "option stacked", key: event },
      ),
    );
}
