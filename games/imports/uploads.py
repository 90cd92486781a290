"""Keeping a file between its preview and its import, and no longer."""

from dataclasses import asdict
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.imports.sheets.cells import tidied
from games.imports.sheets.sheet import Choices
from games.leagues.access import Actor, Power, check_may
from games.models import League
from games.models.result_import import LONGEST_FILE_NAME, Upload
from players.names import is_plain_text

KEPT_FOR = timedelta(hours=1)
#: For a league. Each change of a choice is one, so that a preview never changes under its reader.
MOST_UPLOADS = 10


def store_upload(
    league: League, kind: str, file_name: str, content: bytes, choices: Choices, by: Actor
) -> Upload:
    check_may(by, Power.MANAGE, league.id)
    waiting = league.uploads.exclude(state=Upload.State.IMPORTING).order_by("-created_at")
    _delete(league.uploads.filter(id__in=waiting[MOST_UPLOADS - 1 :].values("id")))
    return league.uploads.create(
        kind=kind,
        file_name=storable(file_name),
        content=content,
        choices=asdict(choices),
        state=Upload.State.PREVIEWED if kind == Upload.Kind.ROSTER else Upload.State.READING,
    )


def storable(file_name: str) -> str:
    return "".join(filter(is_plain_text, tidied(file_name)))[:LONGEST_FILE_NAME]


def uploads_of(league: League) -> QuerySet[Upload]:
    return league.uploads.filter(created_at__gt=timezone.now() - KEPT_FOR).defer("content")


def drop_previews(upload: Upload) -> None:
    """Of a file that has been imported."""
    same = Upload.objects.filter(league=upload.league_id, file_name=upload.file_name)
    _delete(same.filter(kind=upload.kind, state=Upload.State.PREVIEWED))


def forget_uploads(player_id: UUID) -> None:
    """For a player who is erased: any upload to one of their leagues may name them."""
    _delete(Upload.objects.filter(league__memberships__player=player_id))


def purge_old_uploads() -> None:
    _delete(Upload.objects.filter(created_at__lte=timezone.now() - KEPT_FOR))


@transaction.atomic
def _delete(uploads: QuerySet[Upload]) -> None:
    """One that is locked is being imported, by someone who may be waiting for the caller."""
    free = uploads.select_for_update(of=["self"], skip_locked=True).values_list("id", flat=True)
    Upload.objects.filter(id__in=list(free)).delete()
