"""The public leagues."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import League
from players.name_search import SearchKey

LEAGUES_A_PAGE = 100


@require_safe
def league_list(request: HttpRequest) -> HttpResponse:
    leagues = League.objects.readable_by(None).order_by(SearchKey("name"), "id")
    page = Paginator(leagues, LEAGUES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "pages/leagues.html", {"page": page})
