// A match that is waiting for its seats to be taken.

import { furtherLinks } from "../table/actions.js";
import { guestForm, invitation, wayIn } from "../table/arrivals.js";
import { isHost } from "../table/held.js";
import { mayEnd, ownSeat } from "../table/powers.js";
import { mainButton } from "../table/turn.js";
import { aside, button, card, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated, nameOf } from "../ui/names.js";
import { duration } from "../ui/words.js";

export function lobby(view) {
  const { match, held, code, move } = view;
  // At a tournament's table, an open seat is that of someone who is absent.
  const hasOpenSeat = !match.table && match.seats.some((seat) => seat.status === "open");
  const isInvited = held.some((seat) => match.seats[seat].status === "invited");
  const belongs = held.length > 0 || isHost(match);
  const maySeat = hasOpenSeat && belongs && (code || match.listed);
  return h(
    "div",
    { class: "column" },
    h("p", { class: "terms" }, terms(view)),
    isInvited &&
      card(
        "You are invited",
        mainButton("Accept", () => move("join")),
      ),
    hasOpenSeat &&
      (belongs
        ? card("Waiting for players", invitation(view))
        : wayIn(view, "There is an open seat")),
    card(
      "Seats",
      !hasOpenSeat && aside(match.prompt),
      h(
        "ol",
        { class: "roster" },
        match.seats.map((seat) => seatRow(view, seat)),
      ),
      maySeat &&
        !ownSeat(match) &&
        button("Take a seat", () => move("join", { code: code ?? undefined })),
      maySeat && guestForm(view),
    ),
    hostButtons(view),
    furtherLinks(match),
  );
}

function terms({ match: { rules, dice }, game, variantName }) {
  const timed = rules.move_seconds && dice.source !== "real";
  const clock = timed ? `${duration(rules.move_seconds)} a move` : "no clock";
  return `${isolated(variantName)} · ${game.lengthInWords(rules)} · ${clock}`;
}

function seatRow({ match, held, move }, { seat, status, player }) {
  const name = nameOf(match, seat);
  const [verb, action] = held.includes(seat)
    ? [status === "invited" ? "Decline" : "Stand up", "leave"]
    : ["Free seat", isHost(match) && player && "free"];
  return h(
    "li",
    { key: seat, "data-status": status },
    h(
      "span",
      { class: "sitter" },
      h("bdi", { class: "name" }, name),
      status === "invited" && h("span", { class: "tag" }, "Invited"),
    ),
    action &&
      !match.table &&
      button(verb, () => move(action, { seat }), {
        class: "quiet",
        "aria-label": `${verb}: ${name}`,
      }),
  );
}

function hostButtons(view) {
  const { match, move } = view;
  const taken = match.seats.filter((seat) => seat.status === "in").length;
  const mayStart = isHost(match) && !match.table && taken > 1;
  return (
    mayEnd(view) &&
    h(
      "div",
      { class: "row" },
      button(
        "Call it off",
        confirmed("Call this match off?", () => move("finish")),
      ),
      mayStart && button(`Start with ${taken}`, () => move("start"), { class: "primary" }),
    )
  );
}
