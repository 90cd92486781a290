// The moves of Three Man that name a seat: `give`, `crown`, `hand_out`, `call` and `foul`.

import { mainButton, turnOf } from "../table/moves.js";
import { isHost } from "../table/permissions.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated, nameOf, namesOf } from "../ui/words.js";

/**
 * A house variant's word may be in any language, so only the built-in ones get a plural.
 * @param {number} number @param {string} word
 */
export function unit(number, word) {
  if (!["drink", "point"].includes(word)) return `× ${isolated(word)}`;
  return number === 1 ? word : `${word}s`;
}

/** @param {ThreeManView} view @param {AwaitedMove} awaited */
export function giveControls(view, { seat, targets }) {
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
}

/** @param {ThreeManView} view @param {AwaitedMove} awaited */
export function crownControls(view, { seat, targets }) {
  const [to] = chosen(view, targets);
  const which = view.match.state.round === 0 ? "first" : "new";
  return {
    prompt: `${turnOf(view, seat)}: choose the ${which} Three Man`,
    nodes: [
      chooser(view, "Who gets the hat", targets, 1),
      to === undefined
        ? mainButton(`Pick the ${which} Three Man`, null)
        : mainButton(`Crown ${nameOf(view.match, to)}`, () => view.move("crown", { seat, to }), {
            "data-means": "crown",
          }),
    ],
  };
}

/**
 * The forfeits are dealt round the names in the order tapped. One tap gives them all to one
 * player, two taps share them, and a name that is tapped twice gets a double share.
 * @param {ThreeManView} view @param {AwaitedMove} awaited
 */
export function handOutControls(view, { seat, targets, count }) {
  const { match, draft } = view;
  const taps = chosen(view, targets);
  const to = taps.length ? Array.from({ length: count }, (_, n) => taps[n % taps.length]) : [];
  /** @param {number[]} tapped */
  const deal = (tapped) => () => {
    draft.to = tapped.slice(-count);
    view.redraw();
  };
  /** @param {number} target */
  const choice = (target) => {
    const share = to.filter((each) => each === target).length;
    const label = [nameOf(match, target), share > 0 && h("b", { class: "share" }, ` ${share}`)];
    const attributes = { key: target, "aria-pressed": share > 0, "data-means": `share ${target}` };
    return button(label, deal([...taps, target]), attributes);
  };
  const what = `${count} ${unit(count, match.rules.forfeit_name)}`;
  const hint = count > 1 && targets.length > 1 ? ". Tap names to share them" : "";
  const group = { class: "choices", role: "group", "aria-label": "Who takes them" };
  return {
    prompt: `${turnOf(view, seat)}: hand out ${what}${hint}`,
    nodes: [
      targets.length > 1 && h("div", group, targets.map(choice)),
      hint && button("Clear", taps.length > 0 && deal([])),
      mainButton(`Hand out ${count}`, to.length > 0 && (() => view.move("hand_out", { seat, to }))),
    ],
  };
}

/**
 * The seats picked so far, in order. With only one to pick from, it is picked already.
 * @param {ThreeManView} view @param {number[]} targets
 */
const chosen = ({ draft }, targets) =>
  targets.length === 1 ? targets : (draft.to ?? []).filter((seat) => targets.includes(seat));

/**
 * @param {ThreeManView} view @param {string} label @param {number[]} targets @param {number} most
 */
function chooser(view, label, targets, most) {
  const to = chosen(view, targets);
  /** @param {number} seat */
  const toggle = (seat) => {
    view.draft.to = to.includes(seat)
      ? to.filter((each) => each !== seat)
      : [...to, seat].slice(-most);
    view.redraw();
  };
  /** @param {number} seat */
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

/** More buttons than this would push the seats out of sight, so they are folded away. */
const MOST_CALLERS_SHOWN = 4;

/** @param {ThreeManView} view */
export function callButtons({ match, held, events, move }) {
  const calls = events.filter((event) => event.type === "called").length;
  const callers = match.state.may_call.filter((seat) => held.includes(seat));
  /** @param {number} seat */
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

/**
 * One tap each. The host has a button for every seat, and anyone else for their own.
 * @param {ThreeManView} view
 */
export function foulButtons({ match, held, events, move }) {
  const { round, phase, gift, roller } = match.state;
  const seats = match.seats
    .filter(({ seat, status }) => status === "in" && (isHost(match) || held.includes(seat)))
    .map(({ seat }) => seat);
  if (match.rules.fouls === "off" || round === 0 || !seats.length) return null;
  // Counting the fouls makes a second tap meet a shield.
  const fouls = events.filter((event) => event.type === "fouled").length;
  /** @param {number} seat */
  const brokeARule = (seat) =>
    button(
      seats.length === 1 ? "I broke a rule" : nameOf(match, seat),
      () => move("foul", { seat, cause: "rule" }),
      {
        key: seat,
        "aria-label": seats.length === 1 ? null : `${nameOf(match, seat)} broke a rule`,
        "data-means": `foul ${seat} ${fouls}`,
      },
    );
  const mayDrop = phase === "roll" && !gift && seats.includes(roller);
  return h(
    "div",
    { class: "choices fouls", role: "group", "aria-label": "Fouls" },
    seats.length > 1 && h("small", { "aria-hidden": true }, "Broke a rule:"),
    seats.map(brokeARule),
    button("Dice off the table", mayDrop && (() => move("foul", { seat: roller, cause: "dice" })), {
      "data-means": `dropped ${roller} ${fouls}`,
    }),
  );
}
