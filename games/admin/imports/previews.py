"""What the previews share: finding the upload, and the choices that can be changed."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from games.admin.leagues.pages import show
from games.imports.sheets.sheet import LONGEST_CELL, BadSheet, Choices, Limits, Question
from games.imports.uploads import uploads_of
from games.models import League
from games.models.result_import import Upload
from players.names import is_plain_text

EXPIRED = "That preview is no longer good. If you have not imported it, choose the file again."
LABELS = {
    "encoding": "Encoding",
    "sheet": "Sheet",
    "names": "Names are in column",
    "dates": "Dates are written",
    "wins": "The score that wins",
    "again": "Matches voided with an earlier import",
}
#: A longer list of answers is a menu, and a shorter one is all in view.
MOST_BUTTONS = 3


class Expired(Exception):
    """Most often by Back after the import, so it must not say that nothing was imported."""


def start_again(request: HttpRequest) -> HttpResponse:
    messages.info(request, EXPIRED)
    return redirect(request.path)


def page(request: HttpRequest, league: League, template: str, **context: Any) -> TemplateResponse:
    response = show(request, league, template, **context)
    response.template_name = f"admin/imports/{template}.html"
    return response


def file_in(request: HttpRequest, limits: Limits) -> tuple[str, bytes]:
    if not (file := request.FILES.get("file")):
        raise BadSheet("Choose a file first.")
    return file.name or "", file.read(limits.file_bytes + 1)


def upload_in(request: HttpRequest, league: League, kind: str) -> Upload:
    try:
        return uploads_of(league).get(kind=kind, id=UUID(request.GET.get("upload", "")))
    except (ValueError, Upload.DoesNotExist):
        raise Expired from None


def go_to(request: HttpRequest, upload: Upload) -> HttpResponse:
    """A preview has an address of its own, so that Back and reloading find it."""
    return redirect(f"{request.path}?upload={upload.id}")


def has_changes(request: HttpRequest) -> bool:
    return bool(_changes(request))


def choices_in(request: HttpRequest, upload: Upload) -> Choices:
    """What is left as it was taken stays a guess, and is still checked as one."""
    changes = _changes(request)
    if "sheet" in changes:
        changes["names"] = ""  # Another sheet has other columns.
    return replace(Choices(**upload.choices), **changes)


def context_of(upload: Upload, questions: list[Question]) -> dict[str, Any]:
    return {
        "title": f"Preview of {upload.file_name}",
        "upload": upload,
        "questions": questions,
        "is_asked": any(not question.taken for question in questions),
        "fields": [field for question in questions for field in _fields(question)],
    }


def _changes(request: HttpRequest) -> dict[str, str]:
    changes = {}
    for choice in LABELS:
        answer = "+".join(filter(None, request.POST.getlist(choice)))[:LONGEST_CELL]
        if is_plain_text(answer) and answer not in ("", request.POST.get(f"taken_{choice}")):
            changes[choice] = answer
    return changes


def _fields(question: Question) -> list[dict[str, Any]]:
    choice, answers, taken = question
    field = {"name": choice, "label": LABELS[choice], "answers": answers.items(), "required": True}
    if choice != "names":
        return [field | {"taken": taken, "buttons": len(answers) <= MOST_BUTTONS}]
    first, *others = taken.split("+")
    more = {"label": "Followed by column", "required": False}
    return [field | {"taken": first}, *(field | more | {"taken": at} for at in others or [""])]
