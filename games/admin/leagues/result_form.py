"""The forms for a result from paper, and for amending a result."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils import timezone

from games.admin.leagues.fields import DayField, LongMenu
from games.admin.leagues.pages import reason_field
from games.admin.naming import Names
from games.leagues.recording import results_in
from games.models import League, Match, Variant
from games.play.league_terms import variants_of
from games.play.paper_results import HIGHEST_TURN, MOST_TURNS, SeatResult
from games.rules.registry import GAMES

WITH_WINNERS = [game for game in GAMES.values() if game.has_winner]
MOST_SEATS = max(game.seats[-1] for game in WITH_WINNERS)
COLUMNS = ("place", "member", "total", "turns")
#: Rows that are in view before "More players" is opened.
USUAL_ROWS = 6


class PlacesForm(forms.Form):
    """When a match was played, and a row for each player."""

    day = DayField(label="Date")
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(
        self, league: League, data: Any, initial: dict[str, Any], filled: Sequence[SeatResult] = ()
    ) -> None:
        self.league, self.today = league, timezone.localdate(timezone=league.zone)
        super().__init__(data, initial={"day": self.today, **initial})
        # Whoever played stays in an amended result, though suspended or erased since.
        seated = league.memberships.filter(id__in=[each.member.id for each in filled])
        offered = (league.memberships.seatable() | seated).select_related("player").by_name()
        self.members, self.names = {str(member.id): member for member in offered}, Names(league.id)
        choices = self.names.choices(self.members.values())
        for number in range(1, MOST_SEATS + 1):
            self._add_row(number, choices)
        for number, each in enumerate(sorted(filled, key=lambda each: each.place), 1):
            values = each.place, each.member.id, each.total, each.turns if each.turns > 1 else None
            self.initial.update(zip([f"{name}_{number}" for name in COLUMNS], values, strict=True))

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}_{n}"] for name in COLUMNS] for n in range(1, MOST_SEATS + 1)]

    def has_more_players(self) -> bool:
        return bool(self.errors) or any(row[1].value() for row in self.rows()[USUAL_ROWS:])

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > self.today:
            raise forms.ValidationError("That day has not come yet.")
        return day

    def clean(self) -> None:
        if self.errors:
            return
        self.results: list[SeatResult] = []
        self.fields_by_pointer = {"#/played_at": "day"}
        for row in self.rows():
            self._read(row)
        if len(self.results) < 2 and not self.errors:
            raise forms.ValidationError("Choose at least two players.")

    def played_at(self) -> datetime | date | None:
        day: date = self.cleaned_data["day"]
        time = self.cleaned_data["time"]
        return day if time is None else datetime.combine(day, time, self.league.zone)

    def _add_row(self, number: int, choices: list[tuple[str, str]]) -> None:
        row: dict[str, forms.Field] = {
            "place": forms.IntegerField(initial=number, min_value=1, max_value=99),
            "member": forms.ChoiceField(
                choices=choices,
                widget=LongMenu,
                error_messages={"invalid_choice": "Choose an active member of this league."},
            ),
            "total": forms.IntegerField(min_value=0, max_value=HIGHEST_TURN * MOST_TURNS),
            "turns": forms.IntegerField(
                min_value=1, max_value=MOST_TURNS, widget=forms.NumberInput({"placeholder": 1})
            ),
        }
        for name, field in row.items():
            field.required = False
            field.label = f"Player {number}" if name == "member" else f"{name} of player {number}"
            field.widget.attrs["aria-label"] = field.label.capitalize()
            self.fields[f"{name}_{number}"] = field

    def _read(self, row: list[forms.BoundField]) -> None:
        place, key, total, turns = (self.cleaned_data[field.name] for field in row)
        if not key:
            if total is not None:
                self.add_error(row[1].name, "Say whose total this is.")
        elif (member := self.members[key]) in [result.member for result in self.results]:
            name = self.names.of_member(member)
            self.add_error(row[1].name, f"{name} is in this result already.")
        elif place is None:
            self.add_error(row[0].name, "Give their place.")
        else:
            for name, field in zip(("place", "player", "total", "turns"), row, strict=True):
                self.fields_by_pointer[f"#/results/{len(self.results)}/{name}"] = field.name
            self.results.append(SeatResult(member, place, total, turns or 1))


class ResultForm(PlacesForm):
    variant = forms.ModelChoiceField(Variant.objects.none(), empty_label=None, to_field_name="slug")
    friendly = forms.BooleanField(
        label="A friendly: keep it, but do not count it", label_suffix="", required=False
    )

    def __init__(self, league: League, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(league, data, initial)
        variants = variants_of(league).filter(game__in=[game.key for game in WITH_WINNERS])
        self.fields["variant"].queryset = variants  # type: ignore[attr-defined]
        played = league.matches.filter(dice=Match.Dice.REPORTED).order_by("-played_at")
        last_used = played.values_list("variant__slug", flat=True).first()
        self.fields["variant"].initial = last_used or WITH_WINNERS[0].key
        self.fields["member_1"].widget.attrs["data-focus"] = True


class AmendForm(PlacesForm):
    reason = reason_field(required=True)

    def __init__(self, league: League, data: Any, match: Match) -> None:
        played_at = (match.played_at or match.created_at).astimezone(league.zone)
        self.shown = {
            "day": played_at.date(),
            "time": played_at.time().replace(second=0, microsecond=0),
        }
        super().__init__(league, data, self.shown, results_in(match))

    def played_at(self) -> datetime | date | None:
        """None if it is as shown. The form has no seconds, and they keep a night's order."""
        is_as_shown = all(self.cleaned_data[name] == value for name, value in self.shown.items())
        return None if is_as_shown else super().played_at()
