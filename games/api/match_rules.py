"""A match's own rules in words, which may differ from its variant's."""

from msgspec import Struct
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.base import MatchResource
from games.models import Variant
from games.rules.registry import WORDINGS
from players.core.api.answers import Reply, reply
from players.core.api.openapi import documented


class RuleSection(Struct, frozen=True):
    title: str
    text: str


class RuleRow(Struct, frozen=True):
    """What a throw means: a cell for each heading."""

    dice: tuple[int, ...]
    cells: tuple[str, ...]


class RuleSheet(Struct, frozen=True):
    """`name` is the variant's. A game that looks its throws up has a `table`, under `headings`."""

    name: str
    aim: str
    sections: list[RuleSection]
    headings: tuple[str, ...]
    table: list[RuleRow]


class MatchRules(MatchResource):
    @documented("getMatchRules", answer=RuleSheet)
    @action(detail=True, permission_classes=[AllowAny])
    def rules(self, request: Request, id: str) -> Reply:
        """Read a match's rules in plain sentences"""
        snapshot = self.snapshot()
        wording = WORDINGS[snapshot.match.game](snapshot.referee.rules)
        sheet = RuleSheet(
            Variant.objects.values_list("name", flat=True).get(slug=snapshot.match.variant),
            wording.aim,
            [RuleSection(each.title, " ".join(each.sentences)) for each in wording.sections],
            wording.headings,
            [RuleRow(row.dice, row.cells) for row in wording.table],
        )
        return reply(sheet)
