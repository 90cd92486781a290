"""What a league asks of its matches, and which of them count."""

from datetime import datetime, timedelta

from django.db.models import Exists, Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from games.leagues.access import visible_leagues
from games.matches.lobby.request import MatchRequest
from games.matches.snapshots import MatchRow, Snapshot
from games.matches.store.league_changes import lock_league
from games.matches.weekly_caps import cap_reached
from games.models import League, Membership, Variant
from players.core.caller import Caller
from players.core.problems import Conflict, Forbidden, Invalid

#: A clock that starts later than this may find that whoever sat down first has gone.
LONGEST_WAIT_FOR_A_CLOCK = timedelta(minutes=10)


class DeadlinePassed(Conflict):
    code = "deadline_passed"


def check_before_deadline(closes_at: datetime | None) -> None:
    """Before a member starts, joins or reports the match at a table of a round that closes then."""
    if closes_at and closes_at <= timezone.now():
        raise DeadlinePassed(
            "This table's deadline has passed. Ask the organiser to move it or to enter the result."
        )


def league_named(host: Caller, slug: str) -> League:
    if league := visible_leagues(host.id).filter(slug=slug).first():
        return league
    raise Invalid.at("league", detail="No such league. GET /leagues lists yours.")


def active_membership(caller: Caller, league_id: int) -> Membership:
    lock_league(league_id)
    active = Membership.objects.active().select_related("league")
    if found := active.filter(league=league_id, player=caller.id).first():
        return found
    raise Forbidden("Only the league's active members start or sit in its matches. Join it first.")


def variants_of(league: League) -> QuerySet[Variant]:
    """Those that a new match of this league may use."""
    allowed = League.variants.through.objects.filter(league=league)
    chosen = Q(id__in=allowed.values("variant")) | ~Exists(allowed)
    return Variant.objects.filter(chosen, Q(league=None) | Q(league=league), retired=False)


def check_variant(league: League, variant: Variant) -> None:
    allowed = list(variants_of(league).values_list("slug", flat=True))
    if variant.slug not in allowed:
        plays = f"only {', '.join(allowed)}" if allowed else "no variant that is still in use"
        raise Invalid.at("variant", detail=f"This league plays {plays}.")


def check_league_allows(host: Membership, variant: Variant, request: MatchRequest) -> None:
    check_variant(host.league, variant)
    if request.played_at and not host.keeps_score:
        raise Forbidden("Only a scorekeeper may date a match. Leave out played_at.")


def keeps_score_for(caller: Caller, snapshot: Snapshot) -> bool:
    """Whether the caller is, at this moment, a scorekeeper of the match's league."""
    match = snapshot.match
    if not caller.has_scope("manage"):
        return False
    if match.host_keeps_score and match.host_id == caller.id:
        return True
    scorekeepers = Membership.objects.scorekeepers()
    return scorekeepers.filter(league=match.league_id, player=caller.id).exists()


def is_neutral_scorekeeper(caller: Caller, snapshot: Snapshot) -> bool:
    """A scorekeeper of the match's league who has no seat in it."""
    seated = any(seat.account_id == caller.id for seat in snapshot.seats)
    return not seated and keeps_score_for(caller, snapshot)


def is_at_stake(match: MatchRow) -> bool:
    """It counts in the league's standings, or in a tournament's even as a friendly."""
    return match.ranked or match.table_id is not None


def check_may_report_dice(caller: Caller, snapshot: Snapshot) -> None:
    match = snapshot.match
    if match.dice == "real" and is_at_stake(match) and not keeps_score_for(caller, snapshot):
        which = "a ranked" if match.ranked else "a table's"
        raise Forbidden(f"Only a scorekeeper reports the dice of {which} match. Show them yours.")


def forfeits_for_another(caller: Caller, snapshot: Snapshot, seat: int) -> bool:
    return snapshot.seats[seat].account_id != caller.id and is_at_stake(snapshot.match)


def check_may_leave_for(caller: Caller, snapshot: Snapshot, seat: int) -> None:
    """A scorekeeper who hosts holds every seat, and could win by giving up the others."""
    if forfeits_for_another(caller, snapshot, seat) and not is_neutral_scorekeeper(
        caller, snapshot
    ):
        raise Forbidden(
            "You have a seat in this match, so you cannot leave it for someone else. "
            "Ask an organiser, or a scorekeeper who is not seated, to remove them."
        )


def too_long_ago_for_its_clock(snapshot: Snapshot, sat_down_at: datetime) -> bool:
    """Otherwise an old invitation, taken while its host is away, would be a free win."""
    seconds = snapshot.referee.rules.move_seconds
    if seconds is None or snapshot.match.dice != "server":
        return False
    longest = max(LONGEST_WAIT_FOR_A_CLOCK, timedelta(seconds=seconds))
    return timezone.now() - sat_down_at > longest


def ranked_as_seated(snapshot: Snapshot) -> Snapshot:
    """The match, saying whether it would count if it started with the seats that it has."""
    if snapshot.match.league_id is None:
        return snapshot
    reason = _unranked_reason(snapshot)
    match = replace(snapshot.match, ranked=not reason, unranked_reason=reason)
    return replace(snapshot, match=match)


def _unranked_reason(snapshot: Snapshot) -> str:
    match, game = snapshot.match, snapshot.referee.game
    league = League.objects.get(id=match.league_id or 0)
    # Not by the player's kind: a guest may have been promoted since it sat down.
    visitors = [seat for seat in snapshot.seats if seat.player and not seat.membership_id]
    if not game.has_winner:
        return f"{game.name} has no winner, so it is never ranked."
    if match.friendly:
        return "It is a friendly."
    if visitors:
        who = "bot" if any(seat.bot_level for seat in visitors) else "guest"
        return f"A match with a {who} in it is not ranked."
    if match.scorekept and match.host_id and not match.host_keeps_score:
        return "Its host stopped being a scorekeeper before it started."
    if not match.scorekept and league.scorekeepers_only:
        return "This league ranks only the matches that a scorekeeper hosts."
    if not match.scorekept and match.dice != "server":
        return "With real dice, a match is ranked only if a scorekeeper hosts it."
    # At a tournament's table, whoever may have gone is asked again instead.
    if not match.table_id and too_long_ago_for_its_clock(snapshot, match.created_at):
        return (
            "It has a clock, and waited so long for its seats that someone may have gone. "
            "Create a new match to play a ranked one."
        )
    return cap_reached(league, snapshot)
