// The games that this front end can draw. Each has:
//
//   name, blurb      what to call it
//   length(rules)    the option that says how long a match is, and its label
//   lengthInWords(rules)   the same, for the lobby
//   hasBots, takesLateArrivals, mostSeats, removesTheAwaited   what to offer
//   stage(match)     the round, in words
//   seats(view)      the scores
//   felt(view)       the dice
//   controls         by awaited action, (view, awaited) => {prompt, nodes, keys}
//   extras(view)     what a seat may do out of turn
//   recap(match, events)   the table after these events, for replays

import { threeMan } from "../three-man/game.js";
import { threes } from "../threes/game.js";

export const GAMES = { threes, three_man: threeMan };
