"""Uploading a roster: first a preview, then the import."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.imports import previews
from games.admin.leagues.claim_codes import Slip, hand_out
from games.admin.leagues.pages import list_of
from games.imports.rosters.importing import import_roster
from games.imports.rosters.planning import plan, summary
from games.imports.rosters.reading import read_roster
from games.imports.rosters.roster import LIMITS, MOST_MEMBERS, Entry
from games.imports.sheets.sheet import BadSheet, Choices
from games.imports.uploads import drop_previews, store_upload
from games.leagues.access import Actor
from games.models import League
from games.models.result_import import Upload
from players.core.problems import Problem

ROSTER = Upload.Kind.ROSTER
SIZE = f"Up to {MOST_MEMBERS:,} members and {LIMITS.file_bytes >> 20} MB."


def roster_page(request: HttpRequest, league: League) -> HttpResponse:
    faults = []
    try:
        if request.method == "POST":
            return _answer(request, league)
        if "upload" in request.GET:
            return _preview(request, league, previews.upload_in(request, league, ROSTER))
    except previews.Expired:
        return previews.start_again(request)
    except BadSheet as bad:
        faults = bad.faults
    except Problem as problem:
        faults = [problem.detail]
    return previews.page(
        request, league, "roster", title="Import a roster", tab="Members", faults=faults, size=SIZE
    )


def _answer(request: HttpRequest, league: League) -> HttpResponse:
    if "previewed" in request.POST and not previews.has_changes(request):
        return _import(request, league)
    if "upload" not in request.GET or request.FILES:
        (file_name, content), choices = previews.file_in(request, LIMITS), Choices()
    else:
        earlier = previews.upload_in(request, league, ROSTER)
        file_name, content = earlier.file_name, bytes(earlier.content)
        choices = previews.choices_in(request, earlier)
    by = Actor.of_user(request.user)
    return previews.go_to(request, store_upload(league, ROSTER, file_name, content, choices, by))


def _preview(request: HttpRequest, league: League, upload: Upload) -> HttpResponse:
    context: dict[str, Any]
    questions = []
    try:
        roster = read_roster(bytes(upload.content), Choices(**upload.choices))
        questions, steps = roster.questions, plan(league, roster.entries)
        # The page carries the rows, so that what is imported is what was shown.
        previewed = _signer(league).sign_object(roster.entries, compress=True)
        context = {"steps": steps, "summary": summary(steps), "previewed": previewed}
        context["notes"] = roster.notes
    except BadSheet as bad:
        if not (questions := questions or bad.all_questions):
            raise
        context = {"faults": bad.faults}
    context |= previews.context_of(upload, questions)
    return previews.page(request, league, "roster_preview", tab="Members", **context)


@transaction.atomic
def _import(request: HttpRequest, league: League) -> HttpResponse:
    try:
        entries = [Entry(*row) for row in _signer(league).unsign_object(request.POST["previewed"])]
    except signing.BadSignature:
        raise previews.Expired from None
    steps, codes = import_roster(league, entries, Actor.of_user(request.user))
    with suppress(previews.Expired):
        drop_previews(previews.upload_in(request, league, ROSTER))
    messages.success(request, f"The roster is imported: {summary(steps)}.")
    slips = [Slip(entry.name, entry.reference, code) for entry, code in codes.items()]
    return hand_out(request, league, slips) if slips else redirect(list_of(league, "membership"))


def _signer(league: League) -> signing.Signer:
    return signing.Signer(salt=f"roster of league {league.id}")
