// The table, live or replayed: the scores, the felt with the controls under it, and the log.

import { isOver } from "../api/feed.js";
import { h } from "../ui/dom.js";
import { countdown } from "./clock.js";
import { lastThrow } from "./log.js";
import { seatItem } from "./seat.js";
import { isNews, storyLines, storyOf } from "./story.js";

const LOG_LINES = 60;

export const heading = ({ match, game }, ...more) =>
  h(
    "header",
    { class: "table-head" },
    h("h1", {}, game.name),
    match.state && h("p", { class: "stage" }, game.stage(match)),
    h(
      "p",
      { class: "tags" },
      tagsOf(match).map((tag) => h("span", { class: "tag" }, tag)),
    ),
    more,
    whyItDoesNotCount(match) && h("p", { class: "aside uncounted" }, whyItDoesNotCount(match)),
  );

export const offline = () => h("p", { class: "offline", role: "status" }, "Reconnecting…");

/** For a league's match. */
export function whyItDoesNotCount({ league, voided, replaced_by, unranked_reason }) {
  if (voided) return `Does not count. It was ${replaced_by ? "amended" : "voided"}.`;
  return league && unranked_reason && `Does not count. ${unranked_reason}`;
}

const tagsOf = (match) =>
  [
    match.voided ? "Voided" : match.ranked && "Ranked",
    match.dice.source === "real" && "Real dice",
    match.dice.source === "seeded" && "Seeded",
  ].filter(Boolean);

/** `keys` has actions by key. They work while the focus is on the felt or the controls. */
export function table(view, { prompt, warning, nodes, extras, ours, keys = {} }, ...below) {
  const { match, game, events, move } = view;
  const moment = move && String(lastThrow(events)?.number);
  const onkeydown = (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (!plain || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  };
  return h(
    "div",
    { class: "table", "data-version": match.version },
    h(
      "section",
      { class: "scores", "aria-label": "Scores" },
      match.state ? game.seats(view) : placesOnly(view),
    ),
    h(
      "section",
      { class: "play", "aria-label": "Table", onkeydown },
      h(
        "div",
        {
          class: "turn",
          "data-reveal": (ours || (move && isOver(match))) && `${moment} ${prompt}`,
        },
        view.offline && offline(),
        warning && h("p", { class: "warning" }, warning),
        countdown(match),
        h(
          "div",
          { class: "felt" },
          isOver(match) ? result(view) : [h("p", { class: "prompt" }, prompt), game.felt(view)],
          h("ul", { class: "felt-news" }, storyLines(view.log.slice(-1).filter(isUndoing))),
        ),
        h("div", { class: "controls", "data-moment": moment }, nodes),
      ),
      extras,
    ),
    h("div", { class: "below" }, below),
    log(view),
  );
}

/** The other phones would see the table change, and not know why. */
const isUndoing = ({ type }) => type === "undone";

/** A match that was never played here, such as a result from paper, has no `state`. */
const placesOnly = (view) =>
  h(
    "ol",
    { class: "seats rows" },
    view.match.seats.map((seat) => seatItem(view, seat)),
  );

/** With the drinks of the last throw, or the leave that ended the match. */
function result({ events }) {
  const before = events.filter(
    (event) => event.at === events.at(-1).at && (isNews(event) || event.type === "drank"),
  );
  return [
    h("p", { class: "result" }, storyOf(events.slice(-1))),
    h("ul", { class: "felt-news" }, storyLines(before)),
  ];
}

function log({ log }) {
  // Seats can be numbered afresh at the start, so the events before it would name the wrong people.
  const start = log.findIndex((event) => event.type === "started");
  const latest = log.slice(Math.max(0, start)).slice(-LOG_LINES).reverse();
  return h(
    "section",
    { class: "log" },
    h("h2", {}, "What happened"),
    h("ol", { tabindex: 0, "aria-label": "Latest first" }, storyLines(latest)),
  );
}
