"""The rows that a plan adds, a batch at a time."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import connection

from games.imports.results.planning import Plan
from games.imports.results.tables import Table
from games.imports.results.timing import times_of_play
from games.imports.rosters.importing import BATCH, save_members
from games.matches.paper_results import SeatResult
from games.matches.store.bulk_results import PaperMatch, insert_rows, write_results
from games.models import Membership
from games.models.result_import import ImportedMatch, ImportedPlayer, ResultImport

#: Is told how many matches are written, and of how many.
Progress = Callable[[int, int], object]


def write_matches(record: ResultImport, plan: Plan, on_progress: Progress) -> list[PaperMatch]:
    for member in plan.newcomers:
        member.imported_as = [member.roster_name]
    save_members(plan.newcomers)
    ImportedMatch.objects.filter(match__in=[each.original for each in plan.superseded]).delete()
    # A seat taken under a merged member's name goes back to them if the merge is undone.
    seated = {
        person: Membership(id=member.id, player_id=plan.people.player_of(person))
        for person, member in plan.people.members.items()
    }

    def paper_match(table: Table, played_at: datetime) -> PaperMatch:
        results = [SeatResult(seated[p.person], p.place, p.total, p.turns) for p in table.placings]
        variant = plan.variants.of(table)
        return PaperMatch(variant, played_at, results, not table.ranked, table.voided)

    times = times_of_play(record.league, plan.new, [table for table, _ in plan.known])
    matches: list[PaperMatch] = []
    for start in range(0, len(plan.new), BATCH):
        on_progress(start, len(plan.new))
        tables = plan.new[start : start + BATCH]
        batch = [paper_match(table, next(times)) for table in tables]
        write_results(record.league_id, batch)
        insert_rows(
            ImportedMatch, [_link(record, *each) for each in zip(tables, batch, strict=True)]
        )
        _check_references()
        matches += batch
    on_progress(len(matches), len(matches))
    return matches


def remember_people(plan: Plan) -> None:
    """So that they are found again after a rename. The league must be locked."""
    names: dict[int, set[str]] = defaultdict(set)
    sources = []
    for person, member in plan.people.members.items():
        if member.id and not plan.people.standing_for(member).player.erased_at:
            names[member.id] |= {person.name} - {*member.imported_as}
        if member.id and person.source_id and not plan.people.is_known(person):
            sources.append(ImportedPlayer(member=member, source_id=person.source_id))
    ImportedPlayer.objects.bulk_create(sources, BATCH)
    members = list(Membership.objects.filter(id__in=[id for id in names if names[id]]))
    for member in members:
        member.imported_as = sorted({*member.imported_as, *names[member.id]})
    Membership.objects.bulk_update(members, ["imported_as"], BATCH)


def _link(record: ResultImport, table: Table, match: PaperMatch) -> dict[str, Any]:
    return {
        "match_id": match.id,
        "result_import_id": record.id,
        "day": table.when.day,
        "time": table.when.time,
        "details": table.details,
        "source_id": table.source_id,
        "withdrawn": False,
    }


def _check_references() -> None:
    """Django leaves foreign keys for the commit, when the league is locked.

    A plan that was made for checking them while the tables were small reads each whole table.
    """
    with connection.cursor() as cursor:
        cursor.execute("DISCARD PLANS")
    connection.check_constraints()
