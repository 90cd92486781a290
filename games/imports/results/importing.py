"""Carrying out the plan for a file of results: all of it, or none.

The last move of each of the league's matches waits for the league's lock. So a large import is
written first and takes the lock last. If members changed meanwhile, it starts again under the lock.
"""

import time
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from games.imports.results.notes import counted
from games.imports.results.planning import plan
from games.imports.results.reports import Report, report_on
from games.imports.results.tables import Results
from games.imports.results.writing import Progress, remember_people, write_matches
from games.imports.uploads import storable
from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import LeagueEdit, changing
from games.leagues.standings.revisions import noted_afterwards
from games.matches.store.bulk_results import PaperMatch
from games.matches.store.league_changes import lock_league
from games.models import Correction, League, Membership
from games.models.result_import import ResultImport
from players.core.db import prepared

#: Up to this many tables are quicker done under the lock than round it.
FEW = 100
TRIES_FOR_THE_LOCK, PAUSE_SECONDS = 50, 0.02
#: One import of a league at a time. It is taken before the league's lock.
TAKE_TURN = "SELECT pg_advisory_xact_lock(hashtextextended('imports of league ' || %s::text, 0))"


class Overtaken(Exception):
    """The league's members have changed since the plan was made, or may be changing."""


def import_results(
    league: League,
    results: Results,
    by: Actor,
    file_name: str = "",
    again: bool = False,
    on_progress: Progress = lambda done, of: None,
) -> Report:
    check_may(by, Power.MANAGE, league.id)

    @transaction.atomic
    def attempt(lock_first: bool) -> Report:
        prepared.rows(TAKE_TURN, [league.id])
        if lock_first:
            lock_league(league.id)
        members = _state_of(league.memberships.all())
        planned = plan(league, results, again)
        report = report_on(league, planned)
        if not planned.new:
            return report
        record = ResultImport.objects.create(
            league=league,
            file_name=storable(file_name),
            match_count=len(planned.new),
            by=by.name,
        )
        with noted_afterwards(league.id):
            matches = write_matches(record, planned, on_progress)
            if not lock_first:
                _lock_without_queueing(league)
                others = league.memberships.exclude(id__in=[new.id for new in planned.newcomers])
                if _state_of(others) != members:
                    raise Overtaken
        with changing(league.id, by) as edit:
            remember_people(planned)
            _announce(edit, matches, bool(planned.newcomers))
        return report

    if len(results.tables) > FEW:
        with suppress(Overtaken, IntegrityError):
            return attempt(lock_first=False)
    return attempt(lock_first=True)


def _state_of(members: QuerySet[Membership]) -> set[tuple[object, ...]]:
    fields = ("id", "player", "status", "merged_into", "roster_name", "reference")
    return set(members.values_list(*fields, "player__erased_at"))


def _lock_without_queueing(league: League) -> None:
    """Whoever holds it may be waiting for this import's rows, so to queue could deadlock."""
    row = League.objects.filter(id=league.id).select_for_update(no_key=True, skip_locked=True)
    for _ in range(TRIES_FOR_THE_LOCK):
        if list(row.values_list("id")):
            return
        time.sleep(PAUSE_SECONDS)
    raise Overtaken


def _announce(edit: LeagueEdit, matches: list[PaperMatch], new_members: bool) -> None:
    edit.log(Correction.Kind.IMPORT, note=counted(len(matches)))
    if new_members:
        edit.announce("members")
    edit.announce("result", [match.id for match in matches])
    if voided := [match.id for match in matches if match.voided]:
        edit.announce("voided", voided)
