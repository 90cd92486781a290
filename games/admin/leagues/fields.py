"""Form fields for days, numbers, menus, points and tie-breaks."""

import re
from collections.abc import Iterable
from datetime import date
from html import escape
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models.season import YEARS, TieBreak

MOST_PLACES = 20
MOST_POINTS = 1000


class DayField(forms.DateField):
    """The browser's own date picker. It sends year, month, day, so 01/02 is never misread."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_validators = [
        MinValueValidator(date(YEARS[0], 1, 1), "Check the year."),
        MaxValueValidator(date(YEARS[-1], 12, 31), "Check the year."),
    ]


class Menu(forms.Select):
    """Django renders a template for each option, which takes most of a long form's time."""

    def options_html(self) -> dict[str, str]:
        return options_of(self.choices)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or []
        options = "".join(
            f"<option{' selected' * (key in chosen)} {rest}"
            for key, rest in self.options_html().items()
        )
        attributes = flatatt({"name": name, **self.attrs, **(attrs or {})})
        return format_html("<select{}>{}</select>", attributes, SafeString(options))


class NumberBox(forms.NumberInput):
    """With no template, as a `Menu`."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return input_tag(name, value, {"type": "number"}, self.attrs, attrs)


def options_of(choices: Iterable[Any]) -> dict[str, str]:
    """By value, the HTML that follows `<option`."""
    return {key: f'value="{escape(key)}">{escape(label)}</option>' for key, label in choices}


def input_tag(name: str, value: object, *attributes: dict[str, Any] | None) -> SafeString:
    merged = {key: text for each in attributes for key, text in (each or {}).items()}
    return format_html("<input{}>", flatatt({"name": name, "value": value, **merged}))


class PointsField(forms.Field):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[int]:
        points = re.findall(r"[^\s,;/]+", value or "")
        if len(points) > MOST_PLACES:
            raise forms.ValidationError(f"Give points for at most {MOST_PLACES} places.")
        if not all(re.fullmatch("[0-9]{1,4}", p) and int(p) <= MOST_POINTS for p in points):
            raise forms.ValidationError(
                f"Give whole numbers from 0 to {MOST_POINTS}, such as 5, 3, 1."
            )
        return list(map(int, points))


class TieBreaksWidget(forms.MultiWidget):
    template_name = "admin/leagues/tie_breaks.html"

    def __init__(self) -> None:
        choices = [("", "(none)"), *TieBreak.choices]
        super().__init__(
            [
                forms.Select({"aria-label": f"Tie-break {n + 1}"}, choices)
                for n in range(len(TieBreak))
            ]
        )

    def decompress(self, value: Any) -> list[str]:
        return list(value or [])


class TieBreaksField(forms.MultiValueField):
    """One drop-down for each place in the order."""

    widget = TieBreaksWidget

    def __init__(self, **options: Any) -> None:
        each = [forms.ChoiceField(choices=TieBreak.choices, required=False) for _ in TieBreak]
        super().__init__(each, required=False, require_all_fields=False, **options)

    def compress(self, data_list: Any) -> list[str]:
        return [choice for choice in data_list if choice]
