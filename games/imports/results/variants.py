"""The variant of each imported match. It may be one that is retired, or not on offer."""

from django.db.models import Q

from games.imports.results.tables import Table
from games.imports.sheets.sheet import BadCell, quoted, some_of
from games.leagues.seasons import RANKED_GAMES
from games.matches.league_terms import variants_of
from games.models import League, Variant
from players.names import name_key


class Variants:
    def __init__(self, league: League) -> None:
        usable = list(Variant.objects.filter(Q(league=None) | Q(league=league)))
        self._named = {name_key(each.name): each for each in usable}
        self._named |= {name_key(each.slug): each for each in usable}
        offered = set(variants_of(league).values_list("id", flat=True))
        self._ranked = [each for each in usable if each.game in RANKED_GAMES]
        #: For a table that names none: the game's own, if the league plays it.
        self.usual = min(self._ranked, key=lambda v: (v.id not in offered, v.slug != v.game))
        #: An export's own house variants, which are taken as the usual one.
        self.foreign: set[str] = set()

    def of(self, table: Table) -> Variant:
        if not table.variant:
            return self.usual
        variant = self._named.get(table.variant) or self._named.get(name_key(table.variant))
        if variant and variant.game in RANKED_GAMES:
            return variant
        if table.source_id:
            self.foreign.add(table.variant)
            return self.usual
        fault = "has no winner, so it has no results" if variant else "is not a variant"
        known = some_of(each.slug for each in self._ranked)
        raise BadCell(f"{quoted(table.variant)} {fault}. Leave it empty, or give one of {known}.")
