"""One table: tapping its players in finishing order, correcting that, and who did not turn up."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.admin.forms import key_of
from games.admin.leagues.pages import back_to, posted, submit
from games.admin.leagues.reports import lines_of
from games.admin.scope import actor_of
from games.admin.tournaments.pages import IdsField, page_of_night, show
from games.leagues.corrections import amend
from games.leagues.result_seats import results_in
from games.matches.paper_results import SeatResult
from games.models import League, Membership, Seat, Table
from games.models.correction import LONGEST_REASON
from games.pages.named_rounds import NamedTournament
from games.reports.documents import whole
from games.tournaments.absences import mark_absent, mark_present, remove_from_match
from games.tournaments.changes import is_stopped
from games.tournaments.corrections import amendment_warning
from games.tournaments.table_results import members_at, record_table_result
from games.tournaments.tables import match_at
from players.names import isolated

REPORTS_SHOWN = 5


class OrderForm(forms.Form):
    """A place and a total for each player. Whoever is given no place is left out."""

    #: The match that the page showed, if this corrects it.
    replaces = forms.UUIDField(required=False)
    reason = forms.CharField(max_length=LONGEST_REASON, required=False, initial="Entered wrongly")
    turns = forms.IntegerField(label="Turns in each total", min_value=1, required=False)

    def __init__(
        self,
        data: Any,
        members: Sequence[Membership],
        names: dict[UUID, str],
        before: Sequence[SeatResult],
    ) -> None:
        """`before` is the result that stands, whose totals a correction starts with."""
        self.members, self.names = members, names
        self.before = {each.member.player_id: each for each in before if each.total is not None}
        initial = {f"total_{id}": each.total for id, each in self.before.items()}
        initial["turns"] = max((each.turns for each in before), default=1)
        super().__init__(data, initial=initial, label_suffix="")
        for member in members:
            name = names[member.player_id]
            self.fields[f"place_{member.player_id}"] = forms.IntegerField(
                label=name, min_value=1, max_value=99, required=False
            )
            self.fields[f"total_{member.player_id}"] = forms.IntegerField(
                label=name, min_value=0, required=False
            )

    def places(self) -> list[forms.BoundField]:
        return [self[f"place_{member.player_id}"] for member in self.members]

    def totals(self) -> list[forms.BoundField]:
        return [self[f"total_{member.player_id}"] for member in self.members]

    def results(self) -> list[SeatResult]:
        given, results = self.cleaned_data, []
        for member in self.members:
            if place := given[f"place_{member.player_id}"]:
                total = given[f"total_{member.player_id}"]
                turns = 1 if total is None else self._turns_of(member)
                results.append(SeatResult(member, place, total, turns))
        return results

    def _turns_of(self, member: Membership) -> int:
        """The form asks once, but a result from elsewhere may have had a number for each."""
        turns: int = self.cleaned_data["turns"] or 1
        before = self.before.get(member.player_id)
        return before.turns if before and turns == self.initial["turns"] else turns


class AbsenceForm(forms.Form):
    absent = IdsField()
    present = IdsField()
    gone = IdsField()


def table_page(request: HttpRequest, league: League, table_id: UUID) -> HttpResponse:
    started = Table.objects.filter(round__tournament__league=league).exclude(round__started_at=None)
    table = get_object_or_404(started.select_related("round__tournament__league"), id=table_id)
    night = table.round.tournament
    named, match = NamedTournament(night, is_member=True), match_at(table)
    is_absence = bool(AbsenceForm.base_fields.keys() & request.POST.keys())
    before = results_in(match) if match else []
    present = members_at(table)
    # Their slip may be handed in after they have withdrawn.
    withdrawn = named.entrants(table.withdrawn_ids)
    late = league.memberships.filter(player__in=[each.id for each in withdrawn])
    data = None if is_absence else posted(request)
    form = OrderForm(data, [*present, *late.select_related("player")], named.names, before)
    absences = AbsenceForm(request.POST if is_absence else None)
    if said := submit(absences, lambda: _mark(request, table, absences)):
        messages.success(request, said)
        return redirect(request.path)
    if said := submit(form, lambda: _record(request, table, form)):
        messages.success(request, " ".join([said, *_seats_changed_since(named)]))
        return redirect(page_of_night(night))
    drawn = named.numbered(table.round.number)
    assert drawn
    unconfirmed = table.reports.filter(match=None).order_by("-created_at")
    seats = Seat.objects.filter(match__table=table).values_list("player", flat=True)
    return show(
        request,
        league,
        "table",
        title=f"Table {table.number}",
        night=night,
        drawn=drawn,
        each=next((each for each in drawn.tables if each.table.id == table.id), None),
        form=form,
        absences=absences,
        absent=named.entrants(table.absent_ids),
        withdrawn=withdrawn,
        present=named.people(member.player_id for member in present),
        still_in=named.people(seats.filter(match__status="playing", status="in")),
        awaited=named.people(seats.filter(match__status="waiting", status="invited")),
        lines=[] if match and before else lines_of(league, whole(unconfirmed)[:REPORTS_SHOWN]),
        is_stopped=is_stopped(night),
        is_depended_on=named.view.progress.depending_on(table.round.number),
        back_here=back_to(request.path),
    )


def _record(request: HttpRequest, table: Table, form: OrderForm) -> str:
    by, results = actor_of(request), form.results()
    if replaces := form.cleaned_data["replaces"]:
        old = get_object_or_404(table.matches, id=replaces)
        if warning := amendment_warning(amend(old, results, form.cleaned_data["reason"], by)):
            messages.warning(request, warning)
    else:
        record_table_result(table, results, by, key=key_of(request), even_if_waiting=True)
    in_order = sorted(results, key=lambda each: each.place)
    told = (f"{each.place}. {isolated(form.names[each.member.player_id])}" for each in in_order)
    return f"Table {table.number}: {', '.join(told)}."


def _seats_changed_since(before: NamedTournament) -> Iterator[str]:
    """In the rounds of a knockout, where a correction seats whoever now goes on."""
    if not (knockout := [each for each in before.view.progress.stages if each.round.knockout]):
        return
    after = NamedTournament(before.view.stored, is_member=True)
    for was in knockout:
        if drawn := after.numbered(was.round.number):
            had_seats, have_seats = (
                set(was.drawn),
                after.view.progress.stage(was.round.number).drawn,
            )
            gone = before.entrants(each for each in was.drawn if each not in have_seats)
            come = after.entrants(each for each in have_seats if each not in had_seats)
            for wrong, right in zip(gone, come, strict=False):
                names = f"{isolated(right.name)} takes the place of {isolated(wrong.name)}"
                yield f"{names} in {drawn.in_a_sentence}."


def _mark(request: HttpRequest, table: Table, form: AbsenceForm) -> str:
    night, number, by = table.round.tournament, table.round.number, actor_of(request)
    for mark, ids in (mark_absent, "absent"), (mark_present, "present"):
        if form.cleaned_data[ids]:
            mark(night, number, form.cleaned_data[ids], by)
    for player_id in form.cleaned_data["gone"]:
        remove_from_match(table, player_id, by)
    return "Saved. To keep someone out of later rounds too, untick them under Who is here."
