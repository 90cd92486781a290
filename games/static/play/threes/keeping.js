// The `keep` move: tap dice to pick them, then keep them.

import { mainButton, turnOf } from "../table/turn.js";
import { button } from "../ui/controls.js";
import { cube } from "../ui/dice.js";
import { classes, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { listOf } from "../ui/words.js";
import { askForHint } from "./hint.js";

/** The positions picked so far. They start as those that must be kept, or the only die. */
function picked({ match, draft }, { must_keep }) {
  return (draft.picked ??= new Set(match.state.rolled.length === 1 ? [0] : must_keep));
}

function toggle(view, awaited, position) {
  const positions = picked(view, awaited);
  if (!awaited.must_keep.includes(position) && !positions.delete(position)) positions.add(position);
  view.redraw();
}

export function diceToPick(view, awaited, key) {
  const { state, rules } = view.match;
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

export function keepControls(view, awaited) {
  const { match, move } = view;
  const { seat } = awaited;
  const positions = () => [...picked(view, awaited)].sort();
  const label = () =>
    positions().length
      ? `Keep the ${listOf(positions().map((at) => match.state.rolled[at]))}`
      : "Pick dice";
  const byKey = (position) => () => {
    toggle(view, awaited, position);
    announce(label());
  };
  const keep = () => move("keep", { seat, positions: positions() });
  return {
    prompt: `${turnOf(view, seat)}: tap the dice to keep`,
    keys: Object.fromEntries(match.state.rolled.map((_, at) => [at + 1, byKey(at)])),
    nodes: [
      !match.ranked && button("Hint", () => askForHint(view)),
      mainButton(label(), positions().length > 0 && keep, { "data-means": "keep" }),
    ],
  };
}
