// The games that this front end can draw, and the view that a table is drawn from.
// `Game` and `View` are described in types.d.ts.

import { threeMan } from "../three-man/game.js";
import { threes } from "../threes/game.js";
import { withoutUndone } from "./events.js";

/** @type {Record<string, Game>} */
export const GAMES = { threes, three_man: threeMan };

/** @param {Match} match @param {MatchEvent[]} log @returns {View} */
export function viewOf(match, log) {
  const game = GAMES[match.game];
  const events = withoutUndone(log);
  return { match, game, log, events, recap: game.recap(match, events), held: [], draft: {} };
}

/**
 * The table as it was after event `number`. Nobody can move in it.
 * @param {Match} match @param {MatchEvent[]} log @param {number} number @returns {View}
 */
export function viewAt(match, log, number) {
  const view = viewOf(
    match,
    log.filter((event) => event.number <= number),
  );
  if (number >= match.version && match.finished_at) return view;
  const start = log.find((event) => event.type === "started")?.number ?? 0;
  const comings = withoutUndone(log).filter(
    (event) => event.number > start && ["left", "arrived"].includes(event.type),
  );
  /** @type {(seat: Seat) => Seat[]} */
  const asItWas = (seat) => {
    const own = comings.filter((event) => event.seat === seat.seat);
    if (own[0]?.type === "arrived" && own[0].number > number) return [];
    const left = own.findLast((event) => event.number <= number)?.type === "left";
    const isOut = match.rules.scoring === "lives" && view.recap.state.scores[seat.seat] === 0;
    return [{ ...seat, status: left ? "left" : isOut ? "out" : "in", place: null }];
  };
  /** @type {Partial<Match>} */
  const then = {
    seats: match.seats.flatMap(asItWas),
    state: /** @type {State} */ (view.recap.state),
    status: "playing",
    awaiting: [],
    deadline: null,
    finished_at: null,
  };
  return { ...view, past: true, match: { ...match, ...then } };
}
