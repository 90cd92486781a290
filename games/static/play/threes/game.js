// The table of Threes: each seat's dice and score, the felt, and the recap for replays.

import { lastThrow, newsOf, storyLines } from "../table/events.js";
import { seatItem } from "../table/layout.js";
import { comingThrow, rollControls } from "../table/moves.js";
import { diceRow, thrown } from "../ui/dice.js";
import { classes, h, spoken } from "../ui/dom.js";
import { count, nameOf } from "../ui/words.js";
import { diceToPick, hintList, keepControls } from "./keep.js";

const MOST_TOKENS = 5;

/**
 * Each seat's dice and total in this round, and its score in the match.
 * @param {ThreesView} view
 */
function seats(view) {
  const { state, rules } = view.match;
  /** @param {Seat} seat */
  const row = (seat) => {
    const total = state.totals[seat.seat];
    return seatItem(
      view,
      seat,
      h(
        "span",
        { class: "hand" },
        diceRow(view.recap.hands[seat.seat], { zeroFace: rules.zero_face }),
        h("span", { class: "total" }, total !== null && [spoken("total "), total]),
        score(state.scores[seat.seat], rules),
      ),
    );
  };
  return [h("ol", { class: "seats rows" }, view.match.seats.map(row)), lastRound(view)];
}

/** @param {number} number @param {Rules} rules */
function score(number, { scoring, target }) {
  const words = { tally: count(number, "mark"), lives: count(number, "life", "lives") }[scoring];
  if (!words || target > MOST_TOKENS)
    return h("span", { class: "score" }, words ?? `Sum ${number}`);
  return h(
    "span",
    { class: "score", role: "img", "aria-label": words },
    Array.from({ length: target }, (_, index) =>
      h("span", { class: classes(`token ${scoring}`, { full: index < number }) }),
    ),
  );
}

/**
 * How the last round came out; or, during a roll-off, the tie that it is to settle.
 * @param {ThreesView} view
 */
function lastRound({ match, events, recap: { tie } }) {
  const { last_round: last, round, roll_off } = match.state;
  /** @param {number[]} totals */
  const told = (totals) =>
    totals
      .map((total, seat) => total !== null && `${nameOf(match, seat)} ${total}`)
      .filter(Boolean)
      .join(", ");
  /** @param {string} text @param {MatchEvent} event */
  const line = (text, event) => h("p", { class: "last-round" }, text, h("strong", {}, event?.text));
  if (tie && round > 0) {
    const tied = roll_off > 1 ? "Roll-off" : `Round ${round}`;
    return line(`${tied}: ${told(tie.totals)}. `, tie.event);
  }
  if (!last) return null;
  const rollOff = last.roll_off_totals ? `Roll-off: ${told(last.roll_off_totals)}. ` : "";
  const ended = events.findLast((event) => event.type === "round_ended");
  return line(`Round ${last.round}: ${told(last.totals)}. ${rollOff}`, ended);
}

const DICE = 5;
const OUTCOMES = ["turn_ended", "roll_off", "round_ended"];

/**
 * The throw, and under it the dice kept so far.
 * @param {ThreesView} view
 */
function felt(view) {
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

/**
 * The scores may be out of sight, so what came of the last turn is said until the next throw.
 * @param {MatchEvent[]} events
 */
function toldOnTheFelt(events) {
  const [news, since] = [newsOf(events), lastThrow(events)?.number];
  /** @param {MatchEvent} event */
  const isOutcome = ({ type, number }) => number > since && OUTCOMES.includes(type);
  return events.filter((event) => news.includes(event) || isOutcome(event));
}

/** @param {ThreesView} view */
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

/**
 * The table after some events. Every figure is copied from an event; none is worked out.
 * @param {Match} match @param {MatchEvent[]} events
 */
function recap({ seats, rules }, events) {
  /** @type {<T>(value: T) => T[]} */
  const bySeat = (value) => seats.map(() => value);
  /** @type {Partial<Threes["state"]>} */
  const state = {
    round: 1,
    roll_off: 0,
    order: seats.map(({ seat }) => seat),
    rolled: [],
    kept: [],
    totals: bySeat(null),
    scores: bySeat(rules.scoring === "lives" ? rules.target : 0),
    last_round: null,
  };
  /** @type {ThreesRecap} */
  const table = { state, tie: null, seat: null, picked: [], hands: bySeat([]) };

  /** @param {number[]} order */
  function clear(order) {
    Object.assign(state, { order, rolled: [], kept: [], totals: bySeat(null) });
    Object.assign(table, { seat: null, picked: [], hands: bySeat([]) });
  }

  for (const event of events) {
    switch (event.type) {
      case "round_started":
        clear(seats.map(({ seat }) => seat));
        state.round = event.round;
        state.roll_off = 0;
        table.tie = null;
        break;
      case "roll_off":
        table.tie = { totals: state.totals, event };
        clear(event.seats);
        state.roll_off += 1;
        break;
      case "rolled":
        if (state.round === 0) table.hands[event.seat] = event.dice;
        state.rolled = event.dice;
        state.kept = state.round === 0 ? [] : table.hands[event.seat];
        table.seat = event.seat;
        table.picked = [];
        break;
      case "kept":
        state.kept = [...table.hands[event.seat], ...event.faces];
        table.hands[event.seat] = state.kept;
        table.picked = event.positions;
        break;
      case "turn_ended":
        state.totals[event.seat] = event.counts_as;
        break;
      case "round_ended":
        state.scores = event.scores;
        table.tie = null;
        break;
    }
  }
  return table;
}

/** @type {Record<string, string>} */
const LENGTHS = { tally: "Marks to win", lives: "Lives each", total: "Rounds" };

/** @param {Match} match */
function stage({ state, rules }) {
  if (state.round === 0) return "Who opens?";
  /** @type {Record<string, string>} */
  const goal = {
    tally: ` · first to ${count(rules.target, "mark")}`,
    lives: " · highest loses a life",
    total: ` of ${rules.target}`,
  };
  return `Round ${state.round}${state.roll_off ? " · roll-off" : (goal[rules.scoring] ?? "")}`;
}

/** @type {Game<ThreesView>} */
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
