// Tournaments, kept up to date from their leagues' streams.

import { get, getAll, orNull } from "../api/client.js";
import { session } from "../api/session.js";
import { listen } from "../api/stream.js";
import { isMember } from "../leagues/membership.js";
import { labelsOf } from "../ui/words.js";

/** Over HTTP/1.1 a browser has six connections to a server, and each stream keeps one. */
const MOST_STREAMS = 2;
/** Every phone in the room hears each change, so a run of changes is read only this often. */
const BETWEEN_LOOKS_MS = 1000;
const RETRY_MS = 5000;
/** A report is no change of its league's, since outsiders hear of those. So it is asked for. */
const BETWEEN_REPORTS_MS = 5000;

/** @param {LeagueSummary} league */
const takesReports = (league) => isMember(league) && league.member_reports;

/** @param {LeagueSummary} league @param {Tournament} tournament @param {Night["reload"]} reload */
async function nightOf(league, tournament, reload) {
  const rounds = tournament.started_at ? await getAll(`/tournaments/${tournament.id}/rounds`) : [];
  const started = rounds.filter((round) => round.status !== "draft");
  return { league, tournament, rounds: started, names: labelsOf(tournament.entrants), reload };
}

export class NightFeed {
  /** @type {Night[]} */
  all = [];
  /** @type {MemberReport[]} */
  reports = [];
  connected = true;
  /** @type {LeagueSummary[]} */
  #leagues = [];
  #only = "";
  /** @type {Promise<void>} */
  #reading = null;
  #stale = false;

  /**
   * `more(tournament)` may fetch more for its night to hold.
   * @param {() => void} redraw
   * @param {(tournament: Tournament) => Partial<Night> | Promise<Partial<Night>>} more
   */
  constructor(redraw, more = () => ({})) {
    this.redraw = redraw;
    this.more = more;
  }

  /**
   * Those of these leagues that are not over; or `only` the one with that id, however it stands.
   * @param {LeagueSummary[]} leagues
   */
  async load(leagues, only = "") {
    [this.#leagues, this.#only] = [leagues, only];
    await this.#read();
  }

  async #read() {
    /** @param {LeagueSummary} league */
    const inLeague = async (league) => {
      const tournaments = this.#only
        ? [await get(`/tournaments/${this.#only}`)]
        : await getAll(`/leagues/${league.slug}/tournaments?status=open&status=running`);
      /** @param {Tournament} tournament */
      const whole = async (tournament) => {
        const [night, more] = await Promise.all([
          nightOf(league, tournament, this.reload),
          this.more(tournament),
        ]);
        return { ...night, ...more };
      };
      return Promise.all(tournaments.sort(soonestFirst).map(whole));
    };
    const [nights, reports] = await Promise.all([
      Promise.all(this.#leagues.map(inLeague)),
      this.#readReports(),
    ]);
    this.all = nights.flat().map((night) => ({ ...night, reports }));
    this.reports = reports;
  }

  async #readReports() {
    const pages = this.#leagues
      .filter(takesReports)
      .map(({ slug }) => get(`/leagues/${slug}/reports?status=pending&status=rejected`));
    return (await Promise.all(pages)).flatMap(({ results }) => results);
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
    this.#reading ??= catchUp().finally(() => (this.#reading = null));
    return this.#reading;
  };

  /** The player may have been let in, or given a place that the roster kept for them. */
  async #readMemberships() {
    /** @param {LeagueSummary} league */
    const read = async (league) => {
      league.membership = (await get(`/leagues/${league.slug}`)).membership;
    };
    if (session.player) await Promise.all(this.#leagues.map(read));
  }

  /**
   * `readStandings` is called too after any change that may have moved the league's own, or
   * the player's reports.
   * @param {AbortSignal} signal @param {() => Promise<void>} [readStandings]
   */
  follow(signal, readStandings) {
    if (signal.aborted) return;
    /** @type {Set<string>} The types of the changes that have yet to be read. */
    const heard = new Set();
    let looking = false;
    /** @param {string[]} types */
    const catchUp = async (types) => {
      if (types.includes("members")) await this.#readMemberships();
      if (types.some((type) => type !== "tournament")) await readStandings?.();
      await this.reload();
    };
    /** @param {string} type */
    const look = async (type) => {
      heard.add(type);
      if (looking) return;
      looking = true;
      while (heard.size && !signal.aborted) {
        const types = [...heard];
        heard.clear();
        const failed = await catchUp(types).then(
          () => false,
          () => true,
        );
        if (failed) for (const each of types) heard.add(each);
        await new Promise((resume) => setTimeout(resume, failed ? RETRY_MS : BETWEEN_LOOKS_MS));
      }
      looking = false;
    };
    const asking = setInterval(async () => {
      const reports = !document.hidden && (await orNull(this.#readReports()));
      if (reports && JSON.stringify(reports) !== JSON.stringify(this.reports)) look("report");
    }, BETWEEN_REPORTS_MS);
    signal.addEventListener("abort", () => clearInterval(asking));
    /** @type {StreamHandlers} */
    const handlers = {
      change: ({ type, tournament }) =>
        (tournament || type === "members" || readStandings) && look(type),
      connected: (connected) => {
        this.connected = connected;
        // Anything may have been missed, and a change of members has everything read again.
        if (connected) look("members");
        else this.redraw();
      },
    };
    /** @param {LeagueSummary} league */
    const hasNight = (league) => this.all.some((night) => night.league === league);
    const busiestFirst = this.#leagues.toSorted(
      (a, b) => Number(hasNight(b)) - Number(hasNight(a)),
    );
    for (const { slug } of busiestFirst.slice(0, MOST_STREAMS)) {
      listen({ path: `/leagues/${slug}`, open: !session.player }, handlers, signal);
    }
  }
}

/** @param {Tournament} tournament */
const whenOf = (tournament) =>
  tournament.status === "running" ? "" : (tournament.starts_at ?? tournament.created_at);
/** @param {Tournament} a @param {Tournament} b */
const soonestFirst = (a, b) => whenOf(a).localeCompare(whenOf(b));
