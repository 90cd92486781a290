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

/** `which` names the dice, if there is more to say of them than how many. */
export function rollControls(view, awaited, which) {
  const { seat, dice } = awaited;
  const [turn, howMany] = [turnOf(view, seat), count(dice, "die", "dice")];
  const task = `${turn}: throw ${which ?? howMany}`;
  if (view.match.dice.source !== "real") {
    const means = { "data-means": `roll ${seat}` };
    const nodes = mainButton(`Roll ${howMany}`, () => roll(view, seat), means);
    return { prompt: which ? task : turn, nodes };
  }
  return mayReportDice(view)
    ? { prompt: `${task} and tap what came up`, ...keypad(view, awaited) }
    : { prompt: `${task} for the scorekeeper to enter`, nodes: mainButton("Waiting…", null) };
}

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
