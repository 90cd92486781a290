"""The list of members, and a member's form."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html

from games.admin.forms import RemembersWhatItShowed, first_sent_at
from games.admin.leagues import member_actions
from games.admin.leagues.claim_codes import Slip, hand_out
from games.admin.leagues.pages import list_of, matches_of_player
from games.admin.leagues.screen import LeagueScreen
from games.admin.member_names import Names, name_of, set_apart
from games.admin.scope import actor_of
from games.leagues.access import Actor
from games.leagues.members.memberships import can_be_deleted, edit_member, enrol
from games.models import Membership
from games.models.membership import LEAGUE_NAME
from players.core.problems import Invalid
from players.name_search import SearchKey
from players.names import LONGEST_NAME


class MemberForm(RemembersWhatItShowed):
    name = forms.CharField(
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"class": "vTextField", "dir": "auto"}),
        help_text="What this league calls them, whatever name they give their own account.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.id:
            self.initial["name"] = self.instance.name


@admin.register(Membership)
class MemberAdmin(LeagueScreen[Membership]):
    blurb = "Who plays in a league: roles, approvals, claim codes and merges."
    tab = "Members"
    pages = {
        "merge": member_actions.merge_page,
        "unmerge": member_actions.unmerge_page,
        "delete": member_actions.delete_page,
        "make-manager": partial(member_actions.manager_page, manages=True),
        "unmake-manager": partial(member_actions.manager_page, manages=False),
    }

    form = MemberForm
    change_list_template = "admin/leagues/members.html"
    change_form_template = "admin/leagues/member.html"
    readonly_fields = ["state", "account"]
    list_display = ["member", "reference", "league", "duties", "state", "account"]
    list_filter = ["league", "status", "role"]
    member_path = "pk"
    search_fields = ["player__name", "roster_name", "reference"]
    ordering = [SearchKey(LEAGUE_NAME).asc(), "id"]
    actions = member_actions.ACTIONS

    def scoped(self, rows: Any, actor: Actor) -> QuerySet[Membership]:
        people = rows.people().select_related("league", "player", "merged_into__player")
        return super().scoped(people, actor)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        names = Names(*{member.league_id for member in listing.result_list})
        for member in listing.result_list:
            member.names = names
        return listing

    def get_fields(self, request: HttpRequest, obj: Membership | None = None) -> Any:
        return ["league", "name", "role", "reference", *(self.readonly_fields if obj else [])]

    @admin.display(description="Name", ordering=SearchKey(LEAGUE_NAME))
    def member(self, member: Any) -> str:
        return set_apart(member.names.of_player(member.league_id, member.player))

    @admin.display(description="Role", ordering="role")
    def duties(self, member: Membership) -> str:
        return member.get_role_display() + (" and manager" if member.manages else "")

    @admin.display(description="Status", ordering="status")
    def state(self, member: Membership) -> str:
        if (into := member.merged_into) is None:
            return member.get_status_display()
        names = getattr(member, "names", None) or Names(member.league_id)
        return f"Merged into {names.of_member(into)}"

    @admin.display(description="Account")
    def account(self, member: Membership) -> str:
        has: str = "Erased" if member.player.erased_at else "None yet"
        if member.has_account:
            has = "Has an account"
            if member.player.name != member.name:
                has = format_html("{}, called “{}”", has, set_apart(member.player.name))
        return format_html("{}; a claim code is waiting", has) if member.claim_digest else has

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if member := context["original"]:
            # Read again, because a form that failed has written its values into this one.
            member = self.object_or_404(request, member.pk)
            context["subtitle"] = name_of(member)
            context["their_matches"] = f"{matches_of_player(member.league)}{member.player_id}"
            context["can_be_deleted"] = can_be_deleted(member)
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: Membership, form: Any, change: Any) -> None:
        given = {name: form.cleaned_data[name] for name in ("name", "role", "reference")}
        if change:
            # Only these, so that a name which would be refused today can stay as it is.
            edit_member(obj, actor_of(request), **form.typed(given))
            return
        enrolled = enrol(obj.league, **given, by=actor_of(request))
        member, code = enrolled.member, enrolled.claim_code
        if code is None:
            raise Invalid.at("reference", detail=f"That is the reference of {member}.")
        obj.pk = member.pk
        obj.refresh_from_db()
        vars(request)["slip"] = Slip(member.name, member.reference, code)

    @transaction.atomic
    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        if first_sent_at(request):
            return self._added_already(request)
        response = super().add_view(request, form_url, extra_context)
        # A form that was refused has not been sent for good.
        transaction.set_rollback("slip" not in vars(request))
        return response

    def _added_already(self, request: HttpRequest) -> Any:
        """The first answer may have gone unseen, and then its code is still waiting to be shown."""
        messages.info(request, "They were added already, so they have not been added again.")
        return redirect("admin:games_league_claim_codes", int(request.POST["league"]))

    def response_add(self, request: HttpRequest, obj: Membership, *args: Any) -> Any:
        messages.success(request, f"{obj} is now a member.")
        return hand_out(request, obj.league, [vars(request)["slip"]])

    def response_post_save_change(self, request: HttpRequest, obj: Membership) -> Any:
        return redirect(list_of(obj.league, "membership"))
