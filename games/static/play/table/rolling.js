// The `roll` move: one button for the server's dice, or a keypad for dice thrown at the table.

import { randomText } from "../api/random.js";
import { noteSalt } from "../fairness/notebook.js";
import { button } from "../ui/controls.js";
import { diceRow, flatDie } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { count } from "../ui/words.js";
import { mayReportDice } from "./powers.js";
import { mainButton, turnOf } from "./turn.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function rollControls(view, awaited) {
  if (view.match.dice.source !== "real") return rollButton(view, awaited);
  return (mayReportDice(view) ? keypad : showTheScorekeeper)(view, awaited);
}

const showTheScorekeeper = (view, { seat, dice }) => ({
  prompt: `${turnOf(view, seat)}: throw ${count(dice, "die", "dice")} for the scorekeeper to enter`,
  nodes: mainButton("Waiting…", null),
});

const rollButton = (view, { seat, dice }) => ({
  prompt: turnOf(view, seat),
  nodes: mainButton(`Roll ${count(dice, "die", "dice")}`, () => roll(view, seat), {
    "data-means": `roll ${seat}`,
  }),
});

/** A seat's first roll carries a salt, so that the server cannot have chosen the dice. */
async function roll({ match, events, move }, seat) {
  const isFirst = !events.some((event) => event.type === "rolled" && event.seat === seat);
  // A seeded match is meant to repeat, and a salt would change it.
  if (!isFirst || match.dice.source !== "server") return move("roll", { seat });
  const salt = randomText();
  await move("roll", { seat, salt });
  noteSalt(match, seat, salt);
}

function keypad(view, { seat, dice }) {
  const faces = (view.draft.faces ??= []);
  const changed = () => {
    announce(faces.join(", ") || "No dice entered.");
    view.redraw();
  };
  const tap = (face) => faces.length < dice && changed(faces.push(face));
  const erase = () => changed(faces.pop());
  const send = () => view.move("roll", { seat, faces });
  return {
    prompt: `${turnOf(view, seat)}: throw ${count(dice, "die", "dice")} and tap what came up`,
    keys: { ...Object.fromEntries(FACES.map((face) => [face, () => tap(face)])), Backspace: erase },
    nodes: [
      h(
        "div",
        { class: "keypad", role: "group", "aria-label": "What was thrown" },
        FACES.map((face) =>
          button(flatDie(face), () => tap(face), { "aria-label": `Face ${face}` }),
        ),
      ),
      button("Erase", faces.length > 0 && erase),
      mainButton("Enter throw", faces.length === dice && send),
    ],
  };
}

/** Places for the dice that are about to be thrown, filled as real ones are tapped in. */
export const comingThrow = ({ match, draft }) =>
  h(
    "div",
    { class: "throw", key: "coming" },
    diceRow(draft.faces ?? [], {
      places: match.awaiting[0]?.dice,
      zeroFace: match.rules.zero_face,
    }),
  );
