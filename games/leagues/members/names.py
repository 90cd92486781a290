"""Members' names and references: what they may be, and how namesakes are told apart."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from games.models import League, Membership, Seat
from games.models.membership import LEAGUE_NAME, LONGEST_REFERENCE
from players.core.pauses import with_pauses
from players.core.problems import Invalid
from players.names import is_plain_text, isolated, name_fault, name_key, reference_key, tidied

#: By league and player.
Labels = dict[tuple[int | None, UUID], str]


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


class Named(NamedTuple):
    """All that a member's label is made from. Thousands of these are quicker to read than rows."""

    id: int
    league_id: int
    player_id: UUID
    status: str
    name: str
    reference: str


def labels_in(*league_ids: int | None) -> Labels:
    """As members and organisers see them."""
    members = Membership.objects.people().filter(league__in=league_ids)
    rows = members.values_list("id", "league", "player", "status", LEAGUE_NAME, "reference")
    return _labels(map(Named._make, rows))


def told_apart(members: Iterable[Membership], is_member: bool) -> dict[UUID, str]:
    """The labels of one league's members, by player. Outsiders see no reference."""
    named = (
        Named(
            m.id,
            m.league_id,
            m.player_id,
            m.status,
            m.name_for(is_member),
            m.reference if is_member else "",
        )
        for m in with_pauses(members)
    )
    return {player_id: label for (_, player_id), label in _labels(named).items()}


def _labels(members: Iterable[Named]) -> Labels:
    """A namesake gets their reference, or else their number in the order of joining.

    Those who are merged away or waiting make nobody a namesake.
    """
    labels: Labels = {}
    by_name: dict[tuple[int, str], list[Named]] = defaultdict(list)
    for member in with_pauses(sorted(members)):
        labels[member.league_id, member.player_id] = member.name
        if member.status in (Membership.Status.ACTIVE, Membership.Status.SUSPENDED):
            by_name[member.league_id, name_key(member.name)].append(member)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            for member, mark in zip(namesakes, _marks(namesakes), strict=True):
                labels[member.league_id, member.player_id] = f"{isolated(member.name)} ({mark})"
    return labels


def seats_named(text: str, leagues: QuerySet[League]) -> QuerySet[Seat]:
    """The seats, in these leagues, of the members that a search for this text finds."""
    found = Membership.objects.filter(league__in=leagues).search(text)
    same_league = found.filter(player=OuterRef("player"), league=OuterRef("membership__league"))
    return Seat.objects.filter(Exists(same_league))


def _marks(namesakes: list[Named]) -> list[str]:
    references = [isolated(member.reference) for member in namesakes]
    marks: list[str] = []
    for number, reference in enumerate(references, 1):
        while not reference and str(number) in [*references, *marks]:
            number += 1
        marks.append(reference or str(number))
    return marks
