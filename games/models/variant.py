from typing import Any

from django.apps import apps
from django.db import models
from django.utils import timezone

from games.models.league import League
from games.rules.formats import STORED_FORMAT, read_stored_rules
from games.rules.game import AnyGame
from games.rules.options import GameRules
from games.rules.registry import GAMES


def game_choices() -> list[tuple[str, str]]:
    return [(game.key, game.name) for game in GAMES.values()]


class Variant(models.Model):
    """A game with a name and a set of house rules. A match copies them when it is created."""

    slug = models.SlugField("short name", unique=True, help_text="What front ends ask for it by.")
    name = models.CharField(max_length=60)
    game = models.CharField(max_length=20, choices=game_choices)
    rules = models.JSONField(default=dict, blank=True)
    format = models.PositiveSmallIntegerField(default=STORED_FORMAT, editable=False)
    league = models.ForeignKey(
        League,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="house_variants",
        help_text="The league whose house variant this is. A private league keeps it to itself.",
    )
    built_in = models.BooleanField(default=False, editable=False)
    retired = models.BooleanField(
        default=False, help_text="No new match can use it. Its old matches stay as they are."
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.name

    @property
    def played_as(self) -> AnyGame:
        return GAMES[self.game]

    def parsed_rules(self, overrides: dict[str, Any] | None = None) -> GameRules:
        stored = read_stored_rules(self.format, self.game, self.rules)
        rules: GameRules = self.played_as.rules_type.parse({**stored, **(overrides or {})})
        return rules


def add_built_in_variants(**signal: Any) -> None:
    """Run after every migration, so that a new game's variants need no migration of their own."""
    try:
        model: Any = signal.get("apps", apps).get_model("games.Variant")
    except LookupError:
        return
    for game in GAMES.values():
        for slug, (name, options) in game.variants.items():
            rules = game.rules_type.parse(options).spelled_out()
            fields = {"name": name, "game": game.key, "rules": rules, "built_in": True}
            model.objects.using(signal["using"]).get_or_create(slug=slug, defaults=fields)
