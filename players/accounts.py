"""Signing up, renaming, and the guests of an account."""

from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from games import followers
from players.core.caller import Caller
from players.core.db.locks import lock_account
from players.core.problems import Conflict, Forbidden, Invalid, LimitReached
from players.models import Player
from players.names import folded, name_key
from players.tokens import check_not_a_program, issue_token, revoke_all_tokens


class GuestPromoted(Conflict):
    code = "guest_promoted"


@transaction.atomic
def sign_up(name: str) -> tuple[Player, str]:
    player = Player.objects.create(name=name)
    return player, issue_token(player.id)[1]


def guest_of(host: Caller, name: str, reference: str | None = None) -> Player:
    """The host's guest of this name or reference, who is made on first sight."""
    identity = _identity_by_name(host.id, name) if reference is None else f"reference:{reference}"
    guests = Player.objects.filter(host=host.id)
    if guest := guests.filter(identity=identity).first():
        if reference is not None and guest.name != name:
            guest.name = name
            guests.filter(id=guest.id, erased_at=None).update(name=name, renamed_at=timezone.now())
        return guest
    most = settings.MOST_GUESTS * host.allowance
    lock_account(host.id)
    if reference is not None:
        _check_not_promoted(host.id, reference)
    if guests.exclude(identity=identity).count() >= most:
        raise LimitReached(f"A host has at most {most} guests. Seat one that you already have.")
    return Player.objects.get_or_create(
        host_id=host.id, identity=identity, defaults={"name": name, "kind": Player.Kind.GUEST}
    )[0]


def rename(caller: Caller, player: Player, name: str) -> Player:
    changes = {"name": name, "renamed_at": timezone.now()}
    if player.kind == Player.Kind.GUEST and player.reference is None:
        changes["identity"] = _identity_by_name(player.host_id, name)
    # Checked by the write itself, so that an erasure or promotion that got in first stands.
    mine = Player.objects.filter(Q(id=caller.id) | Q(host=caller.id), erased_at=None)
    try:
        with transaction.atomic():
            if player.id == caller.id and name != player.name:
                followers.account_renaming(player.id)
            renamed = mine.filter(id=player.id).update(**changes)
    except IntegrityError:
        raise Invalid.at("name", detail="This host has another guest of that name.") from None
    if not renamed:
        raise Forbidden("A token renames only its own player and that player's guests.")
    player.refresh_from_db()
    return player


@transaction.atomic
def promote(caller: Caller, guest: Player) -> tuple[Player, str]:
    """Make a guest an account. It keeps its history, and its host no longer acts for it."""
    check_not_a_program(caller)
    lock_account(caller.id, [guest.id])
    mine = Player.objects.filter(id=guest.id, host=caller.id, erased_at=None)
    remembered = "" if guest.reference is None else promoted_from(caller.id) + guest.reference
    as_an_account = {"kind": Player.Kind.ACCOUNT, "host": None, "identity": remembered}
    if not mine.update(**as_an_account, renamed_at=timezone.now()):
        raise Forbidden("Only a guest can be promoted, and only by its host.")
    guest.refresh_from_db()
    return guest, issue_token(guest.id)[1]


def may_have_a_token(player: Player) -> bool:
    return player.kind == Player.Kind.ACCOUNT and player.erased_at is None


@transaction.atomic
def replace_lost_token(player: Player, *, revoke_the_old: bool) -> str:
    """For the operator to hand over. The old tokens stay if the new one cannot be made."""
    if not may_have_a_token(player):
        raise Forbidden("Only an account has tokens.")
    if revoke_the_old:
        revoke_all_tokens(player.id)
    return issue_token(player.id, label="Issued in the admin")[1]


def promoted_from(host_id: UUID) -> str:
    """An account that was this host's guest has its reference after this, as its identity."""
    return f"promoted:{host_id}:"


def _check_not_promoted(host_id: UUID, reference: str) -> None:
    was = Player.objects.filter(host=None, identity=promoted_from(host_id) + reference)
    if account := was.first():
        raise GuestPromoted(
            "The guest with that reference has become an account, and a new guest would split "
            f"their history. Seat the player {account.id}, or give another reference."
        )


def _identity_by_name(host_id: UUID | None, name: str) -> str:
    """A guest from an earlier release keeps its identity, in which invisible marks may stand."""
    key, exact = f"name:{name_key(name)}", f"name:{folded(name)}"
    unusual = Q(identity__startswith="name:", identity__regex=r"[^ -_a-~]|  ")
    guests = Player.objects.filter(Q(identity__in=[key, exact]) | unusual, host=host_id)
    stored = sorted(guests.values_list("identity", flat=True), key=lambda each: each != exact)
    return next((each for each in stored if f"name:{name_key(each[5:])}" == key), key)
