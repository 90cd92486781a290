"""Uploading results: the file, its preview, the progress of a large one, and what it did."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.admin.imports import previews
from games.imports.results.tables import LIMITS, MOST_MATCHES
from games.imports.results.uploaded import preview, report_of, start_import
from games.imports.sheets.sheet import BadSheet, Choices
from games.leagues.access import Actor
from games.models import League
from games.models.result_import import Upload
from players.core.problems import Problem

#: The size is that of any form in the admin. The command takes more.
SIZE = f"Up to {MOST_MATCHES:,} matches and 10 MB."
IMPORTS_SHOWN = 100
SLOW = timedelta(minutes=2)


def results_page(request: HttpRequest, league: League) -> HttpResponse:
    faults, actor = [], Actor.of_user(request.user)
    try:
        if "upload" in request.GET and not request.FILES:
            upload = previews.upload_in(request, league, Upload.Kind.RESULTS)
            if request.method != "POST":
                return _upload_page(request, league, upload)
            return previews.go_to(request, _answer(request, upload, actor))
        if request.method == "POST":
            file_name, content = previews.file_in(request, LIMITS)
            return previews.go_to(request, preview(league, file_name, content, Choices(), actor))
    except previews.Expired:
        return previews.start_again(request)
    except BadSheet as bad:
        faults = bad.faults
    except Problem as problem:
        faults = [problem.detail]
    return previews.page(
        request,
        league,
        "results",
        title="Import results",
        tab="Matches",
        faults=faults,
        size=SIZE,
        imports=league.result_imports.all()[:IMPORTS_SHOWN],
    )


def _answer(request: HttpRequest, upload: Upload, actor: Actor) -> Upload:
    """A changed choice is previewed, whichever button was pressed."""
    if upload.state != Upload.State.PREVIEWED:
        return upload
    if "import" in request.POST and not (previews.has_changes(request) or report_of(upload).faults):
        start_import(upload, actor)
        return upload
    choices = previews.choices_in(request, upload)
    return preview(upload.league, upload.file_name, bytes(upload.content), choices, actor)


def _upload_page(request: HttpRequest, league: League, upload: Upload) -> HttpResponse:
    report = report_of(upload)
    context = previews.context_of(upload, report.questions) | {"tab": "Matches", "report": report}
    if upload.state == Upload.State.PREVIEWED:
        return previews.page(request, league, "results_preview", faults=report.faults, **context)
    context["title"] = f"Import of {upload.file_name}"
    if upload.state == Upload.State.IMPORTED:
        return previews.page(request, league, "results_imported", **context)
    is_slow = not upload.progress and timezone.now() - upload.created_at > SLOW
    response = previews.page(request, league, "progress", is_slow=is_slow, **context)
    response["Refresh"] = "2"
    return response
