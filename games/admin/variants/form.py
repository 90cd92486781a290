"""A variant's form, made from what its game declares, as `GET /games` gives it.

The fields check nothing that the rules check, so the form refuses what the API would.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar

from django import forms

from games.admin.forms import RemembersWhatItShowed
from games.models import Variant
from games.rules.game import AnyGame
from games.rules.options import Fault, InvalidRules, Option
from games.rules.registry import GAMES
from games.rules.wording import counted, dice_of
from players.names import is_plain_text

#: Options of these kinds are edited together, in a card for each roll.
BY_ROLL = ("table", "rolls", "notes")


class CountsWidget(forms.Widget):
    """An input for each effect, whose name is the row's and then the effect's."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        prefix = f"{name}-"
        return {key.removeprefix(prefix): data[key] for key in data if key.startswith(prefix)}


class RowField(forms.Field):
    """How often each effect is in a row. None if nothing of the row was sent."""

    widget = CountsWidget

    def to_python(self, value: Any) -> dict[str, int] | None:
        count = forms.IntegerField(min_value=0, max_value=99, required=False)
        counts = {effect: n for effect, typed in value.items() if (n := count.clean(typed))}
        return counts if value else None


class VariantForm(RemembersWhatItShowed):
    game: ClassVar[AnyGame]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.game = self.game.key
        rules = self.instance.parsed_rules(self.initial.pop("rules", None))
        for option in rules.options():
            self.initial.update(self._as_fields(option, getattr(rules, option.name)))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not is_plain_text(name):
            raise forms.ValidationError("Leave out control characters and line breaks.")
        return name

    def validate_unique(self) -> None:
        """Left to the service, since Django's check would tell of other leagues' variants."""

    def clean(self) -> None:
        """What was typed goes over the rules as they are now, option by option and roll by roll."""
        super().clean()
        # A field that could not be read has its error already, and is not among these.
        fields = {**self.initial, **self.typed(self.cleaned_data)}
        given = {
            each.name: self._as_option(each, fields) for each in self.game.rules_type.options()
        }
        try:
            self.instance.rules = self.game.rules_type.parse(given).spelled_out()
        except InvalidRules as invalid:
            for fault in invalid.faults:
                detail = fault.detail.replace(", or null", ", or leave it empty")
                self.add_error(self._field_of(fault), detail)

    def _as_fields(self, option: Option, value: Any) -> dict[str, Any]:
        rows = self.game.rows
        match option.kind:
            case "table":
                by_roll: dict[str, Any] = {
                    roll: dict(Counter(row)) for roll, row in {**rows, **value}.items()
                }
            case "notes":
                by_roll = {roll: value.get(roll, "") for roll in rows}
            case "rolls":
                listed = option.null_means if value is None else value
                by_roll = {roll: roll in (listed or ()) for roll in rows}
            case _:
                return {option.name: value}
        return {_name(option, roll): each for roll, each in by_roll.items()}

    def _as_option(self, option: Option, fields: Mapping[str, Any]) -> Any:
        """An option that goes by roll keeps only what differs from the usual."""
        if option.kind not in BY_ROLL:
            return fields[option.name]
        by_roll = {roll: fields[_name(option, roll)] for roll in self.game.rows}
        if option.kind == "table":
            rows = {roll: Counter(counts) for roll, counts in by_roll.items() if counts is not None}
            return {
                roll: list(row.elements())
                for roll, row in rows.items()
                if row != Counter(self.game.rows[roll])
            }
        filled = {roll: value for roll, value in by_roll.items() if value}
        if option.kind == "notes":
            return filled
        return None if set(filled) == set(option.null_means or ()) else list(filled)

    def _field_of(self, fault: Fault) -> str:
        in_a_row = "_".join(fault.path).replace(":", "_")
        return in_a_row if in_a_row in self.fields else fault.path[0]

    def by_roll(self) -> dict[str, Any] | None:
        """What the cards are drawn from, if the game has any."""
        options = {each.kind: each for each in self.game.rules_type.options()}
        if not self.game.rows:
            return None
        cards = [self._card(roll, options) for roll in self.game.rows]
        return {**options, "cards": cards, "errors": self[options["table"].name].errors}

    def _card(self, roll: str, options: Mapping[Any, Option]) -> dict[str, Any]:
        row, tick, note = (self[_name(options[kind], roll)] for kind in BY_ROLL)
        counts, usual = row.value(), self.game.rows[roll]
        return {
            "roll": roll,
            "dice": dice_of(roll),
            "row": row,
            "tick": tick,
            "note": note,
            "errors": [*row.errors, *note.errors],
            "effects": [
                {"of": each, "count": counts.get(each.name, 0), "usual": usual.count(each.name)}
                for each in self.game.effects
            ],
            "usually_ticked": roll in (options["rolls"].null_means or ()),
        }


@cache
def form_for(key: str) -> type[VariantForm]:
    game = GAMES[key]
    fields = dict(each for option in game.rules_type.options() for each in _fields(game, option))
    return type("VariantForm", (VariantForm,), {"game": game, **fields})


def _fields(game: AnyGame, option: Option) -> Iterator[tuple[str, forms.Field]]:
    words: dict[str, Any] = {"label": option.label, "help_text": option.help, "required": False}
    match option.kind:
        case "choice":
            menu = forms.Select(choices=option.choices.items())
            yield option.name, forms.CharField(widget=menu, **words)
        case "number":
            box = forms.NumberInput({"min": option.least, "max": option.most})
            yield option.name, forms.IntegerField(widget=box, **words)
        case "flag":
            yield option.name, forms.BooleanField(**words)
        case "text":
            yield option.name, forms.CharField(**words)
        case _:
            # This one has no input, and carries the faults of the option as a whole.
            yield option.name, forms.Field(disabled=True, **words)
            kinds = {"table": RowField, "rolls": forms.BooleanField, "notes": forms.CharField}
            for roll in game.rows:
                yield _name(option, roll), kinds[option.kind](label=f"Roll {roll}", required=False)


def _name(option: Option, roll: str) -> str:
    return f"{option.name}_{roll.replace(':', '_')}"


def house_rules(variant: Variant) -> list[str]:
    """How it differs from the usual rules of its game."""
    rules = variant.parsed_rules()
    values = {option.name: getattr(rules, option.name) for option in rules.options()}
    return [
        _summary(option, values[option.name])
        for option in rules.options()
        if values[option.name] != option.default
    ]


def _summary(option: Option, value: Any) -> str:
    match option.kind:
        case "table":
            return f"Table: {counted(len(value), 'row')} changed"
        case "rolls" | "notes":
            value = counted(len(value), "roll")
        case "flag":
            value = "yes" if value else "no"
        case "choice":
            value = option.choices[value].partition(":")[0]
    return f"{option.label}: {value}"
