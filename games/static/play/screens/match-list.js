// Matches as a list of links, each saying where it stands.

import { GAMES } from "../table/games.js";
import { heldSeats } from "../table/held.js";
import { whyItDoesNotCount } from "../table/layout.js";
import { classes, h } from "../ui/dom.js";
import { nameOf, namesOf } from "../ui/names.js";
import { count, dateOf, listOf } from "../ui/words.js";

const isInvitation = (match) =>
  match.status === "waiting" &&
  heldSeats(match).some((seat) => match.seats[seat].status === "invited");

const isOurTurn = (match) => match.awaiting.some(({ seat }) => heldSeats(match).includes(seat));

export const needsUs = (match) => isInvitation(match) || isOurTurn(match);

export const matchList = (matches) =>
  h("ul", { class: "list" }, matches.filter((match) => match.game in GAMES).map(matchItem));

const MOST_NAMED = 5;

const seatsWith = ({ seats }, test) => seats.filter(test).map(({ seat }) => seat);

function whoPlays(match) {
  const names = seatsWith(match, (seat) => seat.player).map((seat) => nameOf(match, seat));
  if (names.length > MOST_NAMED) names.push(`${names.splice(MOST_NAMED - 1).length} others`);
  return listOf(names) || "Nobody yet";
}

function matchItem(match) {
  const winners = match.voided ? [] : seatsWith(match, (seat) => seat.place === 1);
  return h(
    "li",
    { key: match.id },
    h(
      "a",
      { href: `#/match/${match.id}` },
      h(
        "span",
        { class: "what" },
        h("strong", {}, whoPlays(match)),
        winners.length > 0 && h("span", {}, `${namesOf(match, winners)} won.`),
        h(
          "small",
          {},
          `${GAMES[match.game].name} · ${dateOf(match.played_at ?? match.created_at)}`,
        ),
        whyItDoesNotCount(match) && h("small", {}, whyItDoesNotCount(match)),
      ),
      !winners.length &&
        h("span", { class: classes("tag", { bright: needsUs(match) }) }, statusOf(match)),
    ),
  );
}

function statusOf(match) {
  const open = seatsWith(match, (seat) => seat.status === "open");
  if (match.voided) return "Voided";
  if (isInvitation(match)) return "Invited";
  if (isOurTurn(match)) return "Your turn";
  if (match.status === "waiting") return open.length ? count(open.length, "open seat") : "Waiting";
  return { playing: "Playing", finished: "Finished", abandoned: "Abandoned" }[match.status];
}
