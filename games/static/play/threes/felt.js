// The throw, and under it the dice kept so far.

import { lastThrow } from "../table/log.js";
import { comingThrow } from "../table/rolling.js";
import { newsOf, storyLines } from "../table/story.js";
import { diceRow, thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { diceToPick } from "./keeping.js";

const DICE = 5;
const OUTCOMES = ["turn_ended", "roll_off", "round_ended"];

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
    h("ul", { class: "felt-news" }, storyLines(toldOnTheFelt(view.events))),
  ];
}

/** The scores may be out of sight, so what came of the last turn is said until the next throw. */
function toldOnTheFelt(events) {
  const [news, since] = [newsOf(events), lastThrow(events)?.number];
  const isOutcome = ({ type, number }) => number > since && OUTCOMES.includes(type);
  return events.filter((event) => news.includes(event) || isOutcome(event));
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
