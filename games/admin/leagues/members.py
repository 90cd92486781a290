from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect

from games.admin.leagues import member_actions, merging
from games.admin.leagues.claim_codes import hand_out, new_slip
from games.admin.leagues.pages import list_of
from games.admin.leagues.screen import LeagueScreen
from games.leagues.imports.sheets.cells import name_key, reference_key, tidied
from games.leagues.members.services import add_member, rename_member
from games.models import League, Membership
from players.names import LONGEST_NAME, is_plain_text, name_fault


class MemberForm(forms.ModelForm[Membership]):
    name = forms.CharField(
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text="Once they have an account, the standings show the name that they give it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.id:
            self.initial["name"] = self.instance.roster_name or self.instance.player.name

    def clean_name(self) -> str:
        name = tidied(self.cleaned_data["name"])
        if fault := name_fault(name):
            raise forms.ValidationError(fault)
        return name

    def clean_reference(self) -> str:
        reference = tidied(self.cleaned_data["reference"])
        if not is_plain_text(reference):
            raise forms.ValidationError("Leave out control characters.")
        return reference

    def clean(self) -> dict[str, Any] | None:
        given = self.cleaned_data
        if not self.errors and {"name", "reference"} & set(self.changed_data):
            self._check_told_apart(given["league"], given["name"], given["reference"])
        return super().clean()

    def _check_told_apart(self, league: League, name: str, reference: str) -> None:
        others = league.memberships.exclude(id=self.instance.id or 0).select_related("player")
        for other in others:
            if reference and reference_key(reference) == reference_key(other.reference):
                return self.add_error("reference", f"That is the reference of {other}.")
            if not (reference or self.instance.id) and name_key(name) == name_key(
                other.player.name
            ):
                return self.add_error(
                    "reference",
                    f"{other} is a member already. If this is someone else, give them a reference.",
                )


@admin.register(Membership)
class MemberAdmin(LeagueScreen[Membership]):
    blurb = "Who plays in a league: roles, approvals, claim codes and merges."
    tab = "Members"
    pages = {"merge": merging.merge_page, "unmerge": merging.unmerge_page}

    form = MemberForm
    change_list_template = "admin/leagues/members.html"
    change_form_template = "admin/leagues/member.html"
    readonly_fields = ["state", "account"]
    list_display = ["member", "reference", "league", "role", "state", "account"]
    list_filter = ["league", "status", "role"]
    search_fields = ["player__name", "roster_name", "reference"]
    ordering = ["player__name", "id"]
    actions = [*member_actions.ACTIONS, merging.merge_two]

    def get_queryset(self, request: HttpRequest) -> Any:
        return (
            super().get_queryset(request).select_related("league", "player", "merged_into__player")
        )

    def get_fields(self, request: HttpRequest, obj: Membership | None = None) -> Any:
        return ["league", "name", "role", "reference", *(self.readonly_fields if obj else [])]

    @admin.display(description="Name", ordering="player__name")
    def member(self, member: Membership) -> str:
        name, listed = member.player.name, member.roster_name
        return f"{name} (on the roster as {listed})" if listed and listed != name else name

    @admin.display(description="Status", ordering="status")
    def state(self, member: Membership) -> str:
        into = member.merged_into
        return f"Merged into {into}" if into else member.get_status_display()

    @admin.display(description="Account")
    def account(self, member: Membership) -> str:
        has = "Has an account" if member.has_account else "None yet"
        return f"{has}; a claim code is waiting" if member.claim_digest else has

    def save_model(self, request: HttpRequest, obj: Membership, form: Any, change: Any) -> None:
        name = form.cleaned_data["name"]
        if not change:
            obj.pk = add_member(obj.league, name, obj.role, obj.reference).pk
            obj.refresh_from_db()
            return
        # Only these, since the member may be claimed or merged while the form is saved.
        obj.save(update_fields=["role", "reference"])
        if "name" in form.changed_data:
            rename_member(obj, name)

    def response_add(self, request: HttpRequest, obj: Membership, *args: Any) -> Any:
        self.message_user(request, f"{obj} is now a member.", "success")
        return hand_out(request, obj.league, [new_slip(request, obj)])

    def response_post_save_change(self, request: HttpRequest, obj: Membership) -> Any:
        return redirect(list_of(obj.league, "membership"))
