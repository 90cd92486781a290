// A player's figures in one shape, whether for one league or for all their matches.

import { get } from "../api/client.js";

const RECENT = 10;
const LATEST = "status=finished&game=threes&limit=100";

/** The server's, over what the league's standings count. */
export async function inLeague(slug, player, season) {
  const only = season ? `season=${encodeURIComponent(season)}` : "";
  const [figures, { results }] = await Promise.all([
    get(`/leagues/${slug}/members/${player}/stats?${only}`),
    get(`/leagues/${slug}/matches?player=${player}&status=finished&limit=20&${only}`),
  ]);
  return { ...figures, matches: results };
}

/** Ratings belong to a league, so these have none. Perfect play's are by the standard rules. */
export async function overall(player) {
  const [{ threes }, odds, { results }] = await Promise.all([
    get("/players/me/stats"),
    get("/odds/threes"),
    get(`/matches?player=${player}&${LATEST}`),
  ]);
  return {
    threes: threes.matches ? threes : null,
    history: historyOf(results, player),
    perfect_counts: odds.best_spread.map((share) => share * threes.turns),
    rivals: threes.opponents.slice(0, 10).map((met) => ({ ...met, name: met.player.name })),
    matches: results.slice(0, 20),
  };
}

function historyOf(matches, player) {
  const played = matches
    .filter((match) => !match.voided)
    .sort((one, other) => Date.parse(one.played_at) - Date.parse(other.played_at))
    .map(({ played_at, seats }) => ({
      played_at,
      seats: seats.length,
      place: seats.find((seat) => seat.player?.id === player).place,
    }));
  return played.map((match, n) => {
    const recent = played.slice(Math.max(0, n + 1 - RECENT), n + 1);
    return { ...match, form: recent.filter(({ place }) => place === 1).length / recent.length };
  });
}
