"""Choosing one of a league's members: from a menu, or in a large league by typing their name."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from games.admin.leagues.fields import Menu, input_tag, options_of
from games.admin.leagues.pages import page_of
from games.leagues.standings.roster import Listed, roster_of
from games.models import League, Membership
from players.names import name_key, search_key, tidied

#: A longer one is hard to scroll on a phone, and would make the page grow with the league.
LONGEST_MENU = 100
MOST_SUGGESTED, MOST_NAMED = 20, 5


class Offered:
    """The members that a form offers, by the ids of their memberships. Its fields share them."""

    def __init__(
        self, league: League, wanted: Callable[[Listed], bool] = lambda each: not each.is_erased
    ) -> None:
        self.league = league
        roster = roster_of(league, is_member=True).values()
        self.listed = {str(each.member_id): each for each in roster if wanted(each)}

    @cached_property
    def options(self) -> dict[str, str]:
        return options_of([("", ""), *((id, each.full_label) for id, each in self.listed.items())])

    def like(self, text: str) -> list[Listed]:
        key = search_key(tidied(text))
        return [each for each in self.listed.values() if key in each.search_key]

    def named(self, text: str) -> Listed:
        """By their whole label, name or reference. Part of one could be a slip for another's."""
        alike, key = self.like(text), name_key(text)
        found = [each for each in alike if name_key(each.full_label) == key] or [
            each for each in alike if key in (name_key(each.name), name_key(each.reference or ""))
        ]
        if len(found) == 1:
            return found[0]
        if not alike:
            raise forms.ValidationError("No member who can be chosen here has that name.")
        labels = [each.full_label for each in (found or alike)[:MOST_NAMED]]
        raise forms.ValidationError(f"Give the whole name, such as {get_text_list([*labels])}.")

    def members(self, chosen: Iterable[Listed | None]) -> dict[int, Membership]:
        ids = [each.member_id for each in chosen if each]
        return self.league.memberships.select_related("player").in_bulk(ids)


class Typed(str):
    """A name, where a menu would have sent an id."""


class MemberWidget(Menu):
    def __init__(self, offered: Offered) -> None:
        super().__init__()
        self.offered = offered

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str | None:
        return Typed(data[f"{name}_name"]) if f"{name}_name" in data else data.get(name)

    def options_html(self) -> dict[str, str]:
        return self.offered.options

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        listed = self.offered.listed
        if len(listed) <= LONGEST_MENU:
            return super().render(name, value, attrs)
        if not isinstance(value, Typed):
            value = listed[str(value)].full_label if str(value) in listed else ""
        box = {"type": "text", "autocomplete": "off", "placeholder": "Name or reference"}
        box["data-suggestions"] = page_of(self.offered.league, "suggestions")
        return input_tag(f"{name}_name", value, box, self.attrs, attrs)


class MemberField(forms.Field):
    """Its value is a `Listed`."""

    def __init__(self, offered: Offered, not_offered: str, **options: Any) -> None:
        super().__init__(widget=MemberWidget(offered), **options)
        self.offered, self.not_offered = offered, not_offered

    def to_python(self, value: str | None) -> Listed | None:
        if not value or not tidied(value):
            return None
        if isinstance(value, Typed):
            return self.offered.named(value)
        if value not in self.offered.listed:
            raise forms.ValidationError(self.not_offered)
        return self.offered.listed[value]


def suggestions(request: HttpRequest, league: League) -> JsonResponse:
    """For forms.js, as a name is typed."""
    alike = Offered(league).like(request.GET.get("q", ""))
    return JsonResponse({"labels": [each.full_label for each in alike[:MOST_SUGGESTED]]})
