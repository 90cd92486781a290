// Mistakes that `make check-js` must catch. This file is never run. If the types stop describing
// the API, a mistake here is accepted, and `tsc` fails on the directive above it.

import { get, getAll, post, request } from "../../../../games/static/play/api/client.js";

/** @param {string} id @param {View} view @param {ThreesView} threes */
export async function mistakes(id, view, threes) {
  const match = await get(`/matches/${id}`);
  const [listed] = await getAll("/matches?status=playing");
  // @ts-expect-error: a misspelt field of an answer
  match.finshed_at;
  // @ts-expect-error: and of a row of a list
  listed.seats[0].player.nmae;
  // @ts-expect-error: and of an event
  view.events[0].saet;
  // @ts-expect-error: a type of event that there is not
  view.events.some((event) => event.type === "thrown");
  // @ts-expect-error: the other game's state
  threes.match.state.drinks[0];
  // @ts-expect-error: a route that there is not
  await get(`/matches/${id}/advise`);
  // @ts-expect-error: a method that the route does not have
  await request("DELETE", `/matches/${id}`);
  // @ts-expect-error: a misspelt field of a body
  await post("/players", { nmae: "Ada" });
  // @ts-expect-error: a field of another move's body
  await view.move("roll", { positions: [0] });
}
