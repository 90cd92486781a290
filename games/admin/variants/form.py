"""A variant's form: a field for each option of its game, checked as the API checks them."""

from functools import cache
from typing import Any, ClassVar

from django import forms

from games.admin.registry import GAME_SCREENS
from games.admin.variants.editors import Editor
from games.models import Variant
from games.rules.options import GameRules, InvalidRules
from games.rules.registry import GAMES
from players.names import is_plain_text


@cache
def editors_of(game: str) -> dict[str, Editor]:
    """The game's own options first, then those that every game has."""
    shared = {option.name for option in GameRules.options()}
    options = sorted(GAMES[game].rules_type.options(), key=lambda option: option.name in shared)
    special = GAME_SCREENS[game].editors
    return {option.name: special.get(option.name, Editor)(option) for option in options}


class VariantForm(forms.ModelForm[Variant]):
    game: ClassVar[str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.game = self.game
        rules = self.instance.parsed_rules(self.initial.get("rules"))
        for name, editor in editors_of(self.game).items():
            self.initial.update(editor.initial(getattr(rules, name)))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not is_plain_text(name):
            raise forms.ValidationError("Leave out control characters and line breaks.")
        return name

    def validate_unique(self) -> None:
        """Left to the service, since Django's check would tell of other leagues' variants."""

    def clean(self) -> None:
        super().clean()
        editors = editors_of(self.game)
        given = {name: editor.value(self.cleaned_data) for name, editor in editors.items()}
        try:
            self.instance.rules = GAMES[self.game].rules_type.parse(given).spelled_out()
        except InvalidRules as invalid:
            for fault in invalid.faults:
                self.add_error(*editors[fault.path[0]].error(fault))

    def drawn_apart(self) -> list[tuple[str, Any]]:
        editors = editors_of(self.game).values()
        return [(editor.template, editor.context(self)) for editor in editors if editor.template]


@cache
def form_for(game: str) -> type[VariantForm]:
    editors = editors_of(game).values()
    fields = {name: field for editor in editors for name, field in editor.fields().items()}
    return type("VariantForm", (VariantForm,), {"game": game, **fields})


def house_rules(variant: Variant) -> list[str]:
    """How it differs from the usual rules of its game."""
    rules = variant.parsed_rules()
    return [
        editor.summary(getattr(rules, name))
        for name, editor in editors_of(variant.game).items()
        if getattr(rules, name) != editor.option.default
    ]
