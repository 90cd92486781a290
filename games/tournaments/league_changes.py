"""Keeping tournaments in step with their league: its results, its corrections and its members."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from games.models import Correction, Entrant, LeagueChange, Match, Membership, Table, Tournament
from games.tournaments.absences import take_off_the_table
from games.tournaments.changes import announce, discard_draft, publish, settle
from games.tournaments.corrections import log_what_it_upsets
from games.tournaments.entrants import take_off
from games.tournaments.progress import Progress

Type = LeagueChange.Type
CORRECTIONS = (Type.VOIDED, Type.RESTORED, Type.REOPENED)


def follow(
    league_id: int, type: str, match_ids: Sequence[UUID | None], tournament_id: UUID | None
) -> None:
    if type == Type.MEMBERS:
        seatable = Membership.objects.seatable().filter(league=league_id).values("player")
        _turn_out(Entrant.objects.filter(tournament__league=league_id).exclude(player__in=seatable))
    elif tournament_id and match_ids[0]:
        _follow_match(type, Match.objects.select_related("tournament").get(id=match_ids[0]))


def withdraw_everywhere(player_id: UUID) -> None:
    """For someone who is being erased. Their leagues are locked."""
    _turn_out(Entrant.objects.filter(player=player_id))


def _follow_match(type: str, match: Match) -> None:
    if (tournament := match.tournament) is None:
        return
    amendment = type == Type.RESULT and match.replaces_id is not None
    if amendment or type in CORRECTIONS:
        discard_draft(tournament)
    if amendment:
        log_what_it_upsets(match)
    if _may_change_its_status(type, match, tournament) and settle(tournament):
        announce(tournament)


def _may_change_its_status(type: str, match: Match, tournament: Tournament) -> bool:
    """Most results do not, and the league is locked for as long as this takes."""
    if type == Type.VOIDED:
        # An amendment's result is about to follow.
        return match.corrections.values_list("kind", flat=True).first() != Correction.Kind.AMEND
    if type == Type.TOURNAMENT:
        return match.status == Match.Status.ABANDONED and not tournament.is_over
    if tournament.is_over or type != Type.RESULT:
        return True
    tables = Table.objects.filter(round__tournament=tournament, round__started_at__isnull=False)
    unplayed = tables.filter(absent_ids=[], matches=None, entrant_ids__len__gt=1)
    withdrawn = tournament.entrants.filter(status=Entrant.Status.WITHDRAWN)
    return withdrawn.exists() or not unplayed.exists()


def _turn_out(entries: QuerySet[Entrant]) -> None:
    """Those who can sit in no new match withdraw, and no table waits for them."""
    unfinished = [Tournament.Status.OPEN, Tournament.Status.RUNNING]
    entries = entries.filter(tournament__status__in=unfinished)
    for tournament in Tournament.objects.filter(id__in=entries.values("tournament")):
        progress = Progress.of(tournament)
        leaving = set(entries.filter(tournament=tournament).values_list("id", flat=True))
        changed = take_off(tournament, progress.players([*leaving]))
        for sitting in progress.out:
            under_way = sitting.match_status == Match.Status.PLAYING
            if not under_way and leaving.intersection(sitting.table.present_ids):
                take_off_the_table(progress, sitting, leaving)
                changed = True
        if changed:
            publish(tournament)
