// A match, from its lobby to its result. Anyone with the link can watch.

import { get, orNull, post, unlessMissing } from "../api/client.js";
import { Feed, isOver, mayYetReopen } from "../api/feed.js";
import { lastThrow, steps, storyOf } from "../table/events.js";
import { noteCommitment } from "../table/fairness.js";
import {
  heading,
  lastWarning,
  offline,
  secondsLeft,
  table,
  WARNING_SECONDS,
} from "../table/layout.js";
import { MatchEnd } from "../table/match-end.js";
import {
  footerLinks,
  leaveControls,
  mainButton,
  turnControls,
  turnOf,
  undoButton,
} from "../table/moves.js";
import { heldSeats, isHost, loadGuests, seatsIn, tookPart } from "../table/permissions.js";
import { viewAt, viewOf } from "../table/view.js";
import { announce, dismissOnceRead, explain, notify } from "../ui/notices.js";
import { lateInvitation, lateJoinOffer, lobby, missingMatchScreen } from "./lobby.js";

/** These depend on what the player saw, so they are refused if the match has moved on. */
const PINNED_MOVES = ["keep", "undo"];
const TOO_LATE = "Time ran out before your tap, so the clock moved for you.";
/** After these, the seats that are ours or the join code may be different. */
const SEATING_EVENTS = ["joined", "arrived", "started", "left"];

