"""What the pages of a night share: finding it, its addresses, and drawing a page."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import reverse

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


def night_or_404(league: League, tournament_id: UUID) -> Tournament:
    return get_object_or_404(league.tournaments.select_related("variant"), id=tournament_id)


def page_of_night(night: Tournament, name: str = "night", *rest: Any) -> str:
    return reverse(f"admin:games_league_{name}", args=[night.league_id, night.id, *rest])


def show(request: HttpRequest, league: League, template: str, **context: Any) -> TemplateResponse:
    around = admin.site.each_context(request) | tabs(league, "Nights")
    return TemplateResponse(request, f"admin/tournaments/{template}.html", around | context)
