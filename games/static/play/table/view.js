// A view is all that the table is drawn from: `match`, `game`, `events`, and the game's `recap` of
// them. At a live table it also has `held`, `move`, `draft`, `redraw` and more: see screens/match.js.

import { GAMES } from "./games.js";
import { standing } from "./log.js";

export function viewOf(match, log) {
  const game = GAMES[match.game];
  const events = standing(log);
  return { match, game, log, events, recap: game.recap(match, events), held: [], draft: {} };
}

/** The table as it was after event `number`. Nobody can move in it. */
export function viewAt(match, log, number) {
  const view = viewOf(
    match,
    log.filter((event) => event.number <= number),
  );
  if (number >= match.version && match.finished_at) return view;
  const start = log.find((event) => event.type === "started")?.number ?? 0;
  const comings = standing(log).filter(
    (event) => event.number > start && ["left", "arrived"].includes(event.type),
  );
  const seats = match.seats.flatMap((seat) => {
    const own = comings.filter((event) => event.seat === seat.seat);
    if (own[0]?.type === "arrived" && own[0].number > number) return [];
    const left = own.findLast((event) => event.number <= number)?.type === "left";
    return { ...seat, status: left ? "left" : "in", place: null };
  });
  const then = { seats, status: "playing", awaiting: [], deadline: null, finished_at: null };
  return { ...view, past: true, match: { ...match, ...then, state: view.recap.state } };
}
