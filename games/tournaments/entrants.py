"""Entering a tournament, withdrawing from it, and making two entries of one person into one."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.access import Actor, Power, may
from games.leagues.members.memberships import enrol
from games.leagues.members.names import checked_name
from games.models import Correction, Entrant, Membership, Tournament
from games.models.tournament import MOST_ENTRANTS
from games.tournaments import seats
from games.tournaments.absences import check_not_own_opponent
from games.tournaments.changes import announce, changing_tournament, check_not_over, publish
from games.tournaments.problems import TournamentConflict
from games.tournaments.progress import Progress, standing_matches, undefeated
from players.core.problems import Forbidden, Invalid, LimitReached, NotFound
from players.names import name_key

Status = Entrant.Status


def enter(tournament: Tournament, player_ids: Sequence[UUID], by: Actor) -> None:
    """Those who are in already stay so. Those who had withdrawn get back their unplayed seats."""
    with changing_tournament(tournament, by, _power_over(tournament, player_ids, by)):
        check_not_over(tournament)
        members = _seatable_members(tournament, player_ids)
        progress = Progress.of(tournament)
        new = [each for each in dict.fromkeys(player_ids) if each not in progress.entrant_of]
        known = {progress.entrant_of[each] for each in player_ids if each in progress.entrant_of}
        if not (returning := known.difference(progress.active)) and not new:
            return
        by_a_manager = bool(returning) and may(by, Power.MANAGE, tournament.league_id)
        if not by_a_manager and any(progress.entrants[each].removed for each in returning):
            raise Forbidden("An organiser took you out of this one. Ask them to check you in.")
        if len(progress.entrants) + len(new) > MOST_ENTRANTS:
            raise LimitReached(f"A tournament has at most {MOST_ENTRANTS} entrants. Start another.")
        bring_back(progress, returning, by_a_manager)
        if progress.knockout and (new or not returning <= undefeated(progress)):
            raise TournamentConflict("The knockout has started, and takes no arrivals.")
        Entrant.objects.bulk_create(
            Entrant(tournament=tournament, player_id=each, membership_id=members[each])
            for each in new
        )
        if returning or progress.next_is_knockout:
            seats.mend_draft(tournament)
        # An arrival alone settles nothing, and a whole room may be queueing for the league's lock.
        (publish if returning or tournament.held_open else announce)(tournament)


def bring_back(progress: Progress, entrants: Collection[int], by_a_manager: bool = True) -> None:
    Entrant.objects.filter(id__in=entrants).update(status=Status.ACTIVE, removed=False)
    for entrant in entrants:
        seats.put_back_after_withdrawal(progress, entrant, by_a_manager)


def add_walk_in(tournament: Tournament, name: str, by: Actor) -> Membership:
    """Enter the member who has this name, or else a new member."""
    with changing_tournament(tournament, by):
        name, league = checked_name(name), tournament.league
        found = league.memberships.listed().filter(player__erased_at=None).search(name)
        known = [m for m in found.select_related("player") if name_key(m.name) == name_key(name)]
        if len(known) > 1:
            raise Invalid.at("name", detail="Several members have that name. Tick the right one.")
        try:
            member = known[0] if known else enrol(league, name, by=by).member
            enter(tournament, [member.player_id], by)
        except Invalid:
            detail = "That member is suspended or waiting for approval. Approve them first."
            raise Invalid.at("name", detail=detail) from None
    return member


def withdraw(tournament: Tournament, player_ids: Sequence[UUID], by: Actor) -> None:
    """From every table where play has not begun, and from later draws. Their results stay."""
    with changing_tournament(tournament, by, _power_over(tournament, player_ids, by)) as log:
        progress = Progress.of(tournament)
        if not all(each in progress.entrant_of for each in player_ids):
            raise NotFound("They have not entered this tournament.")
        check_not_over(tournament)
        leaving = {progress.entrant_of[each] for each in player_ids}
        for stage in progress.knockout[-1:]:
            check_not_own_opponent(progress, stage.sittings, leaving, by)
        others = [each for each in player_ids if each != by.player_id]
        removed = tournament.entrants.filter(player__in=others, removed=False)
        if progress.started:
            log(Correction.Kind.WITHDRAW, "", list(removed.values_list("player", flat=True)))
        removed.update(removed=True)
        _withdraw(progress, leaving)


def withdraw_the_unseatable(league_id: int) -> None:
    """Those who can sit in no new match, such as the suspended, hold up no table."""
    seatable = Membership.objects.seatable().filter(league=league_id).values("player")
    entries = Entrant.objects.filter(tournament__league=league_id)
    withdraw_entries(entries.exclude(player__in=seatable))


def withdraw_entries(entries: QuerySet[Entrant]) -> None:
    """Of tournaments that are not over. The caller holds their leagues' locks."""
    for tournament in Tournament.objects.unfinished().filter(id__in=entries.values("tournament")):
        leaving = entries.filter(tournament=tournament).values_list("id", flat=True)
        _withdraw(Progress.of(tournament), set(leaving))


