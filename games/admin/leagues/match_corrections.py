"""Voiding, restoring and abandoning a league's match, from the match screens."""

from uuid import UUID

from django import forms
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse

from games.admin.leagues.pages import ask, page_of, posted, reason_field
from games.leagues.corrections import restore, void
from games.models import League, Match
from games.pages.tables import with_seats
from games.play.ending import call_off

EXPLANATIONS = {
    "void": "It will count for nothing: standings and ratings come out as if it had never been "
    "played. It stays on record, and you can restore it. To mend a wrong result, void it and "
    "record the right one.",
    "restore": "It will count again, as if it had never been voided.",
    "abandon": "It ends now with no result, and counts for nobody. This cannot be undone.",
}


class ReasonForm(forms.Form):
    reason = reason_field(required=True)


def correction_page(
    request: HttpRequest, league: League, match_id: UUID, deed: str
) -> HttpResponse:
    match = with_seats(league.matches.filter(id=match_id)).first()
    if match is None:
        raise Http404("This league has no such match.")
    form = (forms.Form if deed == "abandon" else ReasonForm)(posted(request))

    def correct() -> str:
        if deed == "abandon":
            call_off(match.id)
            admin.site.get_model_admin(Match).log_change(request, match, "Abandoned.")
            return f"{match} is abandoned."
        change, done = (void, "voided") if deed == "void" else (restore, "restored")
        change(match, form.cleaned_data["reason"], request.user.get_username())
        return f"{match} is {done}. The standings are up to date."

    return ask(
        request,
        league,
        form,
        correct,
        title=f"{deed.capitalize()} this match",
        explanation=EXPLANATIONS[deed],
        back=page_of(league, "dashboard"),
        matches=[match],
    )
