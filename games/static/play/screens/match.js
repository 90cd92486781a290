// A match, from its lobby to its result. Anyone with the link can watch.

import { get, post } from "../api/client.js";
import { Feed, isOver, mayYetReopen } from "../api/feed.js";
import { noteCommitment } from "../fairness/notebook.js";
import { furtherLinks, undoButton, waysOut } from "../table/actions.js";
import { lateInvitation, lateWayIn } from "../table/arrivals.js";
import { lastWarning, secondsLeft, WARNING_SECONDS } from "../table/clock.js";
import { Ending } from "../table/ending.js";
import { heldSeats, isHost, meetGuests } from "../table/held.js";
import { heading, offline, table } from "../table/layout.js";
import { lastThrow } from "../table/log.js";
import { Pacer } from "../table/pacing.js";
import { seatsIn } from "../table/powers.js";
import { storyOf } from "../table/story.js";
import { mainButton, turnControls, turnOf } from "../table/turn.js";
import { viewAt, viewOf } from "../table/view.js";
import { announce, dismissOnceRead, explain, notify } from "../ui/notices.js";
import { lobby } from "./lobby.js";

/** These depend on what the player saw, so they are refused if the match has moved on. */
const PINNED_MOVES = ["keep", "undo"];
/** After these, the seats that are ours or the join code may be different. */
const SEATING_EVENTS = ["joined", "arrived", "started", "left"];

export async function matchScreen({ id, query, show, signal }) {
  const feed = await Feed.open(id);
  let code = query.get("code");
  const [league, sheet] = await Promise.all([
    feed.match.league && get(`/leagues/${feed.match.league}`).catch(() => null),
    feed.match.status === "waiting" && get(`/matches/${id}/rules`),
    learnSeating(),
  ]);
  if (signal.aborted) return;
  noteCommitment(feed.match);

  const [pacer, ending] = [new Pacer(redraw), new Ending(redraw, signal)];
  let draft = {};

  async function learnSeating() {
    await meetGuests(feed.match);
    const { match } = feed;
    const isIn = seatsIn({ match, held: heldSeats(match) }).length > 0;
    const mayRead =
      match.status === "waiting"
        ? isHost(match) && !match.table
        : match.status === "playing" && match.late_arrivals && (isHost(match) || isIn);
    if (mayRead) code = (await get(`/matches/${id}/code`).catch(() => ({ code }))).code;
  }

  async function move(name, body) {
    const pin = PINNED_MOVES.includes(name) ? { "If-Match": `"${feed.match.version}"` } : {};
    feed.accept({ events: [], ...(await post(`/matches/${id}/${name}`, body, pin)) });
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
    const draw = (title, shown, ...body) => show(title, heading(shown), body);

    if (match.status === "waiting") {
      return show("Lobby", heading(view, view.offline && offline()), lobby(view));
    }
    if (pacer.showing) {
      const past = { ...viewAt(match, feed.events, pacer.showing), held: view.held };
      const prompt =
        past.recap.seat === null ? game.stage(past.match) : turnOf(past, past.recap.seat);
      const nodes = mainButton("Skip ahead", () => redraw(pacer.skip()), { class: "main" });
      return draw(game.name, past, table(past, { prompt, nodes }, furtherLinks(match)));
    }
    if (isOver(match)) {
      return draw(game.name, view, table(view, ending.controls(view), ending.below(view)));
    }
    const turn = turnControls(view);
    const below = [lateInvitation(view), waysOut(view), furtherLinks(match)];
    const extras = [game.extras(view), undoButton(view)];
    const controls = { ...turn, warning: lastWarning(view), extras };
    const title = turn.ours ? `● ${turn.prompt}` : game.name;
    draw(title, view, lateWayIn(view), table(view, controls, below));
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
