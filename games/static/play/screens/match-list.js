// Matches as a list of links, each saying where it stands.

import { GAMES } from "../table/games.js";
import { heldSeats } from "../table/held.js";
import { whyItDoesNotCount } from "../table/layout.js";
import { classes, h } from "../ui/dom.js";
import { namesOf, theyDo } from "../ui/names.js";
import { count, dateOf } from "../ui/words.js";

const isInvitation = (match) =>
  match.status === "waiting" &&
  heldSeats(match).some((seat) => match.seats[seat].status === "invited");

const isOurTurn = (match) => match.awaiting.some(({ seat }) => heldSeats(match).includes(seat));

export const needsUs = (match) => isInvitation(match) || isOurTurn(match);

export const matchList = (matches) =>
  h("ul", { class: "list" }, matches.filter((match) => match.game in GAMES).map(matchItem));

function matchItem(match) {
  const seated = match.seats.filter((seat) => seat.player).map(({ seat }) => seat);
  return h(
    "li",
    { key: match.id },
    h(
      "a",
      { href: `#/match/${match.id}` },
      h(
        "span",
        { class: "what" },
        h("strong", {}, namesOf(match, seated) || "Nobody yet"),
        h(
          "small",
          {},
          `${GAMES[match.game].name} · ${dateOf(match.played_at ?? match.created_at)}`,
        ),
        whyItDoesNotCount(match) && h("small", {}, whyItDoesNotCount(match)),
      ),
      h("span", { class: classes("tag", { bright: needsUs(match) }) }, standingOf(match)),
    ),
  );
}

function standingOf(match) {
  const seatsWith = (test) => match.seats.filter(test).map(({ seat }) => seat);
  const [winners, open] = [seatsWith((s) => s.place === 1), seatsWith((s) => s.status === "open")];
  if (match.voided) return "Voided";
  if (isInvitation(match)) return "Invited";
  if (isOurTurn(match)) return "Your turn";
  if (match.status === "waiting") return open.length ? count(open.length, "open seat") : "Waiting";
  if (winners.length) return theyDo(match, winners, "win");
  return { playing: "Playing", finished: "Finished", abandoned: "Abandoned" }[match.status];
}
