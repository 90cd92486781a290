// The controls that both games share: the turn, the roll, undo, and leaving or ending a match.
// The match's `awaiting` decides what is offered, so there are no rules here.

import { randomText } from "../api/client.js";
import { button, confirmed } from "../ui/controls.js";
import { diceRow, flatDie } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { count, nameOf } from "../ui/words.js";
import { noteSalt } from "./fairness.js";
import {
  isAtStake,
  mayEnd,
  mayLeaveFor,
  mayRemove,
  mayReportDice,
  mayUndo,
  mayUndoNow,
  seatsIn,
} from "./permissions.js";

/** The names of a whole table in a race would push the dice off a small screen. */
const MOST_NAMED = 3;

/**
 * The main button. It is the same element from move to move, so the focus can rest on it.
 * @param {Content} label @param {Action | false} action @param {Attributes} attributes
 */
export const mainButton = (label, action, attributes = {}) =>
  button(label, action, { class: "primary main", key: "main", "data-next": true, ...attributes });

/**
 * "Your turn" if this device has one seat, and "Bo's turn" if it is being passed round.
 * @param {View} view @param {number} seat
 */
export const turnOf = ({ match, held }, seat) =>
  held.length === 1 && held[0] === seat ? "Your turn" : `${nameOf(match, seat)}’s turn`;

/** @param {View} view @returns {Controls} */
export function turnControls(view) {
  const { match, game, held } = view;
  const awaited = match.awaiting.find(({ seat }) => held.includes(seat));
  const controls = awaited && game.controls[awaited.actions[0]];
  if (controls) return { ...controls(view, awaited), ours: true };

  const isIn = held.some((seat) => match.seats[seat].status === "in");
  const { length } = match.awaiting;
  const prompt = length > MOST_NAMED ? `Waiting for ${length} players.` : match.prompt;
  return { prompt, nodes: isIn && mainButton("Waiting…", null) };
}

const FACES = [1, 2, 3, 4, 5, 6];

/**
 * `which` names the dice, if there is more to say of them than how many.
 * @param {View} view @param {AwaitedMove} awaited @param {string} [which]
 */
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

/**
 * A seat's first roll carries a salt, so that the server cannot have chosen the dice.
 * @param {View} view @param {number} seat
 */
async function roll({ match, events, move }, seat) {
  const isFirst = !events.some((event) => event.type === "rolled" && event.seat === seat);
  // A seeded match is meant to repeat, and a salt would change it.
  if (!isFirst || match.dice.source !== "server") return move("roll", { seat });
  const salt = randomText();
  await move("roll", { seat, salt });
  noteSalt(match, seat, salt);
}

/** @param {View} view @param {AwaitedMove} awaited */
function keypad(view, { seat, dice }) {
  view.draft.faces ??= [];
  const { faces } = view.draft;
  const changed = () => {
    announce(faces.join(", ") || "No dice entered.");
    view.redraw();
  };
  /** @param {number} face */
  const tap = (face) => {
    if (faces.length === dice) return;
    faces.push(face);
    changed();
  };
  const erase = () => {
    faces.pop();
    changed();
  };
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

/**
 * Places for the dice that are about to be thrown, filled as real ones are tapped in.
 * @param {View} view
 */
export const comingThrow = ({ match, draft }) =>
  h(
    "div",
    { class: "throw", key: "coming" },
    diceRow(draft.faces ?? [], {
      places: match.awaiting[0]?.dice,
      zeroFace: match.rules.zero_face,
    }),
  );

/** @param {View} view */
export function undoButton(view) {
  if (!mayUndo(view)) return null;
  const { match, move } = view;
  const means = { "data-means": `undo ${match.version}` };
  return button("Undo the last move", mayUndoNow(view) && (() => move("undo")), means);
}

/** @param {string} summary @param {Content[]} buttons */
const folded = (summary, buttons) =>
  buttons.some(Boolean) &&
  h("details", { key: summary }, h("summary", {}, summary), h("div", { class: "row" }, buttons));

/** @param {View} view */
export function leaveControls(view) {
  const { match, held, move } = view;
  const question = match.late_arrivals
    ? "Leave the match? There is a way back in for as long as it lasts."
    : `Leave for good? There is no way back in${isAtStake(match) ? ", and it counts as a loss" : ""}.`;
  /** @param {number} seat */
  const leave = (seat) =>
    button(
      held.length === 1 ? "Leave the match" : `${nameOf(match, seat)} leaves`,
      confirmed(question, () => move("leave", { seat })),
      { key: seat },
    );
  /** @param {Seat} seat */
  const remove = ({ seat }) =>
    button(
      `Remove ${nameOf(match, seat)}`,
      confirmed(`Take ${nameOf(match, seat)} out of the match?`, () => move("remove", { seat })),
      { key: seat },
    );
  const end = confirmed("End this match for everyone?", () => move("finish"));
  return [
    folded("Someone has gone", match.seats.filter((seat) => mayRemove(view, seat)).map(remove)),
    folded("Leave or end", [
      mayEnd(view) && button("End the match", end, { class: "danger" }),
      ...seatsIn(view)
        .filter((seat) => mayLeaveFor(view, seat))
        .map(leave),
    ]),
  ];
}

/** With its "?". An invitation's code is there, and must still be on the way back from the rules. */
const addressQuery = () => location.hash.replace(/^[^?]*/, "");

/** @param {Match} match */
export const footerLinks = (match, night = true) =>
  h(
    "p",
    { class: "links" },
    night &&
      match.tournament &&
      h("a", { href: `#/tournament/${match.tournament}` }, "Back to the night"),
    match.league && h("a", { href: `#/league/${match.league}` }, "The league"),
    match.rematch_of && h("a", { href: `#/match/${match.rematch_of}` }, "The match before"),
    h("a", { href: `#/rules/${match.id}${addressQuery()}` }, "Rules"),
    h("a", { href: "#/" }, "Your matches"),
  );
