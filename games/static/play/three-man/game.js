import { rollControls } from "../table/rolling.js";
import { nameOf } from "../ui/names.js";
import { count } from "../ui/words.js";
import { callButtons, crownControls, giveControls } from "./choosing.js";
import { felt } from "./felt.js";
import { raceControls } from "./racing.js";
import { recap } from "./recap.js";
import { seats } from "./seats.js";

function stage({ state, rules }) {
  if (state.round === 0) return "Who wears the hat?";
  const reversed = state.direction === "counterclockwise" ? " · reversed" : "";
  return `Lap ${state.round}${rules.laps ? ` of ${rules.laps}` : ""}${reversed}`;
}

/** Whoever is given dice throws out of turn, and is told why. */
function roll(view, awaited) {
  const { gift } = view.match.state;
  const dice = awaited.dice === 1 ? "die" : "dice";
  return rollControls(view, awaited, gift && `the ${dice} from ${nameOf(view.match, gift.giver)}`);
}

export const threeMan = {
  name: "Three Man",
  blurb: "Two dice, one hat and no winner. Play it with points, water or what you like.",
  hasBots: false,
  takesLateArrivals: true,
  mostSeats: 16,
  removesTheAwaited: true,
  length: () => ({ option: "laps", label: "Laps" }),
  lengthInWords: ({ laps }) => (laps ? count(laps, "lap") : "until it is ended"),
  stage,
  seats,
  felt,
  controls: { roll, give: giveControls, crown: crownControls, react: raceControls },
  extras: callButtons,
  recap,
};
