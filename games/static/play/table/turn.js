// What to offer the player now. `awaiting` decides, so there are no rules here.

import { button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";

/** The names of a whole table in a race would push the dice off a small screen. */
const MOST_NAMED = 3;

/** The main button. It is the same element from move to move, so the focus can rest on it. */
export const mainButton = (label, action, attributes = {}) =>
  button(label, action, { class: "primary main", key: "main", "data-next": true, ...attributes });

/** "Your turn" if this device has one seat, and "Bo's turn" if it is being passed round. */
export const turnOf = ({ match, held }, seat) =>
  held.length === 1 && held[0] === seat ? "Your turn" : `${nameOf(match, seat)}’s turn`;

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
