// The table, live or replayed: the seats, the clock, the felt with the controls under it, and the log.

import { serverNow } from "../api/client.js";
import { isOver } from "../api/feed.js";
import { classes, h, spoken } from "../ui/dom.js";
import { clockFace, nameOf, namesOf, ordinal } from "../ui/words.js";
import { isNews, lastThrow, storyLines, storyOf } from "./events.js";

const LOG_LINES = 60;

/** @param {View} view @param {...Content} more */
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

/**
 * For a league's match.
 * @param {Match} match
 */
export function whyItDoesNotCount({ league, voided, replaced_by, unranked_reason }) {
  if (voided) return `Does not count. It was ${replaced_by ? "amended" : "voided"}.`;
  return league && unranked_reason && `Does not count. ${unranked_reason}`;
}

/** @param {Match} match */
const tagsOf = (match) =>
  [
    match.voided ? "Voided" : match.ranked && "Ranked",
    match.dice.source === "real" && "Real dice",
    match.dice.source === "seeded" && "Seeded",
  ].filter(Boolean);

/**
 * `keys` has actions by key. They work while the focus is on the felt or the controls.
 * @param {View} view @param {Controls} controls @param {...Content} below
 */
export function table(view, { prompt, warning, nodes, extras, ours, keys = {} }, ...below) {
  const { match, game, events, move } = view;
  const moment = move && String(lastThrow(events)?.number);
  /** @param {KeyboardEvent} event */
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

/**
 * The other phones would see the table change, and not know why.
 * @param {MatchEvent} event
 */
const isUndoing = ({ type }) => type === "undone";

/**
 * A match that was never played here, such as a result from paper, has no `state`.
 * @param {View} view
 */
const placesOnly = (view) =>
  h(
    "ol",
    { class: "seats rows" },
    view.match.seats.map((seat) => seatItem(view, seat)),
  );

/**
 * With the drinks of the last throw, or the leave that ended the match.
 * @param {View} view
 */
function result({ events }) {
  const before = events.filter(
    (event) => event.at === events.at(-1).at && (isNews(event) || event.type === "drank"),
  );
  return [
    h("p", { class: "result" }, storyOf(events.slice(-1))),
    h("ul", { class: "felt-news" }, storyLines(before)),
  ];
}

/** @param {View} view */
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

/**
 * What every seat shows, in either game.
 * @param {View} view @param {Seat} seat @param {...Content} figures
 */
export function seatItem(view, { seat, status, place }, ...figures) {
  const { match, held, past, recap } = view;
  const awaited = past ? recap.seat === seat : match.awaiting.some((each) => each.seat === seat);
  const gone = status !== "in" && place !== 1;
  const isYou = held.length === 1 && held[0] === seat;
  const note = status === "in" ? isYou && "you" : status !== "open" && status;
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

export const WARNING_SECONDS = 10;

/**
 * Never more than the whole clock, though this device's time may be a second or two out.
 * @param {Match} match
 */
export const secondsLeft = (match) =>
  Math.min(
    Math.max(0, Math.ceil((Date.parse(match.deadline) - serverNow()) / 1000)),
    match.rules.move_seconds,
  );

const MISSES_TO_LEAVE = 3;

/**
 * For our seats that the clock will take out of the match if it moves for them once more.
 * @param {View} view
 */
export function lastWarning({ match, held }) {
  const atRisk = held.filter((seat) => {
    const { status, misses } = match.seats[seat];
    return status === "in" && misses === MISSES_TO_LEAVE - 1;
  });
  if (!atRisk.length || match.status !== "playing") return null;
  const who = held.length === 1 ? "you" : namesOf(match, atRisk);
  return `Time has run out twice in a row. Once more, and ${who} will be out of the match.`;
}

/**
 * The countdown to a match's `deadline`. The server acts on it; we only show it.
 * @param {Match} match
 */
function countdown(match) {
  if (!match.deadline) return null;
  const left = secondsLeft(match);
  const style = classes("clock", { urgent: left <= WARNING_SECONDS });
  return h("p", { class: style, role: "timer", "aria-label": "Time left" }, clockFace(left));
}
