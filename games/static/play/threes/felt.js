// The throw, and under it the dice kept so far.

import { lastThrow } from "../table/log.js";
import { comingThrow } from "../table/rolling.js";
import { newsOf, storyLines } from "../table/story.js";
import { diceRow, thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { diceToPick } from "./keeping.js";

const DICE = 5;

export function felt(view) {
  const { state, rules } = view.match;
  return [
    state.rolled.length ? theThrow(view) : comingThrow(view),
    h(
      "p",
      { class: "tray" },
      h("span", {}, "Kept"),
      diceRow(state.kept, { places: DICE, zeroFace: rules.zero_face }),
    ),
    h("ul", { class: "felt-news" }, storyLines(newsOf(view.events))),
  ];
}

function theThrow(view) {
  const { match, held, events, recap, past } = view;
  const key = lastThrow(events)?.number;
  const awaited = match.awaiting.find(({ seat }) => held.includes(seat));
  if (awaited) return diceToPick(view, awaited, key);
  return thrown(match.state.rolled, key, (face, position) => ({
    zero: face === match.rules.zero_face,
    picked: past && recap.picked.includes(position),
  }));
}