/** @param {Stage} stage */
export async function matchScreen(stage) {
  const { id, query, show, signal } = stage;
  const feed = await unlessMissing(Feed.open(id));
  if (!feed) return missingMatchScreen(stage);
  let code = query.get("code");
  const [league, sheet, before] = await Promise.all([
    feed.match.league && orNull(get(`/leagues/${feed.match.league}`)),
    feed.match.status === "waiting" && get(`/matches/${id}/rules`),
    matchBefore(feed.match),
    learnSeating(),
  ]);
  if (signal.aborted) return;
  if (league?.public === false && !query.has("league")) {
    // Whoever is sent this address may have yet to join the league, and must know its name.
    query.set("league", league.slug);
    history.replaceState(null, "", `#/match/${id}?${query}`);
  }
  noteCommitment(feed.match);

  const [pacer, ending] = [new Pacer(redraw), new MatchEnd(redraw, signal, before)];
  /** @type {Draft} */
  let draft = {};

  async function learnSeating() {
    await loadGuests(feed.match);
    const { match } = feed;
    const isIn = seatsIn({ match, held: heldSeats(match) }).length > 0;
    const mayRead =
      match.status === "waiting"
        ? isHost(match) && !match.table
        : match.status === "playing" && match.late_arrivals && (isHost(match) || isIn);
    if (mayRead) code = (await get(`/matches/${id}/code`).catch(() => ({ code }))).code;
  }

  /** @param {MoveName} name @param {RequestBody<"POST", `/matches/{id}/${MoveName}`>} [body] */
  async function move(name, body) {
    const { version, awaiting, deadline } = feed.match;
    // The clock, or the player's other device, may just have made this very move.
    const mayBeMade = deadline || (body && "salt" in body);
    const isAwaited = awaiting.some(({ actions }) => actions.some((action) => action === name));
    const isPinned = PINNED_MOVES.includes(name) || (isAwaited && mayBeMade);
    const pin = isPinned ? { "If-Match": `"${version}"` } : {};
    try {
      feed.accept({ events: [], ...(await post(`/matches/${id}/${name}`, body, pin)) });
    } catch (problem) {
      if (problem.status === 412) await catchUp(problem, version);
      throw problem;
    }
  }

  /**
   * The stream is behind, or the player would not have made a move that came too late.
   * @param {Error} problem @param {number} version
   */
  async function catchUp(problem, version) {
    await orNull(feed.load(id));
    const held = heldSeats(feed.match);
    const missed = feed.events.filter(
      ({ number, seat }) => number > version && held.includes(seat),
    );
    if (missed.some(({ type }) => type === "timed_out")) problem.message = TOO_LATE;
  }

  /** The draft holds a half-made choice, and lasts for as long as the same move is awaited. */
  function liveView() {
    const view = viewOf(feed.match, feed.events);
    const awaited = feed.match.awaiting.map(({ seat, actions, dice }) => [seat, actions, dice]);
    const moment = JSON.stringify([awaited, lastThrow(view.events)?.number]);
    if (draft.moment !== moment) draft = { moment };
    const known = { league, code, variantName: sheet.name, offline: !feed.connected };
    return { ...view, ...known, held: heldSeats(feed.match), draft, move, redraw };
  }

  function redraw() {
    const view = liveView();
    const { match, game } = view;
    /** @param {string} title @param {View} shown @param {...Content} body */
    const draw = (title, shown, ...body) => show(title, heading(shown), body);

    if (match.status === "waiting") {
      return show("Lobby", heading(view, view.offline && offline()), lobby(view, before));
    }
    if (pacer.showing) {
      const past = { ...viewAt(match, feed.events, pacer.showing), held: view.held };
      const prompt =
        past.recap.seat === null ? game.stage(past.match) : turnOf(past, past.recap.seat);
      const nodes = mainButton(
        "Skip ahead",
        () => {
          pacer.skip();
          redraw();
        },
        { class: "main" },
      );
      return draw(game.name, past, table(past, { prompt, nodes }, footerLinks(match)));
    }
    if (isOver(match)) {
      return draw(game.name, view, table(view, ending.controls(view), ending.below(view)));
    }
    const turn = turnControls(view);
    const below = [lateInvitation(view), leaveControls(view), footerLinks(match)];
    const extras = [game.extras(view), undoButton(view)];
    const controls = { ...turn, warning: lastWarning(view), extras };
    const title = turn.ours ? `● ${turn.prompt}` : game.name;
    draw(title, view, lateJoinOffer(view), table(view, controls, below));
  }

  feed.onchange = (events) => {
    pacer.add(events, feed.match);
    redraw();
    if (!events.length) return;
    dismissOnceRead();
    const view = liveView();
    const prompt = feed.match.status === "playing" ? turnControls(view).prompt : "";
    announce([storyOf(events), lastWarning(view), prompt].filter(Boolean).join(" "));
    if (isOver(feed.match)) ending.begin(feed.match, league);
    if (events.some((event) => SEATING_EVENTS.includes(event.type))) {
      learnSeating().then(redraw, (error) => notify(explain(error)));
    }
  };

  let couldReopen = false;
  const ticker = setInterval(() => {
    if (couldReopen && !mayYetReopen(feed.match)) redraw();
    couldReopen = mayYetReopen(feed.match);
    if (!feed.match.deadline) return;
    redraw();
    const warn = secondsLeft(feed.match) === WARNING_SECONDS && turnControls(liveView()).ours;
    if (warn) announce(`${WARNING_SECONDS} seconds left.`);
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(ticker));

  redraw();
  feed.follow(signal);
  if (isOver(feed.match)) ending.begin(feed.match, league);
}

/**
 * For a rematch that has not begun: the match that it follows, if we played in that.
 * @param {Match} match
 */
async function matchBefore({ rematch_of, started_at }) {
  const before = rematch_of && !started_at && (await orNull(get(`/matches/${rematch_of}`)));
  if (!before) return null;
  await loadGuests(before);
  return tookPart(before) ? before : null;
}

const THROW_MS = 900;
const STEP_MS = 550;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Bots have moved by the time our own move is answered. This lets us watch them do it. */
class Pacer {
  /** @type {MatchEvent[][]} */
  #queue = [];
  #timer = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** The number of the event to show the table at, or undefined to show the present. */
  get showing() {
    return this.#queue[0]?.at(-1).number;
  }

  /** @param {MatchEvent[]} events @param {Match} match */
  add(events, match) {
    if (!events.length) return;
    const hasBot = events.some((event) => event.type === "rolled" && match.seats[event.seat].bot);
    // Never while a clock is running: the time would be the player's.
    if (!hasBot || match.deadline || still.matches) return this.skip();
    const idle = !this.#queue.length;
    this.#queue.push(...steps(events));
    if (idle) this.#hold();
  }

  skip() {
    clearTimeout(this.#timer);
    this.#queue = [];
  }

  #hold() {
    const next = () => {
      this.#queue.shift();
      if (this.#queue.length) this.#hold();
      this.redraw();
    };
    this.#timer = setTimeout(next, this.#queue[0][0].type === "rolled" ? THROW_MS : STEP_MS);
  }
}
