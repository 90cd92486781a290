// The moves that name a seat: `give`, `crown` and `call`.

import { mainButton, turnOf } from "../table/turn.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf, namesOf } from "../ui/names.js";

/** More buttons than this would push the seats out of sight, so they are folded away. */
const MOST_CALLERS_SHOWN = 4;

export const giveControls = (view, { seat, targets }) => {
  const to = chosen(view, targets);
  const label = ["Pick one or two", "Give both dice to", "Give one each to"][to.length];
  return {
    prompt: `${turnOf(view, seat)}: give the dice away`,
    nodes: [
      chooser(view, "Who gets the dice", targets, 2),
      mainButton(
        `${label} ${namesOf(view.match, to)}`,
        to.length > 0 && (() => view.move("give", { seat, to })),
        { "data-means": "give" },
      ),
    ],
  };
};

export const crownControls = (view, { seat, targets }) => {
  const [to] = chosen(view, targets);
  return {
    prompt: `${turnOf(view, seat)}: hand on the hat`,
    nodes: [
      chooser(view, "Who gets the hat", targets, 1),
      to === undefined
        ? mainButton("Pick the new Three Man", null)
        : mainButton(`Crown ${nameOf(view.match, to)}`, () => view.move("crown", { seat, to }), {
            "data-means": "crown",
          }),
    ],
  };
};

/** The seats picked so far, in order. With only one to pick from, it is picked already. */
const chosen = ({ draft }, targets) => (targets.length === 1 ? targets : (draft.to ?? []));

function chooser(view, label, targets, most) {
  const to = chosen(view, targets);
  const toggle = (seat) => {
    view.draft.to = to.includes(seat)
      ? to.filter((each) => each !== seat)
      : [...to, seat].slice(-most);
    view.redraw();
  };
  const choice = (seat) =>
    button(nameOf(view.match, seat), () => toggle(seat), {
      key: seat,
      "aria-pressed": to.includes(seat),
    });
  return (
    targets.length > 1 &&
    h("div", { class: "choices", role: "group", "aria-label": label }, targets.map(choice))
  );
}

export function callButtons({ match, held, events, move }) {
  const calls = events.filter((event) => event.type === "called").length;
  const callers = match.state.may_call.filter((seat) => held.includes(seat));
  const call = (seat) =>
    button(
      held.length === 1 ? "Call on the Three Man" : `${nameOf(match, seat)} calls`,
      () => move("call", { seat }),
      { key: seat, "data-means": `call ${seat} ${calls}` },
    );
  const buttons = callers.length > 0 && h("div", { class: "row calls" }, callers.map(call));
  return held.length > MOST_CALLERS_SHOWN && buttons
    ? h("details", { key: "calls" }, h("summary", {}, "Someone calls on the Three Man"), buttons)
    : buttons;
}
