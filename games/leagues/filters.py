"""Which matches a reader asks about: one filter for every route, command and page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from games.leagues.access import visible_leagues, visible_variants
from games.models import League, Match, Season, Seat, Tournament, Variant
from games.models.adjustment import Adjustment
from games.rules.registry import RANKED_GAMES
from players.core.api.fields import Id, Query, Slug, TimeOrDay, validated
from players.core.problems import Invalid
from players.models import Player

#: Nothing is dated outside these, and times beyond them overflow in some time zones.
EARLIEST, LATEST = datetime(1800, 1, 1, tzinfo=UTC), datetime(3100, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Span:
    """From `since` to just before `until`. Either end may be open."""

    since: datetime | None = None
    until: datetime | None = None

    def __contains__(self, moment: datetime) -> bool:
        return (self.since is None or self.since <= moment) and (
            self.until is None or moment < self.until
        )

    def overlaps(self, start: datetime, end: datetime) -> bool:
        return (self.since is None or self.since < end) and (
            self.until is None or start < self.until
        )

    def within(self, start: datetime, end: datetime) -> "Span":
        return Span(max(self.since or start, start), min(self.until or end, end))

    def holds(self, column: str) -> Q:
        bounds = {f"{column}__gte": self.since, f"{column}__lt": self.until}
        return Q(**{lookup: moment for lookup, moment in bounds.items() if moment})


@dataclass(frozen=True)
class Filter:
    """A match must fit every part that is given."""

    season: Season | None = None
    tournament: Tournament | None = None
    variant: Variant | None = None
    since: datetime | None = None
    until: datetime | None = None
    #: Only lists of matches and of turns take a player.
    player_id: UUID | None = None
    #: Called before the figures of a custom filter are first worked out. It raises to refuse.
    charge: Callable[[], object] = field(default=lambda: None, compare=False, repr=False)

    @property
    def span(self) -> Span:
        asked = Span(self.since, self.until)
        return asked.within(*self.season.span) if self.season else asked

    @property
    def is_custom(self) -> bool:
        """More than a season was chosen. There is no end of such filters, so they are rationed."""
        return self != Filter(self.season)

    @property
    def key(self) -> tuple[object, ...]:
        """The same in every process for two filters that choose the same matches."""
        ends = (end and end.timestamp() for end in (self.span.since, self.span.until))
        chosen = (each and each.pk for each in (self.tournament, self.variant))
        return *ends, *chosen, self.player_id

    def narrow(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        """A match that has not started is dated by its creation."""
        if played := self.span.holds("played_at"):
            matches = matches.filter(played | Q(self.span.holds("created_at"), played_at=None))
        return self._at_any_time(matches)

    def counted(self, league_id: int) -> QuerySet[Match]:
        """The matches of the standings, statistics and turns. A tournament has its friendlies."""
        matches = Match.objects.counted().filter(league=league_id, game__in=RANKED_GAMES)
        matches = matches.exclude(played_at=None).filter(self.span.holds("played_at"))
        return self._at_any_time(matches if self.tournament else matches.filter(ranked=True))

    def adjustments(self, league: League) -> QuerySet[Adjustment]:
        """Each counts at the midnight that begins its day, and in no tournament or variant."""
        if self.tournament or self.variant:
            return league.adjustments.none()
        rows, span = league.adjustments.all(), self.span
        if span.since:
            rows = rows.filter(on__gte=_first_day_from(span.since, league.zone))
        if span.until:
            rows = rows.filter(on__lt=_first_day_from(span.until, league.zone))
        return rows.filter(player=self.player_id) if self.player_id else rows

    def _at_any_time(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        if self.tournament:
            matches = matches.filter(tournament=self.tournament)
        if self.variant:
            matches = matches.filter(variant=self.variant)
        if self.player_id:
            seats = Seat.objects.filter(player=self.player_id)
            matches = matches.filter(id__in=seats.values("match"))
        return matches


EVERYTHING = Filter()


class SeasonQuery(Query):
    season = Slug(required=False, help_text="A season's `slug`. By default, all time.")


class SpanQuery(SeasonQuery):
    since = TimeOrDay(required=False, help_text="At or after this time, or this day's start.")
    until = TimeOrDay(required=False, help_text="Before this time, or this day's start.")


class FilterQuery(SpanQuery):
    tournament = Id(required=False, help_text="Only its matches, even if they are friendlies.")
    variant = Slug(required=False, help_text="A variant's `slug`.")


PARAMETERS = tuple(FilterQuery().fields.keys())


class PlayerQuery(Query):
    player = Id(required=False, help_text="Only this player's.")


class PlayerFilterQuery(FilterQuery, PlayerQuery):
    pass


class AnyLeagueQuery(FilterQuery):
    league = Slug(
        required=False,
        help_text="A league's `slug`, which `season` and `tournament` need. A bare day is by its "
        "clock, and otherwise by UTC.",
    )


def filter_of(
    query: Mapping[str, Any], league: League | None, viewer_id: UUID | None = None
) -> Filter:
    """From a validated query. A value that names nothing is refused, and never matches nothing."""
    since, until = (_moment(query.get(name), league) for name in ("since", "until"))
    if since and until and since >= until:
        raise Invalid.parameter("until", "Give a time after `since`. `until` is not included.")
    for name in ("season", "tournament"):
        if name in query and league is None:
            raise Invalid.parameter(name, f"Give the `league` too, whose {name} this is.")
    return Filter(
        _season_named(league, query["season"]) if league and "season" in query else None,
        _tournament(league, query["tournament"]) if league and "tournament" in query else None,
        _variant(league, query["variant"], viewer_id) if "variant" in query else None,
        since and _within_reason(since),
        until and _within_reason(until),
        _player_id(query["player"]) if "player" in query else None,
    )


def filter_from_text(texts: Mapping[str, Any], league: League) -> Filter:
    """From a form or from a command's flags, where an empty value is no choice."""
    given = {name: texts[name] for name in (*PARAMETERS, "player") if texts.get(name)}
    return filter_of(validated(PlayerFilterQuery, given), league)


