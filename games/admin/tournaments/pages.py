"""What the pages of a night share: finding it, its addresses, and drawing a page."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from games.admin.leagues.pages import tabs
from games.models import League, Tournament


class IdsField(forms.Field):
    """Players' ids: one to an input, or many with spaces between. The service says whose count."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[UUID]:
        try:
            return list(dict.fromkeys(map(UUID, " ".join(value or ()).split())))
        except ValueError:
            raise forms.ValidationError("Choose from the names that are shown.") from None


class TimeField(forms.DateTimeField):
    """The browser's own picker, to the minute, by the league's clock."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def __init__(self, league: League, **options: Any) -> None:
        super().__init__(**options)
        self.zone = league.zone

    def prepare_value(self, value: Any) -> Any:
        return timezone.make_naive(value, self.zone) if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(self.zone):
            return super().to_python(value)


def night_or_404(league: League, tournament_id: UUID) -> Tournament:
    return get_object_or_404(league.tournaments.select_related("variant"), id=tournament_id)


def page_of_night(night: Tournament, name: str = "night", *rest: Any) -> str:
    return reverse(f"admin:games_league_{name}", args=[night.league_id, night.id, *rest])


def show(request: HttpRequest, league: League, template: str, **context: Any) -> TemplateResponse:
    around = admin.site.each_context(request) | tabs(league, "Nights")
    return TemplateResponse(request, f"admin/tournaments/{template}.html", around | context)
