"""The standings cache. The league's changes say when it is out of date."""

from django.db import models


class StandingsCache(models.Model):
    """A league's totals as of one revision. They hold no names, and any row may be deleted."""

    pk = models.CompositePrimaryKey("league", "key")
    league = models.ForeignKey("games.League", models.CASCADE, related_name="+", db_index=False)
    #: A digest of the time that they cover, and of how it is scored.
    key = models.TextField()
    is_window = models.BooleanField()
    revision = models.PositiveBigIntegerField()
    stored_at = models.DateTimeField()
    #: The totals without the latest few results, and with them.
    settled = models.BinaryField()
    current = models.BinaryField()

    def __str__(self) -> str:
        return f"Standings at revision {self.revision}"


class StandingsLease(models.Model):
    """Somebody is working these out. Unlike a lock, it needs no connection to be held."""

    pk = models.CompositePrimaryKey("league", "work")
    league = models.ForeignKey("games.League", models.CASCADE, related_name="+", db_index=False)
    work = models.TextField()
    holder = models.UUIDField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Lease until {self.until}"
