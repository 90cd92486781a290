// Each seat's dice and total in this round, and its score in the match.

import { seatItem } from "../table/seat.js";
import { diceRow } from "../ui/dice.js";
import { classes, h, spoken } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { count } from "../ui/words.js";

const MOST_TOKENS = 5;

export function seats(view) {
  const { state, rules } = view.match;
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

/** How the last round came out; or, during a roll-off, the tie that it is to settle. */
function lastRound({ match, events, recap: { tie } }) {
  const { last_round: last, round, roll_off } = match.state;
  const told = (totals) =>
    totals
      .flatMap((total, seat) => (total === null ? [] : `${nameOf(match, seat)} ${total}`))
      .join(", ");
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
