"""Carrying out the plan for a file of results, all of it or none, and voiding a whole import.

The last move of each of the league's matches waits for the league's lock. So a large import is
written first and takes the lock last. If members changed meanwhile, it starts again under the lock.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.imports.cells import tidied
from games.imports.people import People
from games.imports.plans import Plan
from games.imports.rosters import BATCH, save_members
from games.imports.sheets import Report, Sheet, counted
from games.imports.tables import read_tables
from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import LockedLeague, changing, checked_reason
from games.leagues.corrections import void_all
from games.leagues.results import Importing, NewResult, record
from games.matches.paper_results import SeatResult, insert_rows
from games.matches.store.league_changes import lock_league
from games.matches.voiding import NothingToChange
from games.models import Correction, ImportedMatch, ImportedPlayer, League, Match, Membership
from games.models.result_import import LONGEST_FILE_NAME, ResultImport
from players.core.db import prepared
from players.core.pauses import with_pauses
from players.core.problems import Busy
from players.names import is_plain_text

#: Up to this many tables are quicker done under the lock than round it.
FEW = 100
#: One import of a league at a time. It is taken before the league's lock.
TAKE_TURN = "SELECT pg_advisory_xact_lock(hashtextextended('imports of league ' || %s::text, 0))"
#: Is told how many matches are written, and of how many.
Progress = Callable[[int, int], object]


def preview_results(league: League, sheet: Sheet) -> Report:
    return Plan(league, sheet, read_tables(sheet, People(league))).report()


def import_results(
    league: League,
    sheet: Sheet,
    by: Actor,
    file_name: str = "",
    on_progress: Progress = lambda done, of: None,
) -> Report:
    check_may(by, Power.MANAGE, league.id)
    tables = read_tables(sheet, People(league))

    @transaction.atomic
    def attempt(lock_first: bool) -> Report:
        prepared.rows(TAKE_TURN, [league.id])
        if lock_first:
            lock_league(league.id)
        members = _state_of(league.memberships.all())
        plan = Plan(league, sheet, tables)
        report = plan.report()
        if plan.new:
            saved = league.result_imports.create(
                file_name=storable(file_name), match_count=len(plan.new), by=by.name
            )
            importing = Importing(on_progress, brings_members=bool(plan.newcomers))
            record(league, _linked_results(saved, plan), by, importing)
        with changing(league.id, by) as edit:
            others = league.memberships.exclude(id__in=[new.id for new in plan.newcomers])
            if not lock_first and _state_of(others) != members:
                raise Busy("The members have changed since the plan was made.")
            replaced = Match.objects.filter(id__in=[each.original for each in plan.replaced])
            if count := _withdraw(edit, replaced):
                edit.log(Correction.Kind.VOID_IMPORT, "A newer file replaces them.", counted(count))
            if plan.new:
                _remember_people(plan)
                edit.log(Correction.Kind.IMPORT, note=counted(len(plan.new)))
        return report

    if len(tables) > FEW:
        with suppress(Busy, IntegrityError):
            return attempt(lock_first=False)
    return attempt(lock_first=True)


def void_import(saved: ResultImport, reason: str, by: Actor) -> int:
    """How many matches it voided. An amended match goes too; the members that it made stay."""
    with changing(saved.league_id, by) as edit:
        reason = checked_reason(reason, required=True)
        if not (count := _withdraw(edit, matches_of(saved))):
            raise NothingToChange("Every match of this import is voided already.")
        saved.voided_at = timezone.now()
        saved.save(update_fields=["voided_at"])
        day = saved.at.astimezone(saved.league.zone).date()
        edit.log(Correction.Kind.VOID_IMPORT, reason, f"{counted(count)} imported on {day}")
    return count


def matches_of(saved: ResultImport) -> QuerySet[Match]:
    return Match.objects.filter(imported__result_import=saved)


def standing_for(imported: QuerySet[Match]) -> dict[UUID, UUID]:
    """The matches that are not voided, each with the imported match that it is or amends."""
    rows, standing, originals = imported.order_by("created_at"), {}, dict[UUID | None, UUID]()
    while found := list(rows.values_list("id", "voided", "replaces")):
        for id, voided, replaces in found:
            originals[id] = originals.get(replaces, id)
            if not voided:
                standing[id] = originals[id]
        rows = Match.objects.filter(replaces__in=[id for id, voided, _ in found if voided])
    return standing


def storable(file_name: str) -> str:
    return "".join(filter(is_plain_text, tidied(file_name)))[:LONGEST_FILE_NAME]


def _withdraw(edit: LockedLeague, imported: QuerySet[Match]) -> int:
    if standing := standing_for(imported):
        void_all(edit, list(standing))
        ImportedMatch.objects.filter(match__in=standing.values()).update(withdrawn=True)
    return len(standing)


def _linked_results(saved: ResultImport, plan: Plan) -> list[NewResult]:
    """Saves the new members, and what each match will be known by."""
    save_members(plan.newcomers)
    ImportedMatch.objects.filter(match__in=[e.original for e in plan.superseded.values()]).delete()
    times, members, results, links = plan.times_of_play(), plan.people.members, [], []
    for table in with_pauses(plan.new):
        old_copy = plan.superseded.get(table.line)
        result = NewResult(
            plan.variant_of(table),
            [SeatResult(members[p.person], p.place, p.total, p.turns) for p in table.placings],
            times[table.line],
            friendly=not table.ranked,
            voided=table.voided,
            # So that the old copy cannot be restored beside the new one.
            replaces=old_copy.last if old_copy else None,
        )
        results.append(result)
        link = {"match_id": result.id, "result_import_id": saved.id, "withdrawn": False}
        links.append(
            link | table.when._asdict() | {"details": table.details, "source_id": table.source_id}
        )
    insert_rows(ImportedMatch, links)
    return results


def _remember_people(plan: Plan) -> None:
    """So that they are found again after a rename. The league must be locked."""
    names: dict[int, set[str]] = defaultdict(set)
    sources = []
    for person, member in plan.people.members.items():
        if member.id and not plan.people.standing_for(member).player.erased_at:
            names[member.id] |= {person.name} - {"", *member.imported_as}
        if member.id and person.source_id and not plan.people.is_known(person):
            sources.append(ImportedPlayer(member=member, source_id=person.source_id))
    ImportedPlayer.objects.bulk_create(sources, BATCH)
    members = list(Membership.objects.filter(id__in=[id for id in names if names[id]]))
    for member in members:
        member.imported_as = sorted({*member.imported_as, *names[member.id]})
    Membership.objects.bulk_update(members, ["imported_as"], BATCH)


def _state_of(members: QuerySet[Membership]) -> set[tuple[object, ...]]:
    fields = ("id", "player", "status", "merged_into", "roster_name", "reference")
    return set(members.values_list(*fields, "player__erased_at"))
