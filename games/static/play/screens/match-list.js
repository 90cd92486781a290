// Matches as a list of links, each saying where it stands.

import { whyItDoesNotCount } from "../table/layout.js";
import { GAMES } from "../table/view.js";
import { h } from "../ui/dom.js";
import { count, dateOf, listOf, nameOf, namesOf } from "../ui/words.js";

/** @param {Match[]} matches */
export const matchList = (matches) =>
  h("ul", { class: "list" }, matches.filter((match) => match.game in GAMES).map(matchItem));

const MOST_NAMED = 5;

/** @param {Match} match @param {(seat: Seat) => unknown} test */
const seatsWith = ({ seats }, test) => seats.filter(test).map(({ seat }) => seat);

/** @param {Match} match */
function whoPlays(match) {
  const names = seatsWith(match, (seat) => seat.player).map((seat) => nameOf(match, seat));
  if (names.length > MOST_NAMED) names.push(`${names.splice(MOST_NAMED - 1).length} others`);
  return listOf(names) || "Nobody yet";
}

/** @param {Match} match */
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
      !winners.length && h("span", { class: "tag" }, statusOf(match)),
    ),
  );
}

/** @param {Match} match */
function statusOf(match) {
  const open = seatsWith(match, (seat) => seat.status === "open");
  if (match.voided) return "Voided";
  if (match.status === "waiting") return open.length ? count(open.length, "open seat") : "Waiting";
  return { playing: "Playing", finished: "Finished", abandoned: "Abandoned" }[match.status];
}
