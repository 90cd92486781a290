from django.urls import URLPattern, URLResolver, include, path

from games.pages import home, play, standings, variants

urlpatterns: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("play/", include(play)),
    path("leagues/<slug:slug>/", standings.standings_page, name="standings"),
    path("variants/", variants.index, name="variants"),
    path("variants/<slug:slug>/rules/", variants.rule_sheet, name="rule-sheet"),
    path("variants/<slug:slug>/score-sheet/", variants.score_sheet, name="score-sheet"),
]
