"""The pages that hang from a league, by the rest of their address."""

from games.admin.leagues.screen import Page
from games.admin.tournaments import entrants, night, printing, rounds, setting_up, tables

PAGES: dict[str, Page] = {
    "nights": setting_up.nights_page,
    "new-night": setting_up.new_night_page,
    "night-settings/<uuid:tournament_id>": setting_up.settings_page,
    "night/<uuid:tournament_id>": night.night_page,
    "finish-night/<uuid:tournament_id>": night.finish_page,
    "cancel-night/<uuid:tournament_id>": night.cancel_page,
    "entrants/<uuid:tournament_id>": entrants.entrants_page,
    "round/<uuid:tournament_id>/<int:number>": rounds.round_page,
    "table-lists/<uuid:tournament_id>/<int:number>": printing.lists_page,
    "score-slips/<uuid:tournament_id>/<int:number>": printing.slips_page,
    "table/<uuid:table_id>": tables.table_page,
}
