"""That a league's members, seasons or adjustments have changed, for the standings cache."""

from typing import Any

import pgtrigger
from django.db import models

from games.models.adjustment import Adjustment
from games.models.membership import Membership
from games.models.season import Season
from players.models import Player


class LeagueEdit(models.Model):
    """A random mark for each edit. Together, a league's marks say whether any edit is new.

    Unlike a counter they take no lock: a rename holds an account, and so may not lock a league.
    """

    pk = models.CompositePrimaryKey("league_id", "mark")
    league_id = models.BigIntegerField()
    mark = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Edit of league {self.league_id}"


def _marking(leagues: str, operation: Any) -> pgtrigger.Trigger:
    return pgtrigger.Trigger(
        name="mark_an_edit",
        when=pgtrigger.After,
        operation=operation,
        func="INSERT INTO games_leagueedit (league_id, mark) "
        "SELECT league_id, hashtextextended(gen_random_uuid()::text, 0) "
        f"FROM ({leagues}) edited WHERE league_id IS NOT NULL; RETURN NULL;",
    )


def _update_of(*columns: str) -> Any:
    return pgtrigger.UpdateOf(*columns)  # type: ignore[no-untyped-call]


class PlayerInLeagues(Player):
    """Only here to put a trigger of this app on the players' table."""

    class Meta:
        proxy = True
        default_permissions = ()
        triggers = [
            _marking(
                "SELECT league_id FROM games_membership WHERE player_id = NEW.id",
                _update_of("name", "kind", "is_program"),
            )
        ]


ITS_LEAGUE = "SELECT OLD.league_id UNION SELECT NEW.league_id"
COME_OR_GO = pgtrigger.Insert | pgtrigger.Delete
SHOWN = _update_of("league_id", "player_id", "status", "roster_name", "reference")

pgtrigger.register(_marking(ITS_LEAGUE, COME_OR_GO | SHOWN))(Membership)
pgtrigger.register(_marking(ITS_LEAGUE, COME_OR_GO | pgtrigger.Update))(Season)
pgtrigger.register(_marking(ITS_LEAGUE, COME_OR_GO | pgtrigger.Update))(Adjustment)
