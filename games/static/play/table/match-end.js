// After a match: its replay, a rematch, the night's next table, or taking back the last move.

import { Recovery } from "../account/recovery.js";
import { get, orNull, post } from "../api/client.js";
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
import { heldSeats, mayUndoNow, tookPart } from "./permissions.js";

const REOPEN = "Take back the move that ended the match, and play on?";

export class MatchEnd {
  #begun = false;
  /** @type {Match} The latest rematch, if there is one. */
  #rematch = null;

  /**
   * If a rematch is called off before it begins, a new one is asked for of the match `before` it.
   * @param {() => void} redraw @param {AbortSignal} signal @param {Match} before
   */
  constructor(redraw, signal, before) {
    this.redraw = redraw;
    this.signal = signal;
    this.before = before;
    this.recovery = new Recovery(redraw);
    this.nights = new NightFeed(redraw);
  }

  /** @param {Match} match @param {LeagueSummary} league */
  async begin(match, league) {
    if (this.#begun || !session.player) return;
    this.#begun = true;
    if (!match.table) this.#followRematch(match);
    await this.recovery.load();
    if (match.table && league) {
      await this.nights.load([league], match.tournament).catch(() => {});
      this.nights.follow(this.signal);
    }
    this.redraw();
  }

  /** @param {Match} match */
  #toPlayAgain(match) {
    return (!match.started_at && this.before) || match;
  }

  /** @param {Match} match */
  #followRematch(match) {
    const { id } = this.#toPlayAgain(match);
    /** @param {Match} rematch */
    const note = (rematch) => {
      this.#rematch = rematch;
      this.redraw();
    };
    /** @type {StreamHandlers} */
    const handlers = {
      invitation: (rematch) => {
        if (rematch.rematch_of !== id) return;
        announce("You are invited to a rematch.");
        note(rematch);
      },
      ended: (rematch) => rematch.id === this.#rematch?.id && note(rematch),
      // A stream opens with the invitations that stand. Only Undo needs to know of other rematches.
      connected: async (connected) => {
        if (!connected) return;
        note(null);
        const found = mayYetReopen(match) && (await orNull(get(`/matches/${id}/rematch`)));
        if (found && !this.#rematch) note(found);
      },
    };
    listenAsPlayer(handlers, this.signal);
  }

  /** @param {View} view */
  controls(view) {
    const { match, events } = view;
    const wasPlayed = events.some((event) => event.type === "rolled");
    const label = match.game === "threes" ? "Replay and review" : "Replay";
    const played = this.#toPlayAgain(match);
    const again = async () => go(`match/${(await rematchOf(played)).id}`);
    return {
      nodes: [
        wasPlayed && h("a", { class: "button", href: `#/replay/${match.id}` }, label),
        !match.table &&
          tookPart(played) &&
          mainButton(rematchLabel(this.#rematch), again, {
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
    const isSettled = match.voided || blocksUndo(this.#rematch) || !mayYetReopen(match);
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

/** @param {Match} rematch */
const blocksUndo = (rematch) =>
  rematch && (!isOver(rematch) || rematch.seats.some(({ place }) => place));

/** @param {Match} rematch */
function rematchLabel(rematch) {
  if (!rematch || isOver(rematch)) return "Rematch";
  const isInvited = heldSeats(rematch).some((seat) => rematch.seats[seat].status === "invited");
  return isInvited ? "Accept the rematch" : "Go to the rematch";
}

/**
 * If we have played the match's rematch already, we want the rematch of that. If the match has been
 * reopened meanwhile, we want the match itself.
 * @param {Match} match
 */
async function rematchOf(match) {
  try {
    do match = await post(`/matches/${match.id}/rematch`);
    while (isOver(match));
  } catch (problem) {
    if (problem.code !== "not_over") throw problem;
  }
  return match;
}
