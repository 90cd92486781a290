"""Importing a roster or results in the admin: the upload, its preview, and voiding an import."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from msgspec.structs import replace

from games.admin.leagues.claim_codes import Slip, hand_out
from games.admin.leagues.pages import ask, list_of, page_of, posted, reason_field, show
from games.imports import rosters, tables, uploads
from games.imports.cells import quoted
from games.imports.columns import EXPORT_ROLES, RESULTS_ROLES, ROSTER_ROLES
from games.imports.results import matches_of, standing_for, void_import
from games.imports.sheets import Choices, Report, counted
from games.leagues.access import Actor
from games.models import League, Upload

ROSTER, RESULTS = Upload.Kind.ROSTER, Upload.Kind.RESULTS
EXPIRED = "That preview is no longer good. If you have not imported it, choose the file again."
LABELS = {
    "encoding": "Encoding",
    "sheet": "Sheet",
    "header": "The headings are on",
    "dates": "Dates are written",
    "commas": "A cell with a comma in it has",
    "gaps": "After an empty row, or a date written afresh",
    "wins": "The score that wins",
    "earlier": "Earlier matches that this file does not have",
    "again": "Matches voided with an earlier import",
}
IMPORTS_SHOWN = 100
SLOW = timedelta(minutes=2)


class VoidForm(forms.Form):
    reason = reason_field(required=True)


def roster_page(request: HttpRequest, league: League) -> HttpResponse:
    size = f"Up to {rosters.MOST_MEMBERS:,} members and {rosters.LIMITS.file_bytes >> 20} MB."
    return _upload_page(request, league, ROSTER, title="Import a roster", tab="Members", size=size)


def results_page(request: HttpRequest, league: League) -> HttpResponse:
    return _upload_page(
        request,
        league,
        RESULTS,
        title="Import results",
        tab="Matches",
        # The size is that of any form in the admin. The command takes more.
        size=f"Up to {tables.MOST_MATCHES:,} matches and 10 MB.",
        imports=league.result_imports.all()[:IMPORTS_SHOWN],
    )


def void_page(request: HttpRequest, league: League) -> HttpResponse:
    asked = request.GET.get("import", "")
    is_an_id = asked.isdecimal() and len(asked) < 18
    if not (record := league.result_imports.filter(id=int(asked)).first() if is_an_id else None):
        raise Http404
    form = VoidForm(posted(request))

    def void() -> str:
        count = void_import(record, form.cleaned_data["reason"], Actor.of_user(request.user))
        return f"The import is voided: {counted(count)}."

    return ask(
        request,
        league,
        form,
        void,
        title="Void this import",
        explanation=f"This voids what still stands of {quoted(str(record))}, amended matches "
        f"included: {counted(len(standing_for(matches_of(record))))}. The members that it added "
        "stay. To bring the matches back, or a corrected file in their place, import the file and "
        "choose “Import them again”.",
        back=page_of(league, "import_results"),
    )


def _upload_page(request: HttpRequest, league: League, kind: str, **context: Any) -> HttpResponse:
    by = Actor.of_user(request.user)
    if file := request.FILES.get("file"):
        content = file.read(uploads.LIMITS[kind].file_bytes + 1)
        return _go_to(
            request, uploads.preview(league, kind, file.name or "", content, Choices(), by)
        )
    if "upload" not in request.GET:
        if request.method == "POST":
            messages.error(request, "Choose a file first.")
        return _page(request, league, kind, **context)
    upload = _upload_in(request, league, kind)
    if not upload or not (report := uploads.report_of(upload)):
        # Most often by Back after the import, so it must not say that nothing was imported.
        messages.info(request, EXPIRED)
        return redirect(request.path)
    if request.method != "POST" or upload.state != Upload.State.PREVIEWED:
        return _state_page(request, league, upload, report, context["tab"])
    # A changed choice is previewed, whichever button was pressed.
    choices = _choices_in(request.POST, upload, report)
    if "import" not in request.POST or report.faults or choices != uploads.choices_of(upload):
        content = bytes(upload.content)
        return _go_to(
            request, uploads.preview(league, kind, upload.file_name, content, choices, by)
        )
    codes, done = uploads.start_import(upload, by), uploads.report_of(upload)
    if kind == RESULTS or not done or upload.state != Upload.State.IMPORTED:
        return _go_to(request, upload)
    messages.success(request, f"The roster is imported: {done.summary}.")
    slips = [Slip(entry.name, entry.reference, code) for entry, code in codes.items()]
    return hand_out(request, league, slips) if slips else redirect(list_of(league, "membership"))


def _state_page(
    request: HttpRequest, league: League, upload: Upload, report: Report, tab: str
) -> HttpResponse:
    context = {"upload": upload, "report": report, "tab": tab}
    if upload.state == Upload.State.PREVIEWED:
        roles = ROSTER_ROLES if upload.kind == ROSTER else RESULTS_ROLES
        used = {column.role for column in report.columns}
        questions = [(LABELS[each.choice], each) for each in report.questions]
        return _page(
            request,
            league,
            "preview",
            title=f"Preview of {upload.file_name}",
            roles=roles | {role: label for role, label in EXPORT_ROLES.items() if role in used},
            asked=[(label, each) for label, each in questions if each.choice == report.asks],
            settled=[(label, q) for label, q in questions if q.taken and len(q.answers) > 1],
            **context,
        )
    context["title"] = f"Import of {upload.file_name}"
    if upload.state == Upload.State.IMPORTED:
        return _page(request, league, "imported", **context)
    is_slow = not upload.progress and timezone.now() - upload.created_at > SLOW
    response = _page(request, league, "progress", is_slow=is_slow, **context)
    response["Refresh"] = "2"
    return response


def _choices_in(sent: QueryDict, upload: Upload, report: Report) -> Choices:
    """Only an answer that was on offer is taken. One that is left as it was stays unchosen."""
    choices = uploads.choices_of(upload)
    offered = ROSTER_ROLES if upload.kind == ROSTER else RESULTS_ROLES | EXPORT_ROLES
    changes: dict[str, Any] = {
        each.choice: answer
        for each in report.questions
        if (answer := sent.get(each.choice)) in each.answers and answer != each.taken
    }
    if changes.keys() & {"sheet", "header"}:
        return replace(choices, columns={}, names="", **{"header": ""} | changes)
    roles = [(column, sent.get(f"column_{column.letter}", "")) for column in report.columns]
    roles = [each for each in roles if each[1] in offered]
    changed = {c.letter: role for c, role in roles if c.is_open or role != c.role}
    if changed:
        # The other menus are taken as they were shown, lest a change of shape change them too.
        shown = {column.letter: role for column, role in roles if role != "ignore"}
        changes |= {"columns": choices.columns | shown | changed, "names": ""}
    # What is to be voided depends on how the file is read, so it is asked again.
    return replace(choices, **{"earlier": ""} | changes) if changes else choices


def _upload_in(request: HttpRequest, league: League, kind: str) -> Upload | None:
    try:
        return uploads.uploads_of(league).filter(kind=kind, id=UUID(request.GET["upload"])).first()
    except ValueError:
        return None


def _go_to(request: HttpRequest, upload: Upload) -> HttpResponse:
    """A preview has an address of its own, so that Back and reloading find it."""
    return redirect(f"{request.path}?upload={upload.id}")


def _page(request: HttpRequest, league: League, template: str, **context: Any) -> HttpResponse:
    response = show(request, league, template, **context)
    response.template_name = f"admin/imports/{template}.html"
    return response


PAGES = {
    "roster": roster_page,
    "import-results": results_page,
    "void-import": void_page,
}
