"""Running a night from a phone."""

from games.admin.leagues.pages import needs_a_winner
from games.admin.leagues.screen import Page
from games.admin.tournaments import entrants, fixtures, night, rounds, settings, tables

PAGES: dict[str, Page] = {
    "nights": settings.nights_page,
    "new-night": needs_a_winner(settings.new_night_page),
    "fixtures": needs_a_winner(fixtures.fixtures_page),
    "night-settings/<uuid:tournament_id>": settings.settings_page,
    "night/<uuid:tournament_id>": night.night_page,
    "finish-night/<uuid:tournament_id>": night.finish_page,
    "cancel-night/<uuid:tournament_id>": night.cancel_page,
    "reopen-night/<uuid:tournament_id>": night.reopen_page,
    "entrants/<uuid:tournament_id>": entrants.entrants_page,
    "round/<uuid:tournament_id>/<int:number>": rounds.round_page,
    "seats/<uuid:tournament_id>/<int:number>": rounds.seats_page,
    "deadline/<uuid:tournament_id>/<int:number>": fixtures.deadline_page,
    "take-back/<uuid:tournament_id>/<int:number>": rounds.take_back_page,
    "table-lists/<uuid:tournament_id>/<int:number>": rounds.lists_page,
    "score-slips/<uuid:tournament_id>/<int:number>": rounds.slips_page,
    "table/<uuid:table_id>": tables.table_page,
}
