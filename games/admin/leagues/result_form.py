"""The form for a result from paper."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import Max
from django.utils import timezone

from games.admin.leagues.fields import DayField
from games.models import League, Match, Variant
from games.play.league_terms import variants_of
from games.play.paper_results import TOTALS, SeatResult
from games.rules.registry import GAMES

WITH_WINNERS = [game for game in GAMES.values() if game.has_winner]
MOST_SEATS = max(game.seats[-1] for game in WITH_WINNERS)


class ResultForm(forms.Form):
    day = DayField(label="Date")
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    variant = forms.ModelChoiceField(Variant.objects.none(), empty_label=None, to_field_name="slug")
    opened_at = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def __init__(self, league: League, data: Any, initial: dict[str, Any]) -> None:
        now = timezone.now()
        self.league, self.today = league, now.astimezone(league.zone).date()
        super().__init__(data, initial={"day": self.today, **initial, "opened_at": now.isoformat()})
        variants = variants_of(league).filter(game__in=[game.key for game in WITH_WINNERS])
        self.fields["variant"].queryset = variants  # type: ignore[attr-defined]
        played = league.matches.filter(dice=Match.Dice.REPORTED).order_by("-played_at")
        last_used = played.values_list("variant__slug", flat=True).first()
        self.fields["variant"].initial = last_used or WITH_WINNERS[0].key
        active = league.memberships.active().select_related("player").order_by("player__name", "id")
        self.members = {str(member.id): member for member in active}
        choices = [("", ""), *((key, str(member)) for key, member in self.members.items())]
        for n in range(1, MOST_SEATS + 1):
            self.fields[f"place_{n}"] = forms.IntegerField(
                label=f"Place of player {n}", initial=n, required=False, min_value=1, max_value=99
            )
            self.fields[f"member_{n}"] = forms.ChoiceField(
                label=f"Player {n}",
                choices=choices,
                required=False,
                error_messages={"invalid_choice": "Choose an active member of this league."},
            )
            self.fields[f"total_{n}"] = forms.IntegerField(
                label=f"Total of player {n}", required=False, min_value=0, max_value=TOTALS[-1]
            )
        for name, field in self.fields.items():
            field.widget.attrs |= {"aria-label": field.label} if name[-1].isdigit() else {}
        self.fields["member_1"].widget.attrs["autofocus"] = True

    def rows(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{column}_{n}"] for column in ("place", "member", "total")]
            for n in range(1, MOST_SEATS + 1)
        ]

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > self.today:
            raise forms.ValidationError("That day has not come yet.")
        return day

    def clean(self) -> None:
        if self.errors:
            return
        seated: list[SeatResult] = []
        for row in self.rows():
            place, key, total = (self.cleaned_data[field.name] for field in row)
            if not key:
                if total is not None:
                    self.add_error(row[1].name, "Say whose total this is.")
            elif self.members[key] in [result.member for result in seated]:
                self.add_error(row[1].name, f"{self.members[key]} is in this result already.")
            elif place is None:
                self.add_error(row[0].name, "Give their place.")
            else:
                seated.append(SeatResult(self.members[key], place, total))
        if len(seated) < 2 and not self.errors:
            raise forms.ValidationError("Choose at least two players.")
        # Only the order matters, so 1, 2, 2, 3 is taken as 1, 2, 2, 4.
        self.results = [
            SeatResult(
                each.member, 1 + sum(other.place < each.place for other in seated), each.total
            )
            for each in seated
        ]

    def played_at(self) -> datetime:
        """With no time given, a day's results follow one another in the order of entry."""
        day, zone = self.cleaned_data["day"], self.league.zone
        if (given := self.cleaned_data["time"]) is not None:
            return datetime.combine(day, given, zone)
        if day == self.today:
            return timezone.now()
        noon, end = datetime.combine(day, time(12), zone), datetime.combine(day, time.max, zone)
        same_day = self.league.matches.filter(played_at__range=(noon, end))
        latest = same_day.aggregate(at=Max("played_at"))["at"]
        return min(latest + timedelta(seconds=1), end) if latest else noon
