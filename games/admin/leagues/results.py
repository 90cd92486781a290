"""Recording a night's results from paper, one after another, and amending one."""

import time
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import urlencode

from games.admin.forms import key_of, new_key
from games.admin.league_filter import FILTERED_TABS
from games.admin.leagues.corrections import match_or_404
from games.admin.leagues.fields import DayField, Menu, NumberBox
from games.admin.leagues.match_rows import first_of
from games.admin.leagues.member_field import MemberField, Offered
from games.admin.leagues.pages import (
    back_to,
    day_and_season,
    no_winner,
    page_of,
    posted,
    reason_field,
    show,
    submit,
    way_back,
)
from games.admin.scope import actor_of
from games.leagues.corrections import amend
from games.leagues.result_seats import results_in
from games.leagues.results import NewResult, record, twins_of
from games.leagues.seasons import season_on
from games.matches.league_terms import variants_of
from games.matches.paper_results import HIGHEST_TURN, MOST_TURNS, SeatResult
from games.models import League, Match, Membership, Variant
from games.rules.places import places_by
from games.rules.registry import GAMES, RANKED_GAMES
from games.tournaments.corrections import amendment_warning

WITH_WINNERS = [game for game in GAMES.values() if game.has_winner]
MOST_SEATS = max(game.seats[-1] for game in WITH_WINNERS)
USUAL_VARIANT = WITH_WINNERS[0].key
COLUMNS = ("place", "member", "total", "turns")
#: Rows that are in view before "More players" is opened.
USUAL_ROWS = 6
NOT_OFFERED = "Choose an active member of this league."


class PlacesForm(forms.Form):
    """When a match was played, and a row for each player."""

    day = DayField(label="Date")
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    variant = forms.ChoiceField(
        widget=Menu, error_messages={"invalid_choice": "Choose a variant that this league plays."}
    )
    friendly = forms.BooleanField(
        label="A friendly: keep it, but do not count it", label_suffix="", required=False
    )

    def __init__(
        self, league: League, data: Any, initial: dict[str, Any], filled: Sequence[SeatResult] = ()
    ) -> None:
        super().__init__(data, initial={"day": timezone.localdate(timezone=league.zone), **initial})
        self.league = league
        # Whoever played stays in an amended result, though suspended or erased since.
        seated = {each.member.id for each in filled}
        self.offered = Offered(
            league, lambda each: (each.is_active and not each.is_erased) or each.member_id in seated
        )
        for number in range(1, MOST_SEATS + 1):
            self._add_row(number)
        for number, each in enumerate(sorted(filled, key=lambda each: each.place), 1):
            values = each.place, each.member.id, each.total, each.turns if each.turns > 1 else None
            self.initial.update(zip([f"{name}_{number}" for name in COLUMNS], values, strict=True))

    def offer(self, variants: QuerySet[Variant]) -> None:
        self.variants = {each.slug: each for each in variants.filter(game__in=RANKED_GAMES)}
        choices = [(slug, str(variant)) for slug, variant in self.variants.items()]
        self.fields["variant"].choices = choices  # type: ignore[attr-defined]

    def clean_variant(self) -> Variant:
        return self.variants[self.cleaned_data["variant"]]

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}_{n}"] for name in COLUMNS] for n in range(1, MOST_SEATS + 1)]

    def has_more_players(self) -> bool:
        return bool(self.errors) or any(row[1].value() for row in self.rows()[USUAL_ROWS:])

    def clean(self) -> None:
        if self.errors:
            return
        self.results: list[SeatResult] = []
        self.fields_by_pointer = {"#/played_at": "day"}
        members = self.offered.members(self.cleaned_data[row[1].name] for row in self.rows())
        for row in self.rows():
            self._read(row, members)
        if len(self.results) < 2 and not self.errors:
            raise forms.ValidationError("Choose at least two players.")

    def played_at(self) -> datetime | date | None:
        day: date = self.cleaned_data["day"]
        time = self.cleaned_data["time"]
        return day if time is None else datetime.combine(day, time, self.league.zone)

    def _add_row(self, number: int) -> None:
        row: dict[str, forms.Field] = {
            "place": forms.IntegerField(
                initial=number, min_value=1, max_value=99, widget=NumberBox
            ),
            "member": MemberField(self.offered, NOT_OFFERED),
            "total": forms.IntegerField(
                min_value=0, max_value=HIGHEST_TURN * MOST_TURNS, widget=NumberBox
            ),
            "turns": forms.IntegerField(
                min_value=1, max_value=MOST_TURNS, widget=NumberBox({"placeholder": 1})
            ),
        }
        for name, field in row.items():
            field.required = False
            field.label = f"Player {number}" if name == "member" else f"{name} of player {number}"
            field.widget.attrs["aria-label"] = field.label.capitalize()
            self.fields[f"{name}_{number}"] = field

    def _read(self, row: list[forms.BoundField], members: dict[int, Membership]) -> None:
        place, chosen, total, turns = (self.cleaned_data[field.name] for field in row)
        if not chosen:
            if total is not None:
                self.add_error(row[1].name, "Say whose total this is.")
        elif place is None:
            self.add_error(row[0].name, "Give their place.")
        elif chosen.member_id not in members:
            self.add_error(row[1].name, NOT_OFFERED)
        else:
            for name, field in zip(("place", "player", "total", "turns"), row, strict=True):
                self.fields_by_pointer[f"#/results/{len(self.results)}/{name}"] = field.name
            self.results.append(SeatResult(members[chosen.member_id], place, total, turns or 1))


