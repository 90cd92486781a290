"""The accounts that sign in to the admin. Ticking a league is all that makes an organiser."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.scope import ScopedAdmin, actor_of
from games.leagues.organisers import set_leagues
from games.models import League
from players.name_search import SearchKey
from players.names import isolated, sort_key

WORDS = {
    "is_active": ("May sign in", "Untick this to shut the account out. Its history is kept."),
    "is_superuser": ("Runs the whole server", "Sees every league, player and account."),
}


def _leagues_field() -> forms.Field:
    return forms.ModelMultipleChoiceField(
        League.objects.order_by(SearchKey("name")),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Organiser of",
        help_text="The account sees these leagues, with their members, matches and variants.",
    )


class NewAccountForm(UserCreationForm[User]):
    leagues = _leagues_field()


class AccountForm(UserChangeForm[User]):
    leagues = _leagues_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["leagues"] = list(self.instance.leagues.all())
        self.fields["password"].help_text = "Nobody can read a password, but you can set a new one."
        for name in WORDS.keys() & self.fields.keys():
            self.fields[name].label, self.fields[name].help_text = WORDS[name]


@admin.register(User)
class AccountAdmin(ScopedAdmin[User], UserAdmin[User]):
    title = "Organisers"
    blurb = "The accounts that sign in here, and the leagues that each one runs."
    form, add_form = AccountForm, NewAccountForm
    list_display = ["username", "runs", "is_active", "last_login"]
    list_filter = ()
    search_fields = ["username"]
    ordering = [SearchKey("username").asc(), "id"]
    filter_horizontal = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("leagues")

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["username", "password1", "password2", "leagues"]})]
        # Nobody can lock themselves out.
        powers = [] if obj == request.user else list(WORDS)
        return [(None, {"fields": ["username", "password", "leagues", *powers]})]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        obj.save()
        set_leagues(obj, form.cleaned_data["leagues"], actor_of(request))

    @admin.display(description="Runs")
    def runs(self, user: User) -> str:
        names = sorted((league.name for league in user.leagues.all()), key=sort_key)
        leagues = ", ".join(map(isolated, names))
        return "The whole server" if user.is_superuser else leagues or "No league yet"
