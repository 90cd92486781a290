// Tournaments, kept up to date from their leagues' streams.

import { get, getAll } from "../api/client.js";
import { session } from "../api/session.js";
import { listen } from "../api/stream.js";
import { labelsOf } from "../ui/names.js";

/** Over HTTP/1.1 a browser has six connections to a server, and each stream keeps one. */
const MOST_STREAMS = 2;
/** Every phone in the room hears each change, so a run of changes is read only this often. */
const BETWEEN_LOOKS_MS = 1000;
const RETRY_MS = 5000;

/** A night is a `tournament` with its `league`, its started `rounds`, and `names` by player's id. */
async function nightOf(league, tournament, reload) {
  const rounds = tournament.started_at ? await getAll(`/tournaments/${tournament.id}/rounds`) : [];
  const started = rounds.filter((round) => round.status !== "draft");
  return { league, tournament, rounds: started, names: labelsOf(tournament.entrants), reload };
}

export class Nights {
  all = [];
  connected = true;
  #leagues = [];
  #only;
  #reading = null;
  #stale = false;

  /** `more(tournament)` may fetch more for its night to hold. */
  constructor(redraw, more = () => ({})) {
    Object.assign(this, { redraw, more });
  }

  /** Those of these leagues that are not over; or `only` the one with that id, however it stands. */
  async load(leagues, only) {
    [this.#leagues, this.#only] = [leagues, only];
    await this.#read();
  }

  async #read() {
    const inLeague = async (league) => {
      const tournaments = this.#only
        ? [await get(`/tournaments/${this.#only}`)]
        : await getAll(`/leagues/${league.slug}/tournaments?status=open&status=running`);
      const whole = async (tournament) => {
        const parts = [nightOf(league, tournament, this.reload), this.more(tournament)];
        return Object.assign(...(await Promise.all(parts)));
      };
      return Promise.all(tournaments.sort(soonestFirst).map(whole));
    };
    this.all = (await Promise.all(this.#leagues.map(inLeague))).flat();
  }

  /** One reading at a time, and one more if anything changed meanwhile. */
  reload = () => {
    this.#stale = true;
    const catchUp = async () => {
      while (this.#stale) {
        this.#stale = false;
        await this.#read();
        this.redraw();
      }
    };
    return (this.#reading ??= catchUp().finally(() => (this.#reading = null)));
  };

  follow(signal) {
    let wanted = false;
    let looking = false;
    const look = async () => {
      wanted = true;
      if (looking) return;
      looking = true;
      while (wanted && !signal.aborted) {
        wanted = false;
        const failed = await this.reload().then(
          () => false,
          () => true,
        );
        wanted ||= failed;
        await new Promise((resume) => setTimeout(resume, failed ? RETRY_MS : BETWEEN_LOOKS_MS));
      }
      looking = false;
    };
    const handlers = {
      change: ({ type, tournament }) => (tournament || type === "members") && look(),
      connected: (connected) => {
        this.connected = connected;
        if (connected) look();
        else this.redraw();
      },
    };
    const hasNight = (league) => this.all.some((night) => night.league === league);
    const busiestFirst = this.#leagues.toSorted((a, b) => hasNight(b) - hasNight(a));
    for (const { slug } of busiestFirst.slice(0, MOST_STREAMS)) {
      listen({ path: `/leagues/${slug}`, open: !session.player }, handlers, signal);
    }
  }
}

const whenOf = (tournament) =>
  tournament.status === "running" ? "" : (tournament.starts_at ?? tournament.created_at);
const soonestFirst = (a, b) => whenOf(a).localeCompare(whenOf(b));
