"""Making someone an organiser, login and all, on the league's own form. For superusers."""

from django import forms
from django.contrib.auth.models import User

from games.admin.leagues.stale_forms import RemembersWhatItShowed
from games.leagues.organisers import appoint_organiser, set_organisers
from games.leagues.permissions import Actor
from games.models import League

FIELDSET = ("Organisers", {"fields": ["organisers", "organiser_login", "organiser_password"]})


class LeagueWithOrganisers(RemembersWhatItShowed):
    organiser_login = forms.CharField(
        label="Add an organiser",
        required=False,
        max_length=150,
        validators=[User.username_validator],
        widget=forms.TextInput({"autocomplete": "off", "class": "vTextField"}),
        help_text="The name that they will log in with. If it is new, the login is made for them.",
    )
    organiser_password = forms.CharField(
        label="Their password",
        required=False,
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        help_text="Only for a new login. They can change it once they are in.",
    )

    fields_by_pointer = {"#/login": "organiser_login", "#/password": "organiser_password"}

    def appoint(self, league: League, by: Actor) -> None:
        given = self.cleaned_data
        if "organisers" in self.changed_data:
            set_organisers(league, given["organisers"], by)
        if given["organiser_login"] or given["organiser_password"]:
            appoint_organiser(league, given["organiser_login"], given["organiser_password"], by)
