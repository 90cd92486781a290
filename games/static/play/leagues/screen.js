// A league: its nights, standings and matches, and joining it.

import { signUpForm } from "../account/sign-in.js";
import { get, getAll, orNull, unlessMissing } from "../api/client.js";
import { session } from "../api/session.js";
import { NightFeed } from "../night/feed.js";
import { nightCard } from "../night/tables.js";
import { reopen } from "../router.js";
import { matchList } from "../screens/match-list.js";
import { aside, CODE, card, field, playersGrid, select, textForm } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { count, decimal, isolated, labelsOf } from "../ui/words.js";
import { isMember, joinLeague, membershipLabel, WAITING } from "./membership.js";
import { reportsCard } from "./reports.js";

/** Someone who waits to be let into a private league cannot follow its stream. */
const ASK_AGAIN_MS = 3000;
/** @type {Record<string, string>} */
const TIE_BREAKS = {
  wins: "most wins",
  head_to_head: "head to head",
  opponents_points: "opponents’ points",
  mean_total: "lowest mean total",
  rating: "highest rating",
};

/** @param {Stage} stage */
export async function leagueScreen({ id, query, show, signal }) {
  const league = await unlessMissing(get(`/leagues/${id}`));
  if (!league)
    return show(
      "League",
      h("div", { class: "column" }, await outsiderPage(id, query, undefined, signal)),
    );

  const nights = new NightFeed(draw);
  let season = "";
  /** @type {Schema<"Standing">[]} */
  let standings;
  /** @type {Match[]} */
  let matches;

  /** @param {string} slug */
  async function showSeason(slug) {
    const only = slug ? `season=${slug}` : "";
    season = slug;
    const [rows, latest] = await Promise.all([
      getAll(`/leagues/${id}/standings?${only}`),
      get(`/leagues/${id}/matches?limit=20&${only}`),
    ]);
    // The player may have chosen another season meanwhile.
    if (season !== slug) return;
    [standings, matches] = [rows, latest.results];
    draw();
  }

  const reload = () => Promise.all([showSeason(season), nights.reload()]);

  function draw() {
    const seasons = [["", "All time"], ...league.seasons.map(({ slug, name }) => [slug, name])];
    const plays = isMember(league);
    show(
      league.name,
      h(
        "div",
        { class: "column" },
        h(
          "header",
          { class: "table-head" },
          h("h1", {}, h("bdi", {}, league.name)),
          h("span", { class: "tag" }, membershipLabel(league)),
        ),
        league.membership && membershipNote(league, query.has("joined")),
        query.has("code") && joinCard(id, query),
        reportsCard(league, nights.reports, reload),
        nights.all.map((night) => nightCard(night)),
        plays &&
          h("a", { class: "button primary main", href: `#/new?league=${id}` }, "New league match"),
        plays &&
          league.member_reports &&
          h("a", { class: "button", href: `#/report/${id}` }, "Report a result"),
        card(
          "Standings",
          seasons.length > 1 &&
            field(
              "Season",
              select(seasons, season, (slug) => attempt(() => showSeason(slug))),
            ),
          standingsGrid(
            standings,
            league.seasons.find(({ slug }) => slug === season),
          ),
          plays && h("a", { class: "button", href: `#/statistics/${id}` }, "Your statistics"),
        ),
        !query.has("code") &&
          (league.membership
            ? h("details", {}, h("summary", {}, "I have a claim code"), claimCard(id))
            : joinCard(id, query)),
        matches.length > 0 && card("Latest matches", matchList(matches)),
      ),
    );
  }

  await nights.load([league]);
  await showSeason(league.current_season ?? "");
  nights.follow(signal, () => showSeason(season));
}

/**
 * A claim code may have been handed to the wrong person, who can tell only by the name.
 * @param {LeagueSummary} league @param {boolean} justJoined
 */
function membershipNote({ membership }, justJoined) {
  const name = isolated(membership.name);
  if (membership.status === "pending") return aside(WAITING);
  if (membership.namesake) {
    const text = `This league’s roster has a ${name} already. If that is you, tell the organiser, who can give you that place and its results.`;
    return h("p", { class: "news", role: "status" }, text);
  }
  if (!justJoined) return aside(`You play here as ${name}.`);
  const text =
    membership.name === session.player.name
      ? `You are in this league as ${name}.`
      : `You have the place of ${name} in this league. If that is not you, tell the organiser.`;
  return h("p", { class: "news", role: "status" }, text);
}

