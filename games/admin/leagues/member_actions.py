"""What can be done to the ticked members. A member's own page posts to the same actions."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin.leagues.claim_codes import Slip, hand_out, new_slip
from games.leagues.members import services
from games.models import Membership
from players.core.problems import Problem

Screen = admin.ModelAdmin[Any]
Ticked = QuerySet[Membership]
MOST_NAMED = 10


def _for_each(
    screen: Screen,
    request: HttpRequest,
    ticked: Ticked,
    deed: Callable[[Membership], object],
    outcome: str,
) -> None:
    done, refusals = [], []
    for member in ticked:
        try:
            deed(member)
        except Problem as problem:
            refusals.append(f"{member}: {problem.detail}")
        else:
            done.append(str(member))
            if member.id:
                screen.log_change(request, member, f"{outcome}.")
    for refusal in refusals[:MOST_NAMED]:
        messages.error(request, refusal)
    if done:
        named = ", ".join(done) if len(done) <= MOST_NAMED else f"{len(done)} members"
        messages.success(request, f"{outcome}: {named}.")


@admin.action(description="Approve, or lift a suspension", permissions=["change"])
def approve(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, services.approve, "Made active")


@admin.action(description="Decline a request to join", permissions=["change"])
def decline(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, services.decline, "Declined")


@admin.action(description="Suspend", permissions=["change"])
def suspend(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, services.suspend, "Suspended")


@admin.action(description="Make new claim codes", permissions=["change"])
def new_claim_codes(screen: Screen, request: HttpRequest, ticked: Ticked) -> HttpResponse | None:
    leagues = {member.league for member in ticked}
    if len(leagues) != 1:
        messages.error(request, "Tick members of one league.")
        return None
    slips: list[Slip] = []
    _for_each(
        screen, request, ticked, lambda m: slips.append(new_slip(request, m)), "New claim code"
    )
    return hand_out(request, leagues.pop(), slips) if slips else None


ACTIONS = [approve, decline, suspend, new_claim_codes]