def narrowed(
    matches: QuerySet[Match],
    query: Mapping[str, Any],
    viewer_id: UUID | None,
    league: League | None = None,
) -> QuerySet[Match]:
    """By a validated query, which may name a league unless one is given here."""
    if league := league or _league_in(query, viewer_id):
        matches = matches.filter(league=league)
    if created_since := _moment(query.get("created_since"), league):
        matches = matches.filter(created_at__gte=created_since)
    return filter_of(query, league, viewer_id).narrow(matches)


def _moment(value: datetime | date | None, league: League | None) -> datetime | None:
    """A day stands for the midnight that begins it."""
    if value is None or isinstance(value, datetime):
        return value
    return datetime.combine(value, time(), league.zone if league else UTC)


def _first_day_from(moment: datetime, zone: tzinfo) -> date:
    """The first day to begin at or after this moment."""
    just_before = (moment.astimezone(UTC) - timedelta.resolution).astimezone(zone)
    return just_before.date() + timedelta(days=1)


def _within_reason(moment: datetime) -> datetime:
    return min(max(moment, EARLIEST), LATEST).astimezone(UTC)


def _league_in(query: Mapping[str, Any], viewer_id: UUID | None) -> League | None:
    """A league that is hidden from the viewer is answered as one that does not exist."""
    if "league" not in query:
        return None
    if league := visible_leagues(viewer_id).filter(slug=query["league"]).first():
        return league
    raise Invalid.parameter("league", "No such league. GET /leagues lists them.")


def _tournament(league: League, id: UUID) -> Tournament:
    if tournament := league.tournaments.filter(id=id).first():
        return tournament
    raise Invalid.parameter("tournament", "This league has no tournament with that id.")


def _variant(league: League | None, slug: str, viewer_id: UUID | None) -> Variant:
    """A private league's house variant is unknown to others, unless they have played it."""
    if league:
        known = Variant.objects.filter(Q(league=None) | Q(league=league))
        played = Match.objects.filter(league=league)
    else:
        known = visible_variants(viewer_id)
        played = Match.objects.of_account(viewer_id) if viewer_id else Match.objects.none()
    for variants in known, Variant.objects.filter(id__in=played.values("variant")):
        if variant := variants.filter(slug=slug).first():
            return variant
    whose = "This league plays no" if league else "There is no"
    raise Invalid.parameter("variant", f"{whose} variant with that slug.")


def _player_id(id: UUID) -> UUID:
    if Player.objects.filter(id=id).exists():
        return id
    raise Invalid.parameter("player", "There is no player with that id.")


def _season_named(league: League, slug: str) -> Season:
    seasons = {season.slug: season for season in league.seasons.all()}
    if slug not in seasons:
        known = f"Give one of {', '.join(seasons)}." if seasons else "This league has none."
        raise Invalid.parameter("season", f"No such season. {known}")
    return seasons[slug]
