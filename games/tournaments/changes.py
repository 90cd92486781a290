"""The one way to change a tournament: under its league's lock, and settling it afterwards."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Protocol
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games.leagues.access import Actor, Power
from games.leagues.changes import changing
from games.leagues.filters import Filter
from games.leagues.walkovers import Walkover, walkovers_in
from games.matches.early_ends import call_off
from games.matches.store.league_changes import append_changes
from games.models import Correction, LeagueChange, Match, Tournament
from games.tournaments.problems import TournamentOver
from games.tournaments.progress import Progress, still_in
from games.tournaments.standings import winners
from players.names import isolated

Status = Tournament.Status


class Log(Protocol):
    def __call__(
        self, kind: Correction.Kind, where: str, players: Collection[UUID] | None = None
    ) -> None:
        """Write a line in the league's corrections, or one about each of `players`."""


@contextmanager
def changing_tournament(
    tournament: Tournament, by: Actor, power: Power | None = Power.MANAGE
) -> Iterator[Log]:
    """A transaction in which `tournament` is up to date, and nobody else changes it."""
    with changing(tournament.league_id, by, power) as edit:

        def log(kind: Correction.Kind, where: str, players: Collection[UUID] | None = None) -> None:
            note = ", ".join(filter(None, [isolated(tournament.name), where])) + "."
            members = tournament.league.memberships.filter(player__in=players or ())
            for member in [None] if players is None else members:
                edit.log(kind, note=note, member=member)

        tournament.refresh_from_db()
        walkovers = _walkovers_at(tournament)
        yield log
        # Whatever else alters a walkover is a change of members or a result, and says so itself.
        if _walkovers_at(tournament) != walkovers:
            edit.announce("adjusted", tournament_id=tournament.id)


def _walkovers_at(tournament: Tournament) -> list[tuple[Walkover, int]]:
    """Each with the variant under which it counts."""
    if not tournament.walkovers_count:
        return []
    found = walkovers_in(tournament.league_id, Filter(tournament=tournament))
    return [(each, tournament.variant_id) for each in found]


def check_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise TournamentOver(f"This tournament is {tournament.status}. A manager can reopen it.")


def is_stopped(tournament: Tournament) -> bool:
    """One that finished by itself can still be put right, and may then run again."""
    return tournament.ended_early or tournament.status == Status.CANCELLED


def check_not_stopped(tournament: Tournament) -> None:
    if is_stopped(tournament):
        check_not_over(tournament)


def note_on_draft(tournament: Tournament, note: str) -> str:
    """The night's page shows it until a round is drawn, started or dropped."""
    Tournament.objects.filter(id=tournament.id).update(draft_note=note)
    return note


def discard_draft(tournament: Tournament, because: str) -> str:
    """It gives what the organiser is told, if there was a draft."""
    if (draft := tournament.drawn.defer("plan").filter(started_at=None).first()) is None:
        return ""
    draft.delete()
    return note_on_draft(
        tournament,
        f"The draw for {draft.in_a_sentence} was thrown away, because {because}. "
        "Any lists and slips that were printed for it are out of date.",
    )


def publish(tournament: Tournament) -> None:
    """After any change that its readers can see. A draft is not one."""
    settle(tournament)
    announce(tournament)


def announce(tournament: Tournament) -> None:
    append_changes(tournament.league_id, LeagueChange.Type.TOURNAMENT, tournament_id=tournament.id)


def settle(tournament: Tournament) -> bool:
    """Bring its status and its winners into line with its tables. True if the status changed."""
    tournament.refresh_from_db()
    progress, before = Progress.of(tournament), tournament.status
    if not is_stopped(tournament):
        status = status_of(progress)
        tournament.held_open &= status == Status.FINISHED
        tournament.status = Status.RUNNING if tournament.held_open else status
    tournament.started_at = progress.started[0].round.started_at if progress.started else None
    over_since = tournament.finished_at or timezone.now()
    tournament.finished_at = over_since if tournament.is_over else None
    tournament.save(update_fields=["status", "held_open", "started_at", "finished_at"])
    won = winners(progress) if tournament.status == Status.FINISHED else []
    tournament.entrants.filter(won=True).exclude(id__in=won).update(won=False)
    tournament.entrants.filter(won=False, id__in=won).update(won=True)
    if tournament.is_over:
        discard_draft(tournament, "the tournament ended")
        _call_off(tournament.matches.filter(status=Match.Status.WAITING))
    return tournament.status != before


def status_of(progress: Progress) -> str:
    if not progress.started:
        return Status.OPEN
    if any(sitting.match_status == Match.Status.PLAYING for sitting in progress.out):
        return Status.RUNNING
    goes_on = progress.tournament.cut or progress.knockout or not progress.next_is_knockout
    if len(still_in(progress)) < 2 or not (progress.out or goes_on):
        return Status.FINISHED
    return Status.RUNNING


def _call_off(matches: QuerySet[Match]) -> None:
    for match_id in matches.order_by("id").values_list("id", flat=True):
        call_off(match_id)
