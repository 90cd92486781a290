"""Members' names and references: what they may be, and how namesakes are told apart."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from games.models import League, Membership, Seat
from games.models.membership import LONGEST_REFERENCE
from players.core.pauses import with_pauses
from players.core.problems import Invalid
from players.names import is_plain_text, isolated, name_fault, name_key, reference_key, tidied


def checked_name(name: str) -> str:
    if fault := name_fault(tidied(name) or name.strip()):
        raise Invalid.at("name", detail=fault)
    return tidied(name)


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


def labels_of(league: League, is_member: bool = True) -> dict[UUID, str]:
    """What to show for each member, by their player's id."""
    return told_apart(league.memberships.people().select_related("player"), is_member)


def told_apart(members: Iterable[Membership], is_member: bool = True) -> dict[UUID, str]:
    """A namesake gets their reference, or else their number in the order of joining.

    Outsiders see no reference. Those who are merged away or waiting make nobody a namesake.
    """
    labels = {}
    by_name: dict[tuple[int, str], list[Membership]] = defaultdict(list)
    for member in with_pauses(sorted(members, key=lambda member: member.id)):
        labels[member.player_id] = name = member.name_for(is_member)
        if member.status in (Membership.Status.ACTIVE, Membership.Status.SUSPENDED):
            by_name[member.league_id, name_key(name)].append(member)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            for member, mark in zip(namesakes, _marks(namesakes, is_member), strict=True):
                labels[member.player_id] = f"{isolated(labels[member.player_id])} ({mark})"
    return labels


def seats_named(text: str, leagues: QuerySet[League]) -> QuerySet[Seat]:
    """The seats, in these leagues, of the members that a search for this text finds."""
    found = Membership.objects.filter(league__in=leagues).search(text)
    same_league = found.filter(player=OuterRef("player"), league=OuterRef("membership__league"))
    return Seat.objects.filter(Exists(same_league))


def _marks(namesakes: list[Membership], is_member: bool) -> list[str]:
    references = [isolated(member.reference) if is_member else "" for member in namesakes]
    marks: list[str] = []
    for number, reference in enumerate(references, 1):
        while not reference and str(number) in [*references, *marks]:
            number += 1
        marks.append(reference or str(number))
    return marks
