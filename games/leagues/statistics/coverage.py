"""Which of a league's matches its statistics and its turns cover."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from games.leagues.standings.window import ALL_TIME, Window
from games.models import League, Match, Season, Tournament, Variant
from players.core.problems import Invalid


@dataclass(frozen=True)
class Coverage:
    """What the standings cover: the league's, or those of the tournament that is named."""

    league: League
    season: Season | None = None
    window: Window = ALL_TIME
    tournament: Tournament | None = None
    variant: Variant | None = None

    @property
    def span(self) -> Window:
        return self.window.within(self.season)

    @property
    def is_narrowed(self) -> bool:
        """A reader chose more than a season."""
        return self.window != ALL_TIME or bool(self.tournament or self.variant)

    @property
    def has_friendlies(self) -> bool:
        """They are a tournament's, and no part of the league's standings."""
        return self.tournament is not None and not self.tournament.counts

    def matches(self) -> QuerySet[Match]:
        matches = Match.objects.counted().filter(league=self.league, game="threes")
        if not self.has_friendlies:
            matches = matches.filter(ranked=True)
        if self.tournament:
            matches = matches.filter(tournament=self.tournament)
        if self.variant:
            matches = matches.filter(variant=self.variant)
        return self.span.narrow(matches.exclude(played_at=None))


def tournament_with(league: League, id: UUID) -> Tournament:
    if (tournament := league.tournaments.filter(id=id).first()) is None:
        raise Invalid.parameter("tournament", "This league has no tournament with that id.")
    return tournament


def variant_named(league: League, slug: str) -> Variant:
    """Another league's house variant is unknown here, unless this league has played it."""
    own = Q(league=None) | Q(league=league) | Q(id__in=league.matches.values("variant"))
    if (variant := Variant.objects.filter(own, slug=slug).first()) is None:
        raise Invalid.parameter("variant", "This league plays no variant with that slug.")
    return variant
