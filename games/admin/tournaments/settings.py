"""The list of a league's nights, and the settings of a new night or of one that has been made."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.admin.forms import first_sent_at
from games.admin.leagues.fields import PointsField
from games.admin.leagues.pages import page_of, posted, submit
from games.admin.scope import actor_of
from games.admin.tournaments.pages import TimeField, night_or_404, page_of_night, show
from games.models import League, Tournament
from games.pages import programme
from games.tournaments.lifecycle import (
    SETTINGS,
    create_like_the_last,
    edit_tournament,
    last_settings,
    variants_for,
)

NIGHTS_A_PAGE = 30


class NightForm(forms.Form):
    """Labels and help come from the model. The service judges which settings go together."""

    def __init__(self, league: League, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=dict(initial), label_suffix="")
        if starts_at := initial["starts_at"]:
            self.initial["starts_at"] = starts_at.replace(second=0, microsecond=0)
        self.fields = forms.fields_for_model(Tournament, SETTINGS)
        points = self.fields["points"]
        self.fields["points"] = PointsField(label=points.label, help_text=points.help_text)
        # A night's own variant may have been retired since.
        variants = dict.fromkeys(filter(None, [*variants_for(league), initial["variant"]]))
        self.fields["variant"] = forms.ChoiceField(
            choices=[(variant.slug, variant.name) for variant in variants],
            error_messages={"invalid_choice": "Choose one of this league's variants."},
        )
        self.initial["variant"] = initial["variant"] and initial["variant"].slug
        self.fields["starts_at"] = TimeField(
            league,
            label="Starts (if not now)",
            help_text="By the league's clock. A night with a date is in the league's calendar.",
            required=False,
        )
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        """What was typed. So a tab that was left open undoes nothing that has been set since."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


def nights_page(request: HttpRequest, league: League) -> HttpResponse:
    on = [*programme.running(league), *programme.to_come(league)]
    earlier = league.tournaments.exclude(id__in=[each.id for each in on])
    page = Paginator(earlier, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    past = programme.with_winners(league, page.object_list, is_member=True)  # type: ignore[arg-type]
    return show(request, league, "nights", title="Nights and cups", on=on, past=past, page=page)


def new_night_page(request: HttpRequest, league: League) -> HttpResponse:
    usual = last_settings(league)
    form = NightForm(league, posted(request), usual)

    def action() -> str:
        if sent_at := first_sent_at(request):
            messages.warning(request, "That night was made already, so it is not made again.")
            made = league.tournaments.filter(created_at__gte=sent_at).last()
            return page_of_night(made) if made else page_of(league, "nights")
        night = create_like_the_last(league, actor_of(request), **form.changes())
        is_for_later = night.starts_at and night.starts_at > timezone.now() + programme.AN_EVENING
        return page_of_night(night, "night" if is_for_later else "entrants")

    if onward := submit(form, action):
        return redirect(onward)
    tonight = programme.tonight(league)
    return show(
        request,
        league,
        "new_night",
        title="Start a night",
        form=form,
        usual=usual,
        already=tonight if tonight and not tonight.is_over else None,
    )


def settings_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night = night_or_404(league, tournament_id)
    form = NightForm(league, posted(request), {name: getattr(night, name) for name in SETTINGS})

    def action() -> str:
        edit_tournament(night, actor_of(request), **form.changes())
        return "The settings are saved."

    if said := submit(form, action):
        messages.success(request, said)
        return redirect(page_of_night(night))
    return show(request, league, "settings", title="Settings", form=form, night=night)
