"""Fresh claim codes, as slips to print or a file to keep. They are shown once."""

import json
from base64 import b64encode, urlsafe_b64encode
from typing import NamedTuple

from cryptography.fernet import Fernet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.admin.leagues.pages import page_of, show
from games.admin.member_names import Names
from games.leagues.access import Actor
from games.leagues.exports.csv_files import csv_lines, heading
from games.leagues.members.claims import issue_claim_code
from games.models import League, Membership
from games.pages.league_pages import address


class Slip(NamedTuple):
    name: str
    reference: str
    code: str


def new_slip(member: Membership, by: Actor, names: Names) -> Slip:
    code = issue_claim_code(member, by)
    name = member.name if member.reference else names.of_player(member.league_id, member.player)
    return Slip(name, member.reference, code)


def hand_out(request: HttpRequest, league: League, slips: list[Slip]) -> HttpResponse:
    """The session carries them over one redirect, so that reloading the page makes no new ones.

    Sessions are in the database and its backups, so they are sealed under the server's key.
    """
    if slips:
        request.session[_key(league)] = [*request.session.get(_key(league), []), _sealed(slips)]
    return redirect(page_of(league, "claim_codes"))


def codes_page(request: HttpRequest, league: League) -> HttpResponse:
    slips = [slip for each in request.session.pop(_key(league), []) for slip in _opened(each)]
    sheet = heading(["name", "reference", "claim code"]) + csv_lines(slips)
    download = f"data:text/csv;base64,{b64encode(sheet).decode()}"
    return show(
        request,
        league,
        "codes",
        title="Claim codes",
        tab="Members",
        slips=slips,
        download=download,
        play_url=address(request, reverse("play")),
    )


def _key(league: League) -> str:
    return f"sealed_claim_codes_{league.id}"


def _sealed(slips: list[Slip]) -> str:
    return _seal().encrypt(json.dumps(slips).encode()).decode()


def _opened(sealed: str) -> list[Slip]:
    return [Slip(*each) for each in json.loads(_seal().decrypt(sealed))]


def _seal() -> Fernet:
    """A new secret key ends every session, so none is left with slips that it cannot open."""
    return Fernet(urlsafe_b64encode(salted_hmac("claim codes", "", algorithm="sha256").digest()))
