"""A tournament that the services set up, for the tests of the pages that show one."""

from games.leagues.access import OPERATOR
from games.matches.paper_results import SeatResult
from games.models import Table
from games.tournaments.draw import draw_round
from games.tournaments.entrants import enter
from games.tournaments.lifecycle import create_tournament
from games.tournaments.rounds import start_round
from games.tournaments.table_results import members_at, record_table_result

USUAL = {"name": "Quiz night", "variant": "threes", "format": "mixer", "table_size": 4}


class StagedNight:
    def __init__(self, club, *names, **settings):
        self.club = club
        self.tournament = create_tournament(club.league, OPERATOR, **USUAL | settings)
        self.id = self.tournament.id
        self.enter(*names)

    def enter(self, *names):
        enter(self.tournament, [self.club[name].player_id for name in names], OPERATOR)

    def draw(self):
        return draw_round(self.tournament, OPERATOR).number

    def start(self):
        start_round(self.tournament, number := self.draw(), OPERATOR)
        return number

    def tables(self, number):
        return list(Table.objects.filter(round__tournament=self.id, round__number=number))

    def seating(self, number):
        return [[member.name for member in members_at(table)] for table in self.tables(number)]

    def play(self):
        """A whole round, in which each table finishes in the order of the alphabet."""
        for table in self.tables(self.start()):
            members = sorted(members_at(table), key=lambda member: member.name)
            results = [SeatResult(member, place) for place, member in enumerate(members, 1)]
            record_table_result(table, results, OPERATOR)

    def here(self):
        active = self.tournament.entrants.filter(status="active")
        return sorted(entrant.membership.name for entrant in active)
