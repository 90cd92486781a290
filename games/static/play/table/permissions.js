// Which seats this device moves for, and which of a match's rarer controls to offer it. The server
// has the last word on each.

import { getAll } from "../api/client.js";
import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { lastMove } from "./events.js";

/**
 * A match does not say whose a guest is, so we ask on meeting one.
 * @type {Map<string, boolean>} True for a guest of ours.
 */
const guests = new Map();
/** @param {string} guestId */
const keyOf = (guestId) => `${session.player?.id}:${guestId}`;

/** @param {...Match} matches */
export async function loadGuests(...matches) {
  const me = session.player;
  const strangers = matches
    .flatMap((match) => match.seats)
    .filter(({ player }) => player?.kind === "guest" && !guests.has(keyOf(player.id)));
  if (!me || !strangers.length) return;
  const mine = await getAll("/players/me/guests");
  for (const { player } of strangers) guests.set(keyOf(player.id), false);
  for (const guest of mine) guests.set(keyOf(guest.id), true);
}

/** @param {Match} match */
export const isHost = (match) => Boolean(session.player) && match.host === session.player.id;

/**
 * The player's own seat and their guests'; and every member's, for a scorekeeper who hosts.
 * @param {Match} match
 */
export function heldSeats(match) {
  const me = session.player;
  const keepsScore = match.scorekept && isHost(match);
  /** @param {Schema<"Player">} player */
  const isHeld = ({ id, kind }) =>
    kind === "guest" ? guests.get(keyOf(id)) : id === me.id || (keepsScore && kind !== "bot");
  return match.seats.filter(({ player }) => me && player && isHeld(player)).map(({ seat }) => seat);
}

/** @param {Match} match */
export const tookPart = (match) => isHost(match) || heldSeats(match).length > 0;

/** @param {Match} match */
export const ownSeat = (match) =>
  session.player && match.seats.find(({ player }) => player?.id === session.player.id);

/** @param {Pick<View, "match" | "held">} view */
export const seatsIn = ({ match, held }) =>
  held.filter((seat) => match.seats[seat].status === "in");

/** @param {View} view */
const isReferee = ({ match, league }) => keepsScore(league) && !ownSeat(match);

/**
 * A host who never sat may have left with all their guests, which a match does not show.
 * @param {Match} match
 */
function hostMayHaveLeft(match) {
  const hosts = match.seats.find(({ player }) => player?.id === match.host);
  return hosts ? hosts.status === "left" : match.seats.some(({ status }) => status === "left");
}

/** @param {View} view */
const runsTheTable = (view) =>
  isHost(view.match) || (seatsIn(view).length > 0 && hostMayHaveLeft(view.match));

/** @param {Match} match */
const needsAReferee = ({ table, ranked, status }) => table || (ranked && status === "playing");

/** @param {View} view */
export const mayEnd = (view) => (needsAReferee(view.match) ? isReferee : runsTheTable)(view);

/** @param {View} view @param {Seat} seat */
export function mayRemove(view, { seat, status, bot }) {
  const { match, held } = view;
  if (status !== "in" || bot || held.includes(seat)) return false;
  if (needsAReferee(match)) return isReferee(view);
  const isAwaited = match.awaiting.some((each) => each.seat === seat);
  return runsTheTable(view) || (isAwaited && seatsIn(view).length > 0);
}

/** @param {Match} match */
export const isAtStake = ({ ranked, table }) => ranked || table;

/**
 * Whoever has a seat in a match that counts gives up only their own.
 * @param {View} view @param {number} seat
 */
export const mayLeaveFor = ({ match }, seat) =>
  !isAtStake(match) || !ownSeat(match) || ownSeat(match).seat === seat;

/** @param {View} view */
export const mayUndo = ({ match, held }) =>
  match.dice.source === "real" && (isHost(match) || (held.length > 0 && !isAtStake(match)));

/**
 * A player takes back only a move of their own, and nobody an arrival or a removal.
 * @param {View} view
 */
export function mayUndoNow(view) {
  const last = lastMove(view.events);
  if (!mayUndo(view) || !last || last.type === "arrived" || last.removed) return false;
  return isHost(view.match) || view.held.includes(last.by ?? last.seat);
}

/** @param {View} view */
export const mayReportDice = ({ match, league }) => !isAtStake(match) || keepsScore(league);
