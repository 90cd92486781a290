"""The pages that hang from a league, by the rest of their address."""

from games.admin.leagues.screen import Page
from games.admin.tournaments import entrants, night, nights, printouts, rounds, tables

PAGES: dict[str, Page] = {
    "nights": nights.nights_page,
    "new-night": nights.new_night_page,
    "night-settings/<uuid:tournament_id>": nights.settings_page,
    "night/<uuid:tournament_id>": night.night_page,
    "finish-night/<uuid:tournament_id>": night.finish_page,
    "cancel-night/<uuid:tournament_id>": night.cancel_page,
    "entrants/<uuid:tournament_id>": entrants.entrants_page,
    "round/<uuid:tournament_id>/<int:number>": rounds.round_page,
    "table-lists/<uuid:tournament_id>/<int:number>": printouts.lists_page,
    "score-slips/<uuid:tournament_id>/<int:number>": printouts.slips_page,
    "table/<uuid:table_id>": tables.table_page,
}
