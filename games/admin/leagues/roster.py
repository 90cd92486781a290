"""Uploading a roster: first a preview, then the import."""

from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.leagues.claim_codes import Slip, hand_out
from games.admin.leagues.pages import list_of, show
from games.leagues.imports.rosters.importing import import_roster
from games.leagues.imports.rosters.planning import plan, summary
from games.leagues.imports.rosters.reading import read_roster
from games.leagues.imports.rosters.roster import LARGEST_FILE, MOST_MEMBERS, BadRoster, Entry
from games.models import League

LIMITS = f"Up to {MOST_MEMBERS:,} members and {LARGEST_FILE >> 20} MB."


def roster_page(request: HttpRequest, league: League) -> HttpResponse:
    faults = []
    if request.method == "POST":
        try:
            return (_import if "previewed" in request.POST else _preview)(request, league)
        except BadRoster as bad:
            faults = bad.faults
    return show(
        request,
        league,
        "roster",
        title="Import a roster",
        tab="Members",
        faults=faults,
        limits=LIMITS,
    )


def _preview(request: HttpRequest, league: League) -> HttpResponse:
    if not (upload := request.FILES.get("file")):
        raise BadRoster("Choose a file first.")
    roster = read_roster(upload.read(LARGEST_FILE + 1))
    steps = plan(league, roster.entries)
    return show(
        request,
        league,
        "roster_preview",
        title=f"Preview of {upload.name}",
        tab="Members",
        steps=steps,
        summary=summary(steps),
        notes=roster.notes,
        # The page carries the rows, so that the server keeps no upload and imports what was shown.
        previewed=_signer(league).sign_object(roster.entries, compress=True),
    )


@transaction.atomic
def _import(request: HttpRequest, league: League) -> HttpResponse:
    try:
        entries = [Entry(*row) for row in _signer(league).unsign_object(request.POST["previewed"])]
    except signing.BadSignature:
        raise BadRoster("That preview is no longer good. Choose the file again.") from None
    steps, codes = import_roster(league, entries)
    messages.success(request, f"The roster is imported: {summary(steps)}.")
    slips = [Slip(entry.name, entry.reference, code) for entry, code in codes.items()]
    return hand_out(request, league, slips) if slips else redirect(list_of(league, "membership"))


def _signer(league: League) -> signing.Signer:
    return signing.Signer(salt=f"roster of league {league.id}")