def _withdraw(progress: Progress, leaving: Collection[int]) -> None:
    active = Entrant.objects.filter(id__in=leaving, status=Status.ACTIVE)
    gone = active.update(status=Status.WITHDRAWN)
    if seats.take_off_unplayed(progress, leaving) or gone:
        seats.leave_waiting_matches(progress.started, progress.players(leaving))
        seats.mend_draft(progress.tournament)
        publish(progress.tournament)


def merge_entries(goes: Membership, stays: Membership) -> None:
    """Before two members are merged, each tournament that both entered is left with one entry.

    The merge has checked that they do not both have a result in it.
    """
    entered = Tournament.objects.filter(league=stays.league_id, entrants__player=stays.player_id)
    for tournament in entered.filter(entrants__player=goes.player_id):
        progress = Progress.of(tournament)
        kept, spare = (progress.entrants[progress.entrant_of[m.player_id]] for m in (stays, goes))
        played = standing_matches().filter(tournament=tournament).exclude(status="waiting")
        if played.filter(seats__player=spare.player_id).exists():
            kept, spare = spare, kept
        _fold_into(progress, kept, spare)
        seats.mend_draft(tournament)
        publish(tournament)


def _fold_into(progress: Progress, kept: Entrant, spare: Entrant) -> None:
    """The kept entry takes the spare one's seat in any round where it has none of its own."""
    tables = (sitting.table.id for stage in progress.knockout for sitting in stage.sittings)
    has_played_a_knockout = any(kept.id in progress.scores.get(table, ()) for table in tables)
    vacated = []
    for stage in progress.stages:
        is_a_second_life = stage.round.knockout and has_played_a_knockout
        if spare.id in stage.present and kept.id not in stage.present and not is_a_second_life:
            seats.strike_out(stage, [kept.id])
            seats.pass_seat(stage, spare.id, kept.id)
        else:
            seats.strike_out(stage, [spare.id])
            vacated.append(stage)
        stage.round.by_lot_ids = seats.without(stage.round.by_lot_ids, [spare.id])
        stage.round.save(update_fields=["by_lot_ids"])
        seats.clear_empty_tables(stage)
    Entrant.objects.filter(id=spare.id).delete()
    if (kept.status, spare.status) == (Status.WITHDRAWN, Status.ACTIVE):
        bring_back(Progress.of(progress.tournament), [kept.id])
    seats.leave_waiting_matches(vacated, [spare.player_id])


def _power_over(tournament: Tournament, player_ids: Sequence[UUID], by: Actor) -> Power | None:
    """A member answers for themselves."""
    own = by.player_id
    if own is None or set(player_ids) != {own}:
        return Power.MANAGE
    if not Membership.objects.seatable().filter(league=tournament.league_id, player=own).exists():
        raise Forbidden("Only the league's active members play in its tournaments. Join it first.")
    return None


def _seatable_members(tournament: Tournament, player_ids: Sequence[UUID]) -> dict[UUID, int]:
    """The id of each one's membership."""
    seatable = tournament.league.memberships.seatable().filter(player__in=player_ids)
    members = dict(seatable.values_list("player", "id"))
    for number, player_id in enumerate(player_ids):
        if player_id not in members:
            raise Invalid.at("players", number, detail="Give an active member.")
    return members
