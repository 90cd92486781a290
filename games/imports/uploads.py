"""An uploaded file between its preview and its import. A large one is left to a job."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.db import InterfaceError, OperationalError, connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.imports import rosters, tables
from games.imports.results import Progress, import_results, preview_results, storable
from games.imports.rosters import Entry
from games.imports.sheets import BadSheet, Choices, Limits, Report, Sheet, TooLarge
from games.jobs.queue import job
from games.leagues.access import Actor, Power, check_may
from games.models import League
from games.models.result_import import RememberedChoices, Upload
from players.core.problems import Problem

State, Kind = Upload.State, Upload.Kind
KEPT_FOR = timedelta(hours=1)
#: For a league. Each change of a choice is one, so that a preview never changes under its reader.
MOST_UPLOADS = 10
MOST_REMEMBERED = 20
#: The choices that hold for every file with the same headings.
REMEMBERED = ("columns", "dates", "commas", "gaps", "wins")
LIMITS: dict[str, Limits] = {Kind.ROSTER: rosters.LIMITS, Kind.RESULTS: tables.LIMITS}
#: What a web worker takes on itself, of results.
QUICK = replace(
    tables.LIMITS,
    file_bytes=256 << 10,
    lines=2000,
    unpacked_bytes=2 << 20,
    xml_elements=50_000,
    seconds=2,
)
FAILED = "Something went wrong on the server. Try again, and if it fails, tell whoever runs it."
#: Whoever is deleting the upload may be waiting for the import, so this waits for nobody.
SET_PROGRESS = """
    UPDATE games_upload SET progress = %s
    WHERE id = (SELECT id FROM games_upload WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED)
"""


def preview(
    league: League, kind: str, file_name: str, content: bytes, choices: Choices, by: Actor
) -> Upload:
    check_may(by, Power.MANAGE, league.id)
    waiting = league.uploads.exclude(state=State.IMPORTING).order_by("-created_at")
    _delete(league.uploads.filter(id__in=waiting[MOST_UPLOADS - 1 :].values("id")))
    upload = league.uploads.create(
        kind=kind,
        file_name=storable(file_name),
        content=content,
        choices=msgspec.to_builtins(choices),
        report=_stored(Report([], [])),
    )
    _start(upload, by)
    return upload


@transaction.atomic
def start_import(upload: Upload, by: Actor) -> dict[Entry, str]:
    """Gives a roster's new claim codes. A second press of the button does nothing."""
    check_may(by, Power.MANAGE, upload.league_id)
    if not Upload.objects.filter(id=upload.id, state=State.PREVIEWED).update(state=State.IMPORTING):
        return {}
    upload.state = State.IMPORTING
    return _start(upload, by)


@job("work_on_upload", queue="imports")
def work_on_upload(upload_id: str, state: str, by: dict[str, Any]) -> None:
    if upload := Upload.objects.filter(id=upload_id, state=state).first():
        try:
            actor = msgspec.convert(by, Actor)
            _work(upload, actor, LIMITS[upload.kind], partial(_show_progress, upload))
        except (OperationalError, InterfaceError):
            raise  # The job is tried again.
        except Exception:
            _finish(upload, State.PREVIEWED, Report([], [], faults=[FAILED]))
            raise


def uploads_of(league: League) -> QuerySet[Upload]:
    return league.uploads.filter(created_at__gt=timezone.now() - KEPT_FOR).defer("content")


def choices_of(upload: Upload | RememberedChoices) -> Choices:
    return msgspec.convert(upload.choices, Choices)


def report_of(upload: Upload) -> Report | None:
    """None for an upload that an earlier release previewed."""
    try:
        return msgspec.json.decode(upload.report, type=Report)
    except msgspec.ValidationError:
        return None


def forget_uploads(player_id: UUID) -> None:
    """For a player who is erased: any upload to one of their leagues may name them."""
    _delete(Upload.objects.filter(league__memberships__player=player_id))


def purge_old_uploads() -> None:
    _delete(Upload.objects.filter(created_at__lte=timezone.now() - KEPT_FOR))


def _start(upload: Upload, by: Actor) -> dict[Entry, str]:
    limits = QUICK if upload.kind == Kind.RESULTS else rosters.LIMITS
    try:
        return _work(upload, by, limits, lambda done, of: None)
    except TooLarge:
        work = work_on_upload.configure(lock=f"imports:{upload.league_id}")
        work.defer(upload_id=str(upload.id), state=upload.state, by=msgspec.to_builtins(by))
        return {}


def _work(upload: Upload, by: Actor, limits: Limits, progress: Progress) -> dict[Entry, str]:
    league, is_a_preview, codes = upload.league, upload.state == State.READING, dict[Entry, str]()
    earlier = league.remembered_choices.filter(kind=upload.kind) if is_a_preview else []
    remembered = {each.digest: choices_of(each) for each in earlier}
    sheet = Sheet(bytes(upload.content), limits, choices_of(upload), remembered)
    try:
        if upload.kind == Kind.ROSTER and is_a_preview:
            report = rosters.preview_roster(league, sheet)
        elif upload.kind == Kind.ROSTER:
            report, codes = rosters.import_roster(league, sheet, by)
        elif is_a_preview:
            report = preview_results(league, sheet)
        else:
            report = import_results(league, sheet, by, upload.file_name, progress)
    except BadSheet as bad:
        if isinstance(bad, TooLarge) and limits is QUICK:
            raise
        report = sheet.refusal(bad)
    except Problem as problem:
        report = sheet.report(faults=[problem.detail])
    upload.choices = msgspec.to_builtins(sheet.choices)
    if is_a_preview or report.faults:
        _finish(upload, State.PREVIEWED, report)
    else:
        _finish(upload, State.IMPORTED, report, content=b"")
        same = league.uploads.filter(kind=upload.kind, file_name=upload.file_name)
        _delete(same.filter(state=State.PREVIEWED))
        _remember(upload, sheet.digest)
    return codes


def _finish(upload: Upload, state: str, report: Report, **fields: object) -> None:
    upload.state, upload.report = state, _stored(report)
    Upload.objects.filter(id=upload.id).update(
        state=state, report=upload.report, choices=upload.choices, progress=0, **fields
    )


def _stored(report: Report) -> str:
    return msgspec.json.encode(report).decode()


def _remember(upload: Upload, digest: str) -> None:
    kept = upload.league.remembered_choices
    if digest and (choices := {k: upload.choices[k] for k in REMEMBERED if upload.choices[k]}):
        latest = {"choices": choices, "at": timezone.now()}
        kept.update_or_create(kind=upload.kind, digest=digest, defaults=latest)
        kept.filter(id__in=kept.order_by("-at")[MOST_REMEMBERED:].values("id")).delete()


def _show_progress(upload: Upload, done: int, of: int) -> None:
    """On a connection of its own, since nothing of the import's can be seen until it commits."""
    with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
        cursor.execute(SET_PROGRESS, [done, upload.id])


@transaction.atomic
def _delete(uploads: QuerySet[Upload]) -> None:
    """An upload that is locked is being imported, by someone who may be waiting for the caller."""
    free = uploads.select_for_update(of=["self"], skip_locked=True).values_list("id", flat=True)
    Upload.objects.filter(id__in=list(free)).delete()
