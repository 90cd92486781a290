// One match and its log, kept up to date from its stream and from the answers to our own moves.

import { get, PAGE_SIZE, serverNow } from "./client.js";
import { session } from "./session.js";
import { listen } from "./stream.js";

const REOPENING_MS = 10 * 60_000;

/** @param {Match} match */
export const isOver = (match) => match.finished_at !== null;

/**
 * With real dice, the move that ended a match can be taken back for ten minutes.
 * @param {Match} match
 */
export const mayYetReopen = (match) =>
  match.dice.source === "real" &&
  match.status === "finished" &&
  serverNow() < Date.parse(match.finished_at) + REOPENING_MS;

/**
 * A match's events so far, each with the narrator's `text`.
 * @param {Match} match
 */
export async function narratedLog({ id, version }) {
  const starts = Array.from({ length: Math.ceil(version / PAGE_SIZE) }, (_, at) => at * PAGE_SIZE);
  const pages = await Promise.all(
    starts.map((after) => get(`/matches/${id}/events?after=${after}&limit=${PAGE_SIZE}`)),
  );
  return pages.flatMap(({ results }) => results).filter(({ number }) => number <= version);
}

export class Feed {
  connected = true;
  /** @type {Match} */
  match;
  /** @type {MatchEvent[]} */
  events = [];
  /** @type {(fresh: MatchEvent[]) => void} Called with the new events, which may be none. */
  onchange = () => {};
  /** @type {Map<number, MatchEvent>} */
  #byNumber = new Map();
  #ended = new AbortController();

  /** @param {string} id */
  static async open(id) {
    const feed = new Feed();
    await feed.load(id);
    return feed;
  }

  /** @param {string} id */
  async load(id) {
    const match = await get(`/matches/${id}`);
    this.accept({ ...match, events: await narratedLog(match) });
  }

  /**
   * A move's events come twice, in its answer and on the stream, and either may be first.
   * @param {Match & {events: MatchEvent[]}} match
   */
  accept({ events, ...match }) {
    const fresh = events.filter((event) => !this.#byNumber.has(event.number));
    for (const event of fresh) this.#byNumber.set(event.number, event);
    this.events = [...this.#byNumber.values()].sort((a, b) => a.number - b.number);
    if (!this.match || match.version >= this.match.version) this.match = match;
    this.#hangUpIfDone();
    this.onchange(fresh);
  }

  /** Only on the server's word: a phone may have slept through the reopening of its match. */
  #hangUpIfDone() {
    const { match, events } = this;
    if (!isOver(match) || events.length < match.version || mayYetReopen(match)) return;
    this.#ended.abort();
    this.connected = true;
  }

  /** @param {AbortSignal} signal */
  follow(signal) {
    if (signal.aborted) return;
    const { id, league } = this.match;
    /** @type {MatchEvent[]} */
    const batch = [];
    let heard = this.match.version;

    signal.addEventListener("abort", () => this.#ended.abort());
    const stream = /** @type {const} */ ({
      path: `/matches/${id}`,
      open: !(league && session.player),
      query: () => ({ after: heard, narrate: true, stay: true }),
    });
    /** @type {StreamHandlers} */
    const handlers = {
      event: (event) => batch.push(event),
      match: (match) => {
        heard = match.version;
        this.accept({ ...match, events: batch.splice(0) });
      },
      connected: (connected) => {
        batch.length = 0;
        this.connected = connected;
        this.onchange([]);
      },
    };
    listen(stream, handlers, this.#ended.signal);
  }
}
