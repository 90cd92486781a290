"""Voiding and restoring matches, and the log of every correction."""

from django.db import transaction
from django.db.models import Model

from games.models import Correction, Match
from games.models.correction import LONGEST_REASON
from games.play.voiding import set_voided
from players.core.problems import Invalid


def void(match: Match, reason: str, by: str) -> Correction:
    return _correct(match, Correction.Kind.VOID, reason, by)


def restore(match: Match, reason: str, by: str) -> Correction:
    return _correct(match, Correction.Kind.RESTORE, reason, by)


def log(
    league_id: int, kind: Correction.Kind, by: str, reason: str = "", **about: Model | None
) -> Correction:
    reason = " ".join(reason.replace("\0", " ").split())
    if len(reason) > LONGEST_REASON:
        raise Invalid.at("reason", detail=f"Keep it to {LONGEST_REASON} characters.")
    return Correction.objects.create(league_id=league_id, kind=kind, by=by, reason=reason, **about)


@transaction.atomic
def _correct(match: Match, kind: Correction.Kind, reason: str, by: str) -> Correction:
    if match.league_id is None:
        raise Invalid.at("match", detail="Only a league's match is voided or restored.")
    if not reason.strip():
        raise Invalid.at("reason", detail="Say why, for the league's log.")
    voided = kind == Correction.Kind.VOID
    set_voided(match.id, voided)
    logged = log(match.league_id, kind, by, reason, match=match)
    match.voided = voided
    return logged
