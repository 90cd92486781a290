"""Previewing and importing an uploaded file: at once if it is small, and otherwise as a job."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError, connections, transaction

from games.imports.results.importing import import_results
from games.imports.results.people import People
from games.imports.results.planning import plan
from games.imports.results.reading import read_results
from games.imports.results.reports import Report, report_on
from games.imports.results.tables import LIMITS
from games.imports.sheets.sheet import BadSheet, Choices, Limits, TooLarge
from games.imports.uploads import drop_previews, store_upload
from games.jobs.queue import job
from games.leagues.access import Actor, Power, check_may
from games.models import League
from games.models.result_import import Upload
from players.core.problems import Problem

State = Upload.State
#: What a web worker takes on itself.
QUICK = replace(
    LIMITS, file_bytes=256 << 10, lines=2000, unpacked_bytes=2 << 20, xml_elements=50_000, seconds=2
)
FAILED = "Something went wrong on the server. Try again, and if it fails, tell whoever runs it."
#: Whoever is deleting the upload may be waiting for the import, so this waits for nobody.
SET_PROGRESS = """
    UPDATE games_upload SET progress = %s
    WHERE id = (SELECT id FROM games_upload WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED)
"""


def report_of(upload: Upload) -> Report:
    return msgspec.json.decode(upload.report, type=Report)


def preview(league: League, file_name: str, content: bytes, choices: Choices, by: Actor) -> Upload:
    upload = store_upload(league, Upload.Kind.RESULTS, file_name, content, choices, by)
    _start(upload, by)
    return upload


def start_import(upload: Upload, by: Actor) -> None:
    """A second press of the button finds it started, and does nothing."""
    check_may(by, Power.MANAGE, upload.league_id)
    ready = Upload.objects.filter(id=upload.id, state=State.PREVIEWED)
    with transaction.atomic():
        if ready.update(state=State.IMPORTING):
            upload.state = State.IMPORTING
            _start(upload, by)


@job(queue="imports")
def work_on_upload(upload_id: str, state: str, by: dict[str, Any]) -> None:
    if upload := Upload.objects.filter(id=upload_id, state=state).first():
        try:
            _work(upload, msgspec.convert(by, Actor), LIMITS, partial(_show_progress, upload))
        except (OperationalError, InterfaceError):
            raise  # The job is tried again.
        except Exception:
            _finish(upload, State.PREVIEWED, Report(faults=[FAILED]))
            raise


def _start(upload: Upload, by: Actor) -> None:
    try:
        _work(upload, by, QUICK, lambda done, of: None)
    except TooLarge:
        work = work_on_upload.configure(lock=f"imports:{upload.league_id}")
        work.defer(upload_id=str(upload.id), state=upload.state, by=msgspec.to_builtins(by))


def _work(upload: Upload, by: Actor, limits: Limits, progress: Callable[[int, int], None]) -> None:
    league, choices = upload.league, Choices(**upload.choices)
    again = choices.again == "yes"
    try:
        results = read_results(bytes(upload.content), choices, People(league), limits)
        if upload.state == State.READING:
            report = report_on(league, plan(league, results, again))
        else:
            report = import_results(league, results, by, upload.file_name, again, progress)
    except BadSheet as bad:
        if isinstance(bad, TooLarge) and limits is QUICK:
            raise
        report = Report(faults=bad.faults, questions=bad.all_questions)
    except Problem as problem:
        report = Report(faults=[problem.detail])
    is_done = upload.state == State.IMPORTING and not report.faults
    _finish(upload, State.IMPORTED if is_done else State.PREVIEWED, report)


def _finish(upload: Upload, state: str, report: Report) -> None:
    fields = {"state": state, "report": msgspec.json.encode(report).decode(), "progress": 0}
    if state == State.IMPORTED:
        fields["content"] = b""
        drop_previews(upload)
    Upload.objects.filter(id=upload.id).update(**fields)


def _show_progress(upload: Upload, done: int, of: int) -> None:
    """On a connection of its own, since nothing of the import's can be seen until it commits."""
    with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
        cursor.execute(SET_PROGRESS, [done, upload.id])
