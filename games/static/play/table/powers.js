// Which of the match's rarer controls to offer. The server has the last word on each.

import { session } from "../api/session.js";
import { keepsScore } from "../leagues/membership.js";
import { isHost } from "./held.js";
import { lastMove } from "./log.js";

export const ownSeat = (match) =>
  session.player && match.seats.find(({ player }) => player?.id === session.player.id);

export const seatsIn = ({ match, held }) =>
  held.filter((seat) => match.seats[seat].status === "in");

const isReferee = ({ match, league }) => keepsScore(league) && !ownSeat(match);

/** A host who never sat may have left with all their guests, which a match does not show. */
function hostMayHaveLeft(match) {
  const hosts = match.seats.find(({ player }) => player?.id === match.host);
  return hosts ? hosts.status === "left" : match.seats.some(({ status }) => status === "left");
}

const runsTheTable = (view) =>
  isHost(view.match) || (seatsIn(view).length > 0 && hostMayHaveLeft(view.match));

const needsAReferee = ({ table, ranked, status }) => table || (ranked && status === "playing");

export const mayEnd = (view) => (needsAReferee(view.match) ? isReferee : runsTheTable)(view);

export function mayRemove(view, { seat, status, bot }) {
  const { match, game, held } = view;
  if (status !== "in" || bot || held.includes(seat)) return false;
  if (needsAReferee(match)) return isReferee(view);
  const holdsUs = game.removesTheAwaited && match.awaiting.some((each) => each.seat === seat);
  return runsTheTable(view) || (holdsUs && seatsIn(view).length > 0);
}

const isAtStake = ({ ranked, table }) => ranked || table;

export const mayUndo = ({ match, held }) =>
  match.dice.source === "real" && (isHost(match) || (held.length > 0 && !isAtStake(match)));

/** A player takes back only a move of their own, and nobody an arrival or a removal. */
export function mayUndoNow(view) {
  const last = lastMove(view.events);
  if (!mayUndo(view) || !last || last.type === "arrived" || last.removed) return false;
  return isHost(view.match) || view.held.includes(last.by ?? last.seat);
}

export const mayReportDice = ({ match, league }) => !isAtStake(match) || keepsScore(league);
