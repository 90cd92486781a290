"""Keeping tournaments in step with their league: its results, its corrections and its members."""

from collections.abc import Sequence
from uuid import UUID

from games.models import Correction, Entrant, LeagueChange, Match, Table, Tournament
from games.tournaments.changes import announce, note_on_draft, settle
from games.tournaments.corrections import follow_amendment, warn_of_amendment
from games.tournaments.entrants import withdraw_entries, withdraw_the_unseatable
from games.tournaments.seats import mend_draft

Type = LeagueChange.Type


def follow(
    league_id: int, type: str, match_ids: Sequence[UUID | None], tournament_id: UUID | None
) -> None:
    if type == Type.MEMBERS:
        withdraw_the_unseatable(league_id)
    elif tournament_id and match_ids[0]:
        _follow_match(type, Match.objects.select_related("tournament").get(id=match_ids[0]))


def withdraw_everywhere(player_id: UUID) -> None:
    """For someone who is being erased. Their leagues are locked."""
    withdraw_entries(Entrant.objects.filter(player=player_id))


def _follow_match(type: str, match: Match) -> None:
    if (tournament := match.tournament) is None:
        return
    is_amendment, was_over = type == Type.RESULT and bool(match.replaces_id), tournament.is_over
    if type in (Type.RESULT, Type.RESTORED):
        warnings = follow_amendment(match) if is_amendment else []
        draft_note = _follow_in_the_draft(tournament)
        if is_amendment:
            warn_of_amendment(match, [*warnings, draft_note])
        if tournament.held_open:
            Tournament.objects.filter(id=tournament.id).update(held_open=False)
    if (is_amendment or _may_change_its_status(type, match, tournament)) and settle(tournament):
        announce(tournament)
        if was_over:
            withdraw_the_unseatable(tournament.league_id)


def _follow_in_the_draft(tournament: Tournament) -> str:
    """A draft that depends on results has had them all, so this one is a correction.

    It gives what the organiser is to be told, if anything.
    """
    if (draft := tournament.drawn.defer("plan").filter(started_at=None).first()) is None:
        return ""
    if draft.knockout:
        return mend_draft(tournament)
    if tournament.format != Tournament.Format.SWISS:
        return ""
    return note_on_draft(
        tournament,
        f"A result has been corrected since {draft.in_a_sentence} was drawn. "
        "Start it as it is, or draw again to pair by the new standings.",
    )


def _may_change_its_status(type: str, match: Match, tournament: Tournament) -> bool:
    """Most results do not, and the league is locked for as long as this takes."""
    if type == Type.VOIDED:
        # An amendment's result is about to follow.
        return match.corrections.values_list("kind", flat=True).first() != Correction.Kind.AMEND
    if type == Type.TOURNAMENT:
        return match.status == Match.Status.ABANDONED and not tournament.is_over
    if tournament.is_over or tournament.held_open or type != Type.RESULT:
        return True
    tables = Table.objects.filter(round__tournament=tournament, round__started_at__isnull=False)
    unplayed = tables.filter(absent_ids=[], matches=None, entrant_ids__len__gt=1)
    withdrawn = tournament.entrants.filter(status=Entrant.Status.WITHDRAWN)
    return withdrawn.exists() or not unplayed.exists()
