"""Voiding all that one import brought in."""

from uuid import UUID

from django.utils import timezone

from games.imports.results.notes import counted
from games.leagues.access import Actor
from games.leagues.changes import changing, checked_reason
from games.leagues.standings.revisions import noted_afterwards
from games.matches.voiding import NothingToChange, void_many
from games.models import Correction, Match
from games.models.result_import import ImportedMatch, ResultImport


def void_import(record: ResultImport, reason: str, by: Actor) -> int:
    """How many matches it voided. An amended match goes too; the members that it made stay."""
    with changing(record.league_id, by) as edit:
        reason = checked_reason(reason, required=True)
        if not (standing := standing_matches(record)):
            raise NothingToChange("Every match of this import is voided already.")
        with noted_afterwards(record.league_id):
            void_many(standing)
        ImportedMatch.objects.filter(match__in=standing.values()).update(withdrawn=True)
        record.voided_at = timezone.now()
        record.save(update_fields=["voided_at"])
        day = record.at.astimezone(record.league.zone).date()
        edit.log(Correction.Kind.VOID_IMPORT, reason, f"{counted(len(standing))} imported on {day}")
        edit.announce("voided", list(standing))
    return len(standing)


def standing_matches(record: ResultImport) -> dict[UUID, UUID]:
    """Those that are not voided, each with the imported match that it is or amends."""
    fields = ("id", "voided", "replaces")
    rows = Match.objects.filter(imported__result_import=record).order_by("created_at")
    standing, originals = {}, dict[UUID | None, UUID]()
    while found := list(rows.values_list(*fields)):
        for id, voided, replaces in found:
            originals[id] = originals.get(replaces, id)
            if not voided:
                standing[id] = originals[id]
        rows = Match.objects.filter(replaces__in=[id for id, voided, _ in found if voided])
    return standing