class ResultForm(PlacesForm):
    def __init__(self, league: League, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(league, data, initial)
        self.offer(variants_of(league))
        self.fields["member_1"].widget.attrs["data-focus"] = True


class AmendForm(PlacesForm):
    reason = reason_field(required=True)

    def __init__(self, league: League, data: Any, match: Match) -> None:
        played_at = (match.played_at or match.created_at).astimezone(league.zone)
        self.shown = {
            "day": played_at.date(),
            "time": played_at.time().replace(second=0, microsecond=0),
        }
        as_played = {"variant": match.variant.slug, "friendly": match.friendly}
        super().__init__(league, data, self.shown | as_played, results_in(match))
        self.offer(Variant.objects.filter(Q(id__in=variants_of(league)) | Q(id=match.variant_id)))
        if match.tournament_id:
            del self.fields["variant"], self.fields["friendly"]

    def played_at(self) -> datetime | date | None:
        """None if it is as shown. The form has no seconds, and they keep a night's order."""
        is_as_shown = all(self.cleaned_data[name] == value for name, value in self.shown.items())
        return None if is_as_shown else super().played_at()


LATEST_SHOWN = 8
#: Long enough to go and void a match, and too short to reach next week's sheets.
SECONDS_A_DATE_STAYS = 3600


def result_page(request: HttpRequest, league: League) -> HttpResponse:
    night = _night_being_entered(request, league)
    form = ResultForm(league, posted(request), night)
    if not form.variants:
        return no_winner(request, league)
    saved = submit(form, lambda: _record(request, league, form))
    if saved and "_done" not in request.POST:
        return redirect(f"{saved}&form_key={new_key()}")
    entered = league.matches.filter(dice=Match.Dice.REPORTED).order_by("-created_at", "voided")
    latest = first_of(league, entered, LATEST_SHOWN)
    season = season_on(league, latest[0].played_at or latest[0].created_at) if latest else None
    chosen = urlencode({"season": season.slug}) if season else ""
    if saved:
        return redirect(f"{page_of(league, 'dashboard')}?{chosen}".removesuffix("?"))
    slugs = {variant.id: slug for slug, variant in form.variants.items()}
    form.fields["variant"].initial = slugs.get(latest[0].variant_id) if latest else USUAL_VARIANT
    return show(
        request,
        league,
        "result",
        title="Record a result",
        tab="Record a result",
        form=form,
        latest=latest,
        season=season,
        back_here=back_to(f"{request.path}?{urlencode(night)}"),
        chosen=chosen if night else "",
        filtered_tabs=FILTERED_TABS,
    )


def amend_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match, back = match_or_404(league, match_id), way_back(request, page_of(league, "dashboard"))
    if why_not := _why_not_amended(match):
        messages.warning(request, why_not)
        return redirect(_page_of(match))
    form = AmendForm(league, posted(request), match)

    def action() -> str:
        given = form.cleaned_data
        new = amend(
            match,
            form.results,
            given["reason"],
            actor_of(request),
            form.played_at(),
            variant=given.get("variant"),
            friendly=given.get("friendly"),
        )
        _confirm(request, "Amended", form, new, twins_of(new), back)
        if new.tournament_id and (warning := amendment_warning(new)):
            messages.warning(request, warning)
        return _page_of(new) if back == _page_of(match) else back

    if onward := submit(form, action):
        return redirect(onward)
    return show(request, league, "amend", title="Amend a result", form=form, match=match, back=back)


def _record(request: HttpRequest, league: League, form: ResultForm) -> str:
    """The address of the form for the same night's next result."""
    given = form.cleaned_data
    result = NewResult(
        given["variant"], form.results, form.played_at(), given["friendly"], key=key_of(request)
    )
    [recorded] = record(league, [result], actor_of(request))
    night = {"day": str(given["day"]), "variant": given["variant"].slug}
    saved_at, remembered = request.session.get(f"night_{league.id}", [0, {}])
    if night != remembered or time.time() - saved_at > SECONDS_A_DATE_STAYS / 10:
        request.session[f"night_{league.id}"] = [time.time(), night]
    next_form = f"{request.path}?{urlencode(night)}"
    if recorded.is_new:
        match = recorded.match
        admin.site.get_model_admin(Match).log_addition(request, match, "Recorded from paper.")
        _confirm(request, "Saved", form, match, recorded.twins, next_form)
    else:
        messages.warning(
            request,
            "That result was saved already, so it has not been saved again. "
            "If they did play twice, enter it once more.",
        )
    return next_form


def _confirm(
    request: HttpRequest, done: str, form: PlacesForm, match: Match, twins: list[UUID], back: str
) -> None:
    places = places_by([each.place for each in form.results])
    placed = sorted(zip(places, form.results, strict=True), key=lambda pair: pair[0])
    labels = {each.member_id: each.full_label for each in form.offered.listed.values()}
    players = ", ".join(f"{place}. {labels[each.member.id]}" for place, each in placed)
    when = day_and_season(form.league, match.played_at or match.created_at)
    messages.success(request, f"{done}: {players}. Played on {when}.")
    if not match.ranked:
        messages.warning(request, f"This match does not count. {match.unranked_reason}")
    if twins:
        void = reverse("admin:games_league_void", args=[match.league_id, match.id]) + back_to(back)
        twin = (
            "That day already has a match with the same players and places. If they played "
            'twice, all is well. If not, <a href="{}">void this one</a>.'
        )
        messages.warning(request, format_html(twin, void))


def _night_being_entered(request: HttpRequest, league: League) -> dict[str, str]:
    saved_at, night = request.session.get(f"night_{league.id}", [0, {}])
    lately = night if time.time() - saved_at < SECONDS_A_DATE_STAYS else {}
    return lately | {name: request.GET[name] for name in ("day", "variant") if name in request.GET}


def _why_not_amended(match: Match) -> str:
    """Said before the form is filled in. The service would refuse it afterwards."""
    if match.voided:
        return "This match is voided or has been amended already, so it cannot be amended."
    if match.status != Match.Status.FINISHED or match.game not in RANKED_GAMES:
        return "This match has no result to amend."
    return ""


def _page_of(match: Match) -> str:
    return reverse("admin:games_match_change", args=[match.id])
