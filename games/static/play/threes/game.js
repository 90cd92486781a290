import { rollControls } from "../table/rolling.js";
import { count } from "../ui/words.js";
import { felt } from "./felt.js";
import { hintList } from "./hint.js";
import { keepControls } from "./keeping.js";
import { recap } from "./recap.js";
import { seats } from "./seats.js";

const LENGTHS = { tally: "Marks to win", lives: "Lives each", total: "Rounds" };

function stage({ state, rules }) {
  if (state.round === 0) return "Who opens?";
  const goal = {
    tally: ` · first to ${count(rules.target, "mark")}`,
    lives: " · highest loses a life",
    total: ` of ${rules.target}`,
  };
  return `Round ${state.round}${state.roll_off ? " · roll-off" : (goal[rules.scoring] ?? "")}`;
}

export const threes = {
  name: "Threes",
  blurb: "Five dice. Keep some from every throw. Low wins, and a 3 counts nothing.",
  hasBots: true,
  length: (rules) => ({ option: "target", label: LENGTHS[rules.scoring] ?? "Target" }),
  lengthInWords: ({ scoring, target }) =>
    ({
      tally: `first to ${count(target, "mark")}`,
      lives: `${count(target, "life", "lives")} each`,
    })[scoring] ?? count(target, "round"),
  stage,
  seats,
  felt,
  controls: { roll: rollControls, keep: keepControls },
  extras: hintList,
  recap,
};
