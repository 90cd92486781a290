from django.urls import URLPattern, URLResolver, include, path

from games.pages import calendar_feed, leagues, play, tournaments, variants
from games.pages.screen.page import screen

urlpatterns: list[URLPattern | URLResolver] = [
    path("", variants.home, name="home"),
    path("play/", include(play)),
    path("oauth/authorize", play.authorize),
    path("", include("players.api.oauth")),
    path("leagues/", leagues.league_list, name="leagues"),
    path("leagues/<slug:slug>/", leagues.standings_page, name="standings"),
    path("leagues/<slug:slug>/embed/", leagues.embed_page, name="embed"),
    path("leagues/<slug:slug>/tournaments/", tournaments.tournaments_page, name="tournaments"),
    path(
        "leagues/<slug:slug>/tournaments/<uuid:tournament_id>/",
        tournaments.tournament_page,
        name="tournament",
    ),
    path("leagues/<slug:slug>/records/", leagues.records_page, name="records"),
    path("leagues/<slug:slug>/calendar.ics", calendar_feed.calendar_feed, name="calendar"),
    path("leagues/<slug:slug>/screen/", screen, name="screen"),
    path("variants/", variants.index, name="variants"),
    path("variants/<slug:slug>/rules/", variants.rule_sheet, name="rule-sheet"),
    path("variants/<slug:slug>/score-sheet/", variants.score_sheet, name="score-sheet"),
]
