from django.urls import URLPattern, URLResolver, include, path

from games.pages import home, league_list, play, standings, variants

urlpatterns: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("play/", include(play)),
    path("leagues/", league_list.league_list, name="leagues"),
    path("leagues/<slug:slug>/", standings.standings_page, name="standings"),
    path("leagues/<slug:slug>/embed/", standings.embed_page, name="embed"),
    path("variants/", variants.index, name="variants"),
    path("variants/<slug:slug>/rules/", variants.rule_sheet, name="rule-sheet"),
    path("variants/<slug:slug>/score-sheet/", variants.score_sheet, name="score-sheet"),
]
