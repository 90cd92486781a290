"""Members' reports: those that wait or were rejected, and deciding one."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.leagues.pages import posted, show, submit, way_back
from games.admin.lists import paged
from games.admin.member_names import Names
from games.admin.scope import actor_of
from games.leagues.results import twins_of
from games.models import League, Report
from games.models.report import ReportQuerySet
from games.reports.documents import in_words, whole
from games.reports.lifecycle import NO_SUCH_REPORT, confirm_report, reject_report
from players.core.problems import NotFound
from players.names import isolated

REPORTS_A_PAGE = 50


class DecisionForm(forms.Form):
    confirm = forms.UUIDField(required=False)
    reject = forms.UUIDField(required=False)


class Line(NamedTuple):
    report: Report
    told: str
    #: Whom it waits for, or who decided it.
    state: str


def reports_page(request: HttpRequest, league: League) -> HttpResponse:
    form = DecisionForm(posted(request))
    if said := submit(form, lambda: _decide(request, league, form)):
        messages.success(request, said)
        return redirect(way_back(request, request.get_full_path()))
    status = request.GET.get("status")
    if status not in Report.Status.values:
        status = Report.Status.PENDING
    chosen = league.reports.filter(status=status).order_by("-created_at", "-id")
    page = Paginator(whole(chosen), REPORTS_A_PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        league,
        "reports",
        title="Members' reports",
        tab="Reports",
        form=form,
        status=status,
        statuses=Report.Status.choices,
        lines=lines_of(league, page.object_list),  # type: ignore[arg-type]
        paging=paged(page),
    )


def lines_of(league: League, reports: ReportQuerySet) -> list[Line]:
    """For admin/leagues/report_lines.html, of reports that are read `whole`."""
    if not reports:
        return []
    names = Names(league.id)
    lines = []
    for report in reports:
        named = {s.id: isolated(names.of_player(league.id, s.player)) for s in report.seats.all()}
        if report.status == Report.Status.PENDING:
            able = [named[seat.id] for seat in report.confirmers if seat.player.kind == "account"]
            state = f"It waits for {' or '.join([*able, 'you'])}."
        else:
            who = names.of_member(report.decider) if report.decider else report.decider_login
            state = f"{report.get_status_display()}{f' by {who}' if who else ''}."
        lines.append(Line(report, in_words(report, list(named.values())), state))
    return lines


def _decide(request: HttpRequest, league: League, form: DecisionForm) -> str:
    confirm, reject = form.cleaned_data["confirm"], form.cleaned_data["reject"]
    if (report := league.reports.filter(id=confirm or reject).first()) is None:
        raise NotFound(NO_SUCH_REPORT)
    if not confirm:
        reject_report(report, actor_of(request))
        return "Rejected. It counts for nothing, and you can still confirm it under Rejected."
    match = confirm_report(report, actor_of(request)).match
    assert match
    if not match.ranked:
        messages.warning(request, f"This match does not count. {match.unranked_reason}")
    if twins_of(match) and not match.tournament_id:
        messages.warning(request, "That day now has this result twice. If that is wrong, void one.")
    return "Confirmed. The standings are up to date."
