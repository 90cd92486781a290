// The `keep` move: tap dice to pick them, or ask the solver for a hint, and then keep them.

import { get } from "../api/client.js";
import { mainButton, turnOf } from "../table/moves.js";
import { button, card } from "../ui/controls.js";
import { cube, diceRow } from "../ui/dice.js";
import { classes, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { decimal, listOf, percent } from "../ui/words.js";

/**
 * The positions picked so far. They start as those that must be kept, or the only die.
 * @param {ThreesView} view @param {AwaitedMove} awaited
 */
function picked({ match, draft }, { must_keep }) {
  draft.picked ??= new Set(match.state.rolled.length === 1 ? [0] : must_keep);
  return draft.picked;
}

/** @param {ThreesView} view @param {AwaitedMove} awaited @param {number} position */
function toggle(view, awaited, position) {
  const positions = picked(view, awaited);
  if (!awaited.must_keep.includes(position) && !positions.delete(position)) positions.add(position);
  view.redraw();
}

/** @param {ThreesView} view @param {AwaitedMove} awaited @param {number} key */
export function diceToPick(view, awaited, key) {
  const { state, rules } = view.match;
  /** @param {number} face @param {number} position */
  const die = (face, position) => {
    const isPicked = picked(view, awaited).has(position);
    const isForced = awaited.must_keep.includes(position);
    return button(cube(face), !isForced && (() => toggle(view, awaited, position)), {
      class: classes("die", { picked: isPicked, zero: face === rules.zero_face }),
      "aria-label": `Die ${position + 1} shows ${face}${isForced ? ", and must be kept" : ""}`,
      "aria-pressed": isPicked,
    });
  };
  return h(
    "div",
    { class: "throw", key, "data-moment": key, role: "group", "aria-label": "Dice to keep" },
    state.rolled.map(die),
  );
}

/** @param {ThreesView} view @param {AwaitedMove} awaited */
export function keepControls(view, awaited) {
  const { match, move } = view;
  const { seat } = awaited;
  const positions = () => [...picked(view, awaited)].sort();
  const label = () =>
    positions().length
      ? `Keep the ${listOf(positions().map((at) => match.state.rolled[at]))}`
      : "Pick dice";
  /** @param {number} position */
  const byKey = (position) => () => {
    toggle(view, awaited, position);
    announce(label());
  };
  const keep = () => move("keep", { seat, positions: positions() });
  return {
    prompt: `${turnOf(view, seat)}: tap the dice to keep`,
    keys: Object.fromEntries(match.state.rolled.map((_, at) => [at + 1, byKey(at)])),
    nodes: [
      !(match.ranked || match.table) && button("Hint", () => askForHint(view)),
      mainButton(label(), positions().length > 0 && keep, { "data-means": "keep" }),
    ],
  };
}

const OPTIONS_SHOWN = 3;

/**
 * Picks the best dice, and leaves it to the player to keep them.
 * @param {ThreesView} view
 */
async function askForHint(view) {
  const { options, version } = await get(`/matches/${view.match.id}/advice`);
  if (version !== view.match.version) return;
  view.draft.advice = options.slice(0, OPTIONS_SHOWN);
  pick(view, options[0].faces);
  announce(
    `Best is to keep ${listOf(options[0].faces)}: ${chanceAndMean(options[0], view.match)[0]}.`,
  );
}

/** @param {ThreesView} view @param {number[]} faces */
function pick({ match, draft, redraw }, faces) {
  draft.picked = new Set();
  for (const face of faces) {
    draft.picked.add(
      match.state.rolled.findIndex((each, at) => each === face && !draft.picked.has(at)),
    );
  }
  redraw();
}

/** @param {Schema<"KeepOption">} option @param {Match} match */
function chanceAndMean({ chance, mean_total }, { rules }) {
  const mean = `Mean total ${decimal(mean_total)}`;
  const aim = rules.scoring === "lives" ? "lose no life" : "win the round";
  return chance === null ? [mean] : [`${percent(chance)} to ${aim}`, mean];
}

/** @param {ThreesView} view */
export function hintList(view) {
  const { match, draft } = view;
  /** @param {Schema<"KeepOption">} option */
  const choice = (option) => {
    const [first, second] = chanceAndMean(option, match);
    const dice = diceRow(option.faces, { zeroFace: match.rules.zero_face });
    const label = [dice, h("span", {}, first, h("small", {}, second))];
    return button(label, () => pick(view, option.faces), {
      class: "option",
      key: option.faces.join(),
    });
  };
  return draft.advice && card("Best keeps", draft.advice.map(choice));
}
