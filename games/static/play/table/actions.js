// What can be done with a match apart from taking turns: undo, leave, remove and finish.

import { button, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { mayEnd, mayRemove, mayUndo, mayUndoNow, seatsIn } from "./powers.js";

export function undoButton(view) {
  if (!mayUndo(view)) return null;
  const { match, move } = view;
  const means = { "data-means": `undo ${match.version}` };
  return button("Undo the last move", mayUndoNow(view) && (() => move("undo")), means);
}

const folded = (summary, buttons) =>
  buttons.some(Boolean) &&
  h("details", { key: summary }, h("summary", {}, summary), h("div", { class: "row" }, buttons));

export function waysOut(view) {
  const { match, held, move } = view;
  const question = match.late_arrivals
    ? "Leave the match? There is a way back in for as long as it lasts."
    : `Leave for good? There is no way back in${match.ranked ? ", and it counts as a loss" : ""}.`;
  const leave = (seat) =>
    button(
      held.length === 1 ? "Leave the match" : `${nameOf(match, seat)} leaves`,
      confirmed(question, () => move("leave", { seat })),
      { key: seat },
    );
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
      ...seatsIn(view).map(leave),
    ]),
  ];
}

export const furtherLinks = (match, night = true) =>
  h(
    "p",
    { class: "links" },
    night &&
      match.tournament &&
      h("a", { href: `#/tournament/${match.tournament}` }, "Back to the night"),
    match.league && h("a", { href: `#/league/${match.league}` }, "The league"),
    h("a", { href: `#/rules/${match.id}` }, "Rules"),
    h("a", { href: "#/" }, "Your matches"),
  );
