// What the player is to a league, and how they become a member.

import { post } from "../api/client.js";

/** @type {Record<string, string>} */
const STATUSES = { pending: "Awaiting approval", suspended: "Suspended" };
/** @type {Record<string, string>} */
const ROLES = { player: "Member", scorekeeper: "Scorekeeper" };

export const WAITING = "The organiser has yet to approve your request to join.";

/** @param {LeagueSummary} league */
export const isMember = (league) => league?.membership?.status === "active";

/**
 * A manager has a scorekeeper's powers, whatever their role.
 * @param {LeagueSummary} league
 */
export const keepsScore = (league) =>
  isMember(league) && (league.membership.role === "scorekeeper" || league.membership.manages);

/** @param {LeagueSummary} league */
export const membershipLabel = ({ membership }) =>
  membership
    ? (STATUSES[membership.status] ?? (membership.manages ? "Manager" : ROLES[membership.role]))
    : "Public";

/**
 * A join code makes a new member. A claim code takes over one that the organiser made.
 * @param {string} slug @param {string} code
 */
export const joinLeague = (slug, code) =>
  post(`/leagues/${slug}/join`, { code }).catch((problem) => {
    // A private league does not admit to existing until the code is right.
    if (problem.status === 404) {
      problem.message = "No league has that short name and code. Check both, and any capitals.";
    }
    throw problem;
  });
