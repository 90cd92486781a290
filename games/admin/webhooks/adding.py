"""Adding a webhook, and showing its secret once."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.form_keys import first_sent_at
from games.admin.leagues.pages import attempt, page_of, posted, show
from games.admin.scoping import actor_of
from games.leagues.members.managers import league_tokens
from games.models import League, Membership
from games.models.webhook import LEAGUE_CHANGED, LONGEST_URL, MATCH_MOVED, TYPES
from games.webhooks.of_leagues import create_league_webhook

ADDED_ALREADY = "That was added already. If you missed its secret, delete it and add it again."


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=LONGEST_URL,
        help_text="Whoever sets up the program gives you this. It starts with https://.",
        widget=forms.URLInput({"class": "wide"}),
    )
    token: "forms.ModelChoiceField[Membership]" = forms.ModelChoiceField(
        None,
        label="The program's token",
        required=False,
        empty_label="It has none: make one",
        help_text="Revoking the token deletes the webhook.",
    )
    types = forms.MultipleChoiceField(
        label="Tell it of",
        choices={
            LEAGUE_CHANGED: "Results, corrections and other changes in the league",
            MATCH_MOVED: "Each move in the matches that the program starts",
        },
        initial=list(TYPES),
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(data)
        token: Any = self.fields["token"]
        token.queryset = league_tokens(league)
        token.initial = token.queryset.last()


def adding_page(request: HttpRequest, league: League) -> HttpResponse:
    form, back = WebhookForm(league, posted(request)), page_of(league, "webhooks")

    def add() -> str:
        if first_sent_at(request):
            return ""
        return create_league_webhook(league, **form.cleaned_data, by=actor_of(request)).secret

    secret = attempt(form, add)
    page = {"title": "Add a webhook", "tab": "Organisers", "back": back}
    if secret is None:
        explanation = "This address will be told what happens in the league, names included."
        return show(request, league, "ask", form=form, keyed=True, explanation=explanation, **page)
    if not secret:
        messages.warning(request, ADDED_ALREADY)
        return redirect(back)
    advice = "Give this secret to whoever sets up the program. It proves who a message is from."
    return show(request, league, "secret", secret=secret, advice=advice, **page)
