"""What an organiser does with members."""

from uuid import UUID

from django.db import IntegrityError, transaction

from games.leagues.members.locks import family_of, lock_members, seats_of
from games.leagues.problems import MembershipConflict
from games.models import League, Match, Membership
from games.models.league import new_join_code
from games.models.membership import LONGEST_REFERENCE
from games.play.ending import stop
from games.play.moves import vacate
from games.play.store.row_lock import commit
from games.rules.events import Freed
from games.snapshots.reading import read_match
from players.core.problems import Invalid
from players.models import Player
from players.names import is_plain_text, name_fault


def add_member(
    league: League, name: str, role: str = Membership.Role.PLAYER, reference: str = ""
) -> Membership:
    """A member with no account, until someone presents their claim code."""
    name, reference = _checked(name), reference.strip()
    if role not in Membership.Role.values:
        raise Invalid.at("role", detail=f"Give {' or '.join(Membership.Role.values)}.")
    if len(reference) > LONGEST_REFERENCE or not is_plain_text(reference):
        raise Invalid.at("reference", detail=f"Give up to {LONGEST_REFERENCE} plain characters.")
    try:
        with transaction.atomic():
            player = Player.objects.create(name=name, kind=Player.Kind.MEMBER)
            return league.memberships.create(
                player=player, role=role, roster_name=name, reference=reference
            )
    except IntegrityError:
        raise Invalid.at("reference", detail="Another member has that reference.") from None


def rename_member(member: Membership, name: str) -> None:
    """An account's own name is its owner's to change, so it stays."""
    with lock_members(member):
        member.roster_name = _checked(name)
        member.save(update_fields=["roster_name"])
        if member.player.kind == Player.Kind.MEMBER:
            member.player.name = member.roster_name
            member.player.save(update_fields=["name"])


def approve(member: Membership) -> None:
    """Let in someone who is waiting, or lift a suspension."""
    with lock_members(member):
        _set_status(member, Membership.Status.ACTIVE)


def suspend(member: Membership) -> None:
    """They sit in no new match. Those under way go on, so that nobody escapes a loss."""
    with lock_members(member):
        if member.status == Membership.Status.PENDING:
            raise MembershipConflict(f"{member} is waiting for approval. Decline them instead.")
        _set_status(member, Membership.Status.SUSPENDED)
        _leave_waiting_matches(member)


def decline(member: Membership) -> None:
    with lock_members(member):
        if member.status != Membership.Status.PENDING:
            raise MembershipConflict(f"{member} is not waiting for approval. Suspend them instead.")
        member.delete()


def renew_join_code(league: League) -> str:
    league.join_code = new_join_code()
    league.save(update_fields=["join_code"])
    return league.join_code


def forget_member(player_id: UUID) -> None:
    """For a player who is erased: drop whatever their leagues' organisers knew them by."""
    for member in Membership.objects.filter(player=player_id):
        family = Membership.objects.filter(id__in=family_of(member))
        family.update(roster_name="", reference="", claim_digest="", imported_as=[])
        stand_ins = Player.objects.filter(kind=Player.Kind.MEMBER, memberships__in=family)
        stand_ins.update(name="Former member")


def check_not_merged(member: Membership) -> None:
    if member.merged_into:
        raise MembershipConflict(f"{member} has been merged into {member.merged_into}.")


def _checked(name: str) -> str:
    if fault := name_fault(name.strip()):
        raise Invalid.at("name", detail=fault)
    return name.strip()


def _set_status(member: Membership, status: Membership.Status) -> None:
    check_not_merged(member)
    member.status = status
    member.save(update_fields=["status"])


def _leave_waiting_matches(member: Membership) -> None:
    waiting = Match.objects.filter(league=member.league_id, status=Match.Status.WAITING)
    for match_id in waiting.filter(host=member.player_id).values_list("id", flat=True):
        commit(stop(read_match(match_id), "called_off"))
    for seat in seats_of(member).filter(match__in=waiting):
        commit(vacate(read_match(seat.match_id), Freed(seat.number)))
