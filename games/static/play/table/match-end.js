// After a match: its replay, a rematch, the night's next table, or taking back the last move.

import { Recovery } from "../account/recovery.js";
import { post } from "../api/client.js";
import { isOver, mayYetReopen } from "../api/feed.js";
import { session } from "../api/session.js";
import { listenAsPlayer } from "../api/stream.js";
import { NightFeed } from "../night/feed.js";
import { nightCard } from "../night/tables.js";
import { go } from "../router.js";
import { button, confirmed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { lastMove } from "./events.js";
import { footerLinks, mainButton } from "./moves.js";
import { isHost, mayUndoNow } from "./permissions.js";

const REOPEN = "Take back the move that ended the match, and play on?";

export class MatchEnd {
  #begun = false;
  /** @type {string} The id of the rematch that we are invited to. */
  #offered = null;

  /** @param {() => void} redraw @param {AbortSignal} signal */
  constructor(redraw, signal) {
    this.redraw = redraw;
    this.signal = signal;
    this.recovery = new Recovery(redraw);
    this.nights = new NightFeed(redraw);
  }

  /** @param {Match} match @param {LeagueSummary} league */
  async begin(match, league) {
    if (this.#begun || !session.player) return;
    this.#begun = true;
    if (!match.table) this.#awaitRematch(match.id);
    await this.recovery.load();
    if (match.table && league) {
      await this.nights.load([league], match.tournament).catch(() => {});
      this.nights.follow(this.signal);
    }
    this.redraw();
  }

  /** @param {string} id */
  #awaitRematch(id) {
    /** @param {string} rematch */
    const offer = (rematch) => {
      this.#offered = rematch;
      this.redraw();
    };
    /** @type {StreamHandlers} */
    const handlers = {
      invitation: (match) => {
        if (match.rematch_of !== id) return;
        announce("You are invited to a rematch.");
        offer(match.id);
      },
      ended: (match) => match.id === this.#offered && offer(null),
      // A stream opens with the invitations that still stand.
      connected: (connected) => connected && offer(null),
    };
    listenAsPlayer(handlers, this.signal);
  }

  /** @param {View} view */
  controls(view) {
    const { match, held, events } = view;
    const wasPlayed = events.some((event) => event.type === "rolled");
    const label = match.game === "threes" ? "Replay and review" : "Replay";
    const again = async () => go(`match/${(await rematchOf(match)).id}`);
    return {
      nodes: [
        wasPlayed && h("a", { class: "button", href: `#/replay/${match.id}` }, label),
        !match.table &&
          (held.length > 0 || isHost(match)) &&
          mainButton(this.#offered ? "Accept the rematch" : "Rematch", again, {
            key: "rematch",
            "data-means": "rematch",
            "data-next": false,
          }),
        this.nights.all.map((night) => nightCard(night, "Back to the night")),
      ],
      extras: this.#undoButton(view),
    };
  }

  /** @param {View} view */
  #undoButton(view) {
    const { match, events, move } = view;
    const endedByAMove = lastMove(events)?.at === events.at(-1).at;
    const isSettled = match.voided || this.#offered || !mayYetReopen(match);
    if (isSettled || !endedByAMove || !mayUndoNow(view)) return null;
    const reopen = confirmed(REOPEN, () => move("undo", { reopen: true }));
    return button("Undo the last move", reopen, { key: "reopen" });
  }

  /** @param {View} view */
  below({ match, held }) {
    return [
      held.length > 0 && match.status === "finished" && this.recovery.offer(),
      footerLinks(match, !this.nights.all.length),
    ];
  }
}

/**
 * A match has one rematch. If that is over too, it is that one's rematch that is wanted.
 * @param {Match} match
 */
async function rematchOf(match) {
  do match = await post(`/matches/${match.id}/rematch`);
  while (isOver(match));
  return match;
}
