"""What a member's name, role and reference may be, and what their status allows."""

from games.leagues.problems import MembershipConflict
from games.models import League, Membership
from games.models.membership import LONGEST_REFERENCE
from players.core.problems import Invalid
from players.names import is_plain_text, name_fault, name_key, reference_key, tidied


def checked_name(name: str) -> str:
    if fault := name_fault(tidied(name) or name.strip()):
        raise Invalid.at("name", detail=fault)
    return tidied(name)


def checked_role(role: str) -> str:
    if role not in Membership.Role.values:
        raise Invalid.at("role", detail=f"Give {' or '.join(Membership.Role.values)}.")
    return role


def checked_reference(reference: str) -> str:
    reference = tidied(reference)
    if len(reference) > LONGEST_REFERENCE or not is_plain_text(reference):
        raise Invalid.at("reference", detail=f"Give up to {LONGEST_REFERENCE} plain characters.")
    return reference


def check_reference_is_free(league_id: int, reference: str, own_id: int = 0) -> None:
    """Even of one that differs only in case or leading zeros, which a roster file would confuse."""
    if not reference:
        return
    others = Membership.objects.filter(league=league_id).exclude(reference="").exclude(id=own_id)
    key = reference_key(reference)
    for id, taken in others.values_list("id", "reference"):
        if reference_key(taken) == key:
            raise Invalid.at("reference", detail=f"That is the reference of {others.get(id=id)}.")


def check_no_namesake(league: League, name: str) -> None:
    others = league.memberships.people().filter(player__erased_at=None).select_related("player")
    for other in others.search(name):
        if name_key(other.name) == name_key(name):
            raise Invalid.at(
                "reference",
                detail=f"{other} is a member already. "
                "If this is someone else, give them a reference.",
            )


def check_not_merged(member: Membership) -> None:
    if member.merged_into:
        raise MembershipConflict(f"{member} has been merged into {member.merged_into}.")


def check_admitted(member: Membership) -> None:
    check_not_merged(member)
    if member.status == Membership.Status.PENDING:
        raise MembershipConflict(f"{member} is waiting for approval. Approve them first.")
