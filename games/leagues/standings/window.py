"""A stretch of time that a reader chooses with `since` and `until`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db.models import QuerySet

from games.models import Match, Season


@dataclass(frozen=True)
class Window:
    """From `since` to just before `until`. Either end may be open."""

    since: datetime | None = None
    until: datetime | None = None
    #: Called before a window that is not cached is worked out. It raises to refuse.
    charge: Callable[[], object] = field(default=lambda: None, compare=False, repr=False)

    def __contains__(self, moment: datetime) -> bool:
        return (self.since is None or self.since <= moment) and (
            self.until is None or moment < self.until
        )

    def overlaps(self, start: datetime, end: datetime) -> bool:
        return (self.since is None or self.since < end) and (
            self.until is None or start < self.until
        )

    def within(self, season: Season | None) -> "Window":
        if season is None:
            return self
        start, end = season.span
        return replace(
            self, since=max(self.since or start, start), until=min(self.until or end, end)
        )

    def narrow(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        if self.since:
            matches = matches.filter(played_at__gte=self.since)
        return matches.filter(played_at__lt=self.until) if self.until else matches


ALL_TIME = Window()
