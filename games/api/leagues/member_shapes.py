"""What the routes of a league's members take and give."""

from typing import get_args

from msgspec import Struct
from rest_framework import serializers

from games.api.leagues.base import SeasonQuery
from games.leagues.documents import Member, MemberStatus, Role
from games.models.correction import LONGEST_REASON
from games.models.membership import LONGEST_REFERENCE
from players.core.api.fields import Body, Id, Name, Text
from players.core.api.paging import PageQuery


def one_of(*values: str) -> serializers.ChoiceField:
    refusal = {"invalid_choice": f"Give one of {', '.join(values)}."}
    return serializers.ChoiceField(values, required=False, error_messages=refusal)


class MemberQuery(SeasonQuery, PageQuery):
    status = one_of(*get_args(MemberStatus))


class NewMember(Body):
    name = Name(help_text="What the league calls them.")
    role = one_of(*get_args(Role))
    reference = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        max_length=LONGEST_REFERENCE,
        help_text="Your own id for them, such as a card number or a chat id. Null is none.",
    )


class MemberChanges(NewMember):
    """Whatever is left out stays as it is. `active` approves a member or lifts a suspension."""

    name = Name(required=False, help_text="What the league calls them.")
    status = one_of("active", "suspended")


class OptionalReason(Body):
    reason = Text(required=False, allow_blank=True, max_length=LONGEST_REASON)


class MemberMerge(OptionalReason):
    into = Id(help_text="The other member's player.")


class EnrolledMember(Member, frozen=True):
    """`claim_code` is shown only this once. It is null for a member who was there already."""

    claim_code: str | None


class ClaimCode(Struct, frozen=True):
    """It binds the membership to the account that presents it. It is shown only this once."""

    claim_code: str
