"""Where a co-organiser's link leads. It is the one page of the admin that needs no login."""

from django import forms
from django.contrib import admin, auth, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.admin.forms import show_refusal
from games.leagues.organisers import accept_invitation, invitation_with
from players.core.problems import NotFound, Problem
from players.names import isolated

TEMPLATE = "admin/trey/invitation.html"


class NewLoginForm(forms.Form):
    login = forms.CharField(
        label="Choose a login",
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        help_text="The name that you will log in with. It has no spaces.",
    )
    password = forms.CharField(
        label="Choose a password",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label="The password again",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["password"] != self.cleaned_data["again"]:
            self.add_error("again", "The two passwords differ. Type them both again.")


@never_cache
@sensitive_post_parameters()
def invitation_page(request: HttpRequest) -> HttpResponse:
    # In the query, because the request log holds the path.
    secret = request.GET.get("key", "")
    context = admin.site.each_context(request) | {"title": "An invitation"}
    try:
        league = invitation_with(secret).league
    except NotFound:
        return TemplateResponse(request, TEMPLATE, context, status=404)
    user = request.user if isinstance(request.user, User) else None
    form = (forms.Form if user else NewLoginForm)(
        request.POST if request.method == "POST" else None
    )
    if form.is_valid():
        login, password = (form.cleaned_data.get(name, "") for name in ("login", "password"))
        try:
            organiser = accept_invitation(secret, user=user, login=login, password=password)
        except Problem as problem:
            show_refusal(form, problem)
        else:
            if user is None:
                auth.login(request, organiser, "django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"You are an organiser of {isolated(league.name)}.")
            return redirect("admin:games_league_dashboard", league.id)
    return TemplateResponse(request, TEMPLATE, context | {"invited_to": league, "form": form})
