// What every seat shows, in either game.

import { classes, h, spoken } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { ordinal } from "../ui/words.js";

export function seatItem(view, { seat, status, place }, ...figures) {
  const { match, held, past, recap } = view;
  const awaited = past ? recap.seat === seat : match.awaiting.some((each) => each.seat === seat);
  const gone = status !== "in" && place !== 1;
  const note = status === "in" ? held.length === 1 && held[0] === seat && "you" : status;
  return h(
    "li",
    { class: classes("seat", { awaited, gone, winner: place === 1 }), key: seat },
    h(
      "span",
      { class: "who" },
      place && h("span", { class: "place" }, ordinal(place)),
      h("bdi", { class: "name" }, nameOf(match, seat)),
      note && h("small", {}, note),
      awaited && spoken(", to move"),
    ),
    figures,
  );
}
