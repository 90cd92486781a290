"""What a rules editor reads: each game's options, the presets, and rule sheets."""

from typing import Any, Self

from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.base import MatchResource
from games.matches.documents import AnyRules, GameKey
from games.models import Variant
from games.rules.game import AnyGame
from games.rules.options import Effect, GameRules, Kind, Option
from games.rules.registry import GAMES, WORDINGS
from games.rules.wording import dice_of
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of_list
from players.core.problems import NotFound


class OptionChoice(Struct, frozen=True):
    value: str
    label: str


class GameOption(Struct, frozen=True):
    """An option, with all that a form needs. Its `kind` says what its value is.

    A `choice` is one of `choices`, a `number` is from `min` to `max`, a `flag` is true or false,
    and a `text` has `min` to `max` characters. The rest go by the `roll` of the game's `rows`: a
    `table` gives any roll up to `max` effects in place of its usual ones, `notes` give any roll a
    text of up to `max` characters, and `rolls` is a list, for which null stands for `null_means`.
    """

    name: str
    label: str
    help: str
    kind: Kind
    default: Any
    nullable: bool
    min: int | None
    max: int | None
    choices: list[OptionChoice]
    null_means: tuple[str, ...] | None

    @classmethod
    def of(cls, option: Option) -> Self:
        return cls(
            name=option.name,
            label=option.label,
            help=option.help,
            kind=option.kind,
            default=option.default,
            nullable=option.nullable,
            min=option.least,
            max=option.most,
            choices=[OptionChoice(*each) for each in option.choices.items()],
            null_means=option.null_means,
        )


class UsualRow(Struct, frozen=True):
    """What a throw does unless the rules say otherwise. Options name it by its `roll`."""

    roll: str
    dice: tuple[int, ...]
    effects: tuple[str, ...]


class Game(Struct, frozen=True):
    """A game, for an editor that knows nothing of it.

    Only a game that looks its throws up has `effects` and `rows`.
    """

    game: GameKey
    name: str
    min_seats: int
    max_seats: int
    has_winner: bool
    takes_late_arrivals: bool
    options: list[GameOption]
    effects: tuple[Effect, ...]
    rows: list[UsualRow]

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        return cls(
            game=game.key,
            name=game.name,
            min_seats=game.seats[0],
            max_seats=game.seats[-1],
            has_winner=game.has_winner,
            takes_late_arrivals=game.takes_late_arrivals,
            options=[GameOption.of(option) for option in game.rules_type.options()],
            effects=game.effects,
            rows=[UsualRow(roll, dice_of(roll), row) for roll, row in game.rows.items()],
        )


class Games(Resource):
    lookup_field = "game"
    permission_classes = [AllowAny]

    @documented("listGames", query=PageQuery, answer=Page[Game])
    def list(self, request: Request) -> Reply:
        """List the games, with their options"""
        games = [Game.of(game) for game in GAMES.values()]
        return reply(page_of_list(request, self.query(PageQuery), games))

    @documented("getGame", answer=Game)
    def retrieve(self, request: Request, game: str) -> Reply:
        """Read a game, with its options"""
        if game not in GAMES:
            raise NotFound(f"There is no such game. The games are {' and '.join(GAMES)}.")
        return reply(Game.of(GAMES[game]))


class Preset(Struct, frozen=True):
    """Rules to start from, with every option spelled out.

    A preset is no variant. To play it, send its `rules` with any variant of its game.
    """

    slug: str
    name: str
    game: GameKey
    description: str
    rules: AnyRules


class ByGameQuery(PageQuery):
    game = serializers.ChoiceField(list(GAMES), required=False)


class Presets(Resource):
    permission_classes = [AllowAny]

    @documented("listPresets", query=ByGameQuery, answer=Page[Preset])
    def list(self, request: Request) -> Reply:
        """List the presets"""
        query = self.query(ByGameQuery)
        presets = [
            Preset(each.slug, each.name, key, each.description, game.rules_type.parse(each.options))
            for key, game in GAMES.items()
            if query.get("game", key) == key
            for each in game.presets
        ]
        return reply(page_of_list(request, query, presets))


class RuleSection(Struct, frozen=True):
    title: str
    text: str


class RuleRow(Struct, frozen=True):
    """What a throw means: a cell for each heading. It is `changed` if it is not the usual row."""

    dice: tuple[int, ...]
    cells: tuple[str, ...]
    changed: bool


class RuleSheet(Struct, frozen=True):
    """`name` is the variant's, or in a preview the game's.

    A game that looks its throws up has a `table`, under `headings`.
    """

    name: str
    aim: str
    sections: list[RuleSection]
    headings: tuple[str, ...]
    table: list[RuleRow]

    @classmethod
    def of(cls, name: str, game: str, rules: GameRules) -> Self:
        wording = WORDINGS[game](rules)
        return cls(
            name,
            wording.aim,
            [RuleSection(each.title, " ".join(each.sentences)) for each in wording.sections],
            wording.headings,
            [RuleRow(row.dice, row.cells, row.changed) for row in wording.table],
        )


class MatchRules(MatchResource):
    @documented("getMatchRules", answer=RuleSheet)
    @action(detail=True, permission_classes=[AllowAny])
    def rules(self, request: Request, id: str) -> Reply:
        """Read a match's rules in plain sentences

        They are the match's own, which may differ from its variant's.
        """
        snapshot = self.snapshot()
        name = Variant.objects.values_list("name", flat=True).get(slug=snapshot.match.variant)
        return reply(RuleSheet.of(name, snapshot.match.game, snapshot.referee.rules))
