// A league: its nights, standings and matches, and joining it.

import { signUpForm } from "../account/forms.js";
import { get, getAll } from "../api/client.js";
import { session } from "../api/session.js";
import { isMember, joinLeague, placeIn } from "../leagues/membership.js";
import { standingsGrid } from "../leagues/standings.js";
import { Nights } from "../night/following.js";
import { nightCard } from "../night/own-table.js";
import { reopen } from "../router.js";
import { aside, askFor, card, CODE, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/names.js";
import { attempt } from "../ui/notices.js";
import { matchList } from "./match-list.js";

export async function leagueScreen({ id, query, show, signal }) {
  const path = `/leagues/${id}`;
  const league = await get(path).catch((problem) => {
    if (problem.status !== 404) throw problem;
  });
  if (!league) return show("League", h("div", { class: "column" }, await fromOutside(id, query)));

  const nights = new Nights(draw);
  let season, standings, matches;

  async function showSeason(slug) {
    const only = slug ? `season=${slug}` : "";
    [standings, { results: matches }] = await Promise.all([
      getAll(`${path}/standings?${only}`),
      get(`${path}/matches?limit=20&${only}`),
    ]);
    season = slug;
    draw();
  }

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
          h("span", { class: "tag" }, placeIn(league)),
        ),
        league.membership && whosePlace(league, query.has("joined")),
        query.has("code") && joinCard(id, query),
        nights.all.map((night) => nightCard(night)),
        plays &&
          h("a", { class: "button primary main", href: `#/new?league=${id}` }, "New league match"),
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
  nights.follow(signal);
}

/** A claim code may have been handed to the wrong person, who can tell only by the name. */
function whosePlace({ membership }, justJoined) {
  const name = isolated(membership.name);
  if (!justJoined) return aside(`You play here as ${name}.`);
  const text =
    membership.name === session.player.name
      ? `You are in this league as ${name}.`
      : `You have the place of ${name} in this league. If that is not you, tell the organiser.`;
  return h("p", { class: "news", role: "status" }, text);
}

/** A private league shows nothing to an outsider, nor to someone who is waiting to be let in. */
export async function fromOutside(slug, query, after) {
  const ours = session.player ? await getAll("/leagues") : [];
  const asked = ours.find((league) => league.slug === slug);
  return asked
    ? [
        h("h1", {}, asked.name),
        h("p", {}, "The organiser has yet to approve your request to join."),
      ]
    : [h("h1", {}, "Join a league"), joinCard(slug, query, after)];
}

/** `after` is the address that joining leads to. */
const joining = (slug, after) => async (code) => {
  await joinLeague(slug, code);
  history.replaceState(null, "", after ?? `#/league/${slug}?joined`);
  await reopen();
};

const claimCard = (slug) =>
  card(
    "Claim your place",
    askFor("Claim code", CODE, "Claim", joining(slug)),
    aside("The results that the organiser has entered for you become yours."),
  );

export function joinCard(slug, query, after) {
  const join = joining(slug, after);
  return card(
    "Join or claim your place",
    session.player
      ? askFor("Join or claim code", { ...CODE, value: query.get("code") }, "Join", join)
      : signUpForm(),
    aside("If the organiser gave you a code of your own, your results come with it."),
  );
}