/**
 * A private league shows nothing to an outsider, nor to someone who is waiting to be let in.
 * @param {string} slug @param {URLSearchParams} query @param {string} [after]
 * @param {AbortSignal} [signal] Until it is aborted, the screen reopens when the organiser answers.
 */
export async function outsiderPage(slug, query, after, signal) {
  const ours = session.player ? await getAll("/leagues") : [];
  const asked = ours.find((league) => league.slug === slug);
  if (!asked) return [h("h1", {}, "Join a league"), joinCard(slug, query, after)];
  if (signal) reopenOnceAnswered(slug, signal);
  return [h("h1", {}, asked.name), h("p", {}, WAITING)];
}

/** @param {string} slug @param {AbortSignal} signal */
async function reopenOnceAnswered(slug, signal) {
  while (!signal.aborted) {
    await new Promise((resume) => setTimeout(resume, ASK_AGAIN_MS));
    const ours = !signal.aborted && !document.hidden && (await orNull(getAll("/leagues")));
    if (!ours || signal.aborted) continue;
    const asked = ours.find((league) => league.slug === slug);
    if (asked?.membership?.status !== "pending") return reopen();
  }
}

/**
 * `after` is the address that joining leads to.
 * @type {(slug: string, after?: string) => (code: string) => Promise<void>}
 */
const joinAction = (slug, after) => async (code) => {
  await joinLeague(slug, code);
  history.replaceState(null, "", after ?? `#/league/${slug}?joined`);
  await reopen();
};

/** @param {string} slug */
const claimCard = (slug) =>
  card(
    "Claim your place",
    textForm("Claim code", CODE, "Claim", joinAction(slug)),
    aside("The results that the organiser has entered for you become yours."),
  );

/** @param {string} slug @param {URLSearchParams} query @param {string} [after] */
export function joinCard(slug, query, after) {
  const join = joinAction(slug, after);
  return card(
    "Join or claim your place",
    session.player
      ? textForm("Join or claim code", { ...CODE, value: query.get("code") }, "Join", join)
      : signUpForm(),
    aside("If the organiser gave you a code of your own, your results come with it."),
  );
}

/** @param {number} number */
export const points = (number) => Number(number.toPrecision(10));

/** @param {string | null} name */
export const tieBreakNote = (name) => name && `tie-break: ${TIE_BREAKS[name]}`;

/** @param {number} rank @param {string} name @param {string} [note] */
export const rankAndName = (rank, name, note, flags = {}) =>
  h(
    "span",
    { class: classes("ranked", flags) },
    h("span", { class: "rank" }, rank),
    h("span", {}, h("bdi", {}, name), note && h("small", {}, " ", note)),
  );

/**
 * A league's table, with the figures rounded as on its public page.
 * @param {Schema<"Standing">[]} standings @param {Schema<"Season">} season
 */
function standingsGrid(standings, season) {
  if (!standings.length) return aside("No ranked match yet.");
  const labels = labelsOf(standings);
  /** @param {Schema<"Standing">} row */
  const row = ({ rank, player, qualified, ...figures }) => [
    rankAndName(
      rank,
      `${labels.get(player.id)}${qualified ? "" : " *"}`,
      [
        figures.walkovers && count(figures.walkovers, "walkover"),
        figures.dropped_points && `${count(figures.dropped_points, "point")} dropped`,
        tieBreakNote(figures.tie_break),
      ]
        .filter(Boolean)
        .join(", "),
      { short: !qualified },
    ),
    points(figures.points),
    figures.wins,
    figures.matches,
    decimal(figures.rating),
  ];
  const best = season?.best_nights
    ? count(season.best_nights, "night")
    : season?.best_matches && count(season.best_matches, "match", "matches");
  const minimum = count(season?.minimum_matches, "match", "matches");
  return [
    playersGrid("Standings", ["Points", "Won", "Played", "Rating"], standings.map(row)),
    best && aside(`Each member’s points are from their best ${best}.`),
    standings.some(({ qualified }) => !qualified) &&
      aside(`* Fewer than ${minimum} so far, this season’s minimum, and so below all who have it.`),
  ];
}
