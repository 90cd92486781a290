"""A match, and the seats that are its only link to players."""

import uuid

from django.contrib.postgres.expressions import ArraySubquery
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models.league import League
from games.models.membership import Membership
from games.models.variant import game_choices
from games.rules.formats import STORED_FORMAT
from players.models import Player


class Seat(models.Model):
    """Who sits where. It is the only link from a match to its players."""

    class Status(models.TextChoices):
        OPEN = "open"
        INVITED = "invited"
        IN = "in"
        OUT = "out"
        LEFT = "left"

    match = models.ForeignKey("games.Match", models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        "players.Player", models.PROTECT, null=True, related_name="seats", db_index=False
    )
    #: In a league's match, whose result this is.
    membership = models.ForeignKey(
        "games.Membership", models.PROTECT, null=True, related_name="seats"
    )
    status = models.CharField(max_length=8, choices=Status)
    place = models.PositiveSmallIntegerField(null=True)
    #: It was removed, and the host has not asked its player back.
    barred = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_seat_per_number",
                fields=["match", "number"],
                # Checked after each statement, so that one statement can change the seats round.
                deferrable=models.Deferrable.IMMEDIATE,
            ),
            models.UniqueConstraint(name="nobody_sits_twice", fields=["player", "match"]),
            models.CheckConstraint(
                name="only_an_open_seat_is_empty",
                condition=Q(status="open", player__isnull=True)
                | Q(status__in=["invited", "in", "out", "left"], player__isnull=False),
            ),
            models.CheckConstraint(name="places_count_from_one", condition=Q(place__gte=1)),
        ]
        indexes = [models.Index(name="seat_by_player_and_age", fields=["player", "-id"])]

    def __str__(self) -> str:
        return f"Seat {self.number}"


OPEN = ("waiting", "playing")
LONGEST_REFERENCE = 200
#: The date by which the admin lists a match. One that has not started has no `played_at`.
DATE = Coalesce("played_at", "created_at")


class IsAny(models.Func):
    template, arg_joiner = "(%(expressions)s))", " = ANY("
    output_field = models.BooleanField()


class MatchQuerySet(models.QuerySet["Match"]):
    def of_account(self, player_id: uuid.UUID) -> "MatchQuerySet":
        """Those that it hosts, or in which it or one of its guests has a seat."""
        players = Player.objects.filter(Q(id=player_id) | Q(host=player_id)).values("id")
        # Arrays make PostgreSQL start from the account, and not from every match by age.
        seated = Seat.objects.filter(IsAny(F("player"), ArraySubquery(players))).values("match")
        hosted = Match.objects.filter(host=player_id).values("id")
        return self.filter(IsAny(F("id"), ArraySubquery(seated.union(hosted))))

    def joinable(self) -> "MatchQuerySet":
        """Those that anyone may take a seat in."""
        open_seat = Seat.objects.filter(match=models.OuterRef("id"), status=Seat.Status.OPEN)
        return self.filter(models.Exists(open_seat), listed=True, status=Match.Status.WAITING)

    def own_data_of(self, player_id: uuid.UUID) -> "MatchQuerySet":
        """As `of_account`, less what it only hosted for a league that it is no longer in."""
        players = Q(player=player_id) | Q(player__host=player_id)
        seated = models.Exists(Seat.objects.filter(players, match=models.OuterRef("id")))
        is_member = Q(league__in=Membership.objects.leagues_of(player_id))
        return self.of_account(player_id).filter(Q(league=None) | is_member | seated)

    def counted(self) -> "MatchQuerySet":
        """Those that statistics and standings are made from."""
        return self.filter(status=Match.Status.FINISHED, voided=False)


class Match(models.Model):
    """Where a match stands now. Only `games.matches` writes one; its events are the truth."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    class Dice(models.TextChoices):
        SERVER = "server", "The server's dice"
        SEEDED = "seeded", "The server's dice, from a chosen seed"
        REAL = "real", "Real dice"
        REPORTED = "reported", "A result entered with no rolls"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    variant = models.ForeignKey("games.Variant", models.PROTECT, related_name="matches")
    game = models.CharField(max_length=20, choices=game_choices)
    #: None for a result that an organiser entered.
    host = models.ForeignKey("players.Player", models.PROTECT, null=True, related_name="hosted")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    #: The number of the last event.
    version = models.PositiveIntegerField(default=0)

    format = models.PositiveSmallIntegerField(default=STORED_FORMAT)
    rules = models.JSONField()
    position = models.JSONField(null=True)
    dice = models.CharField(max_length=8, choices=Dice, default=Dice.SERVER)
    #: None while it is sealed.
    secret = models.BinaryField(null=True)
    #: The secret under one of `TREY_DICE_KEY`, which of them, and the secret's SHA-256.
    sealed_secret = models.BinaryField(null=True)
    key_id = models.CharField(max_length=16, blank=True, default="", db_default="")
    commitment = models.CharField(max_length=64, blank=True, default="", db_default="")
    #: Its maker's own label for it.
    reference = models.CharField(
        max_length=LONGEST_REFERENCE, blank=True, default="", db_default=""
    )

    join_code = models.CharField(max_length=8, blank=True)
    listed = models.BooleanField(default=False)
    #: People may sit down during play.
    late_arrivals = models.BooleanField(default=False, db_default=False)
    rematch_of = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="rematches", db_index=False
    )

    league = models.ForeignKey(
        League, models.PROTECT, null=True, related_name="matches", db_index=False
    )
    #: A scorekeeper hosts it, and so may move for every member in it.
    scorekept = models.BooleanField(default=False)
    ranked = models.BooleanField(default=False)
    #: It was asked not to count.
    friendly = models.BooleanField(default=False, db_default=False)
    unranked_reason = models.TextField(blank=True)
    voided = models.BooleanField(default=False)
    #: The match that this one amends.
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replaced_by")
    tournament = models.ForeignKey(
        "games.Tournament", models.PROTECT, null=True, related_name="matches", db_index=False
    )
    #: A round that is dropped may have had a match that was voided or abandoned.
    table = models.ForeignKey(
        "games.Table", models.SET_NULL, null=True, related_name="matches", db_index=False
    )

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    #: When it counts as played: its start, unless a scorekeeper has dated it.
    played_at = models.DateTimeField(null=True)
    # No index holds moved_at, so that a move can update the row in place.
    moved_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(
                name="a_match_has_a_finish_time_once_over",
                condition=Q(status__in=OPEN, finished_at__isnull=True)
                | Q(status__in=["finished", "abandoned"], finished_at__isnull=False),
            ),
            models.CheckConstraint(
                name="only_the_servers_dice_have_a_secret",
                condition=Q(dice__in=["server", "seeded"], secret__isnull=False, sealed_secret=None)
                | Q(dice__in=["server", "seeded"], secret=None, sealed_secret__isnull=False)
                | Q(dice__in=["real", "reported"], secret=None, sealed_secret=None),
            ),
            models.CheckConstraint(
                name="a_running_match_has_a_position",
                condition=~Q(status="playing") | Q(position__isnull=False),
            ),
            models.CheckConstraint(
                name="only_a_running_match_has_a_deadline",
                condition=Q(status="playing") | Q(deadline__isnull=True),
            ),
            models.CheckConstraint(
                name="only_a_leagues_match_is_ranked",
                condition=Q(ranked=False) | Q(league__isnull=False),
            ),
            models.UniqueConstraint(
                name="one_match_per_code",
                fields=["join_code"],
                # With late arrivals it keeps its code when it ends, since it may be reopened.
                condition=(Q(status="waiting") | Q(late_arrivals=True)) & ~Q(join_code=""),
            ),
            models.UniqueConstraint(
                name="one_match_per_table",
                fields=["table"],
                condition=Q(table__isnull=False, voided=False) & ~Q(status="abandoned"),
            ),
            models.UniqueConstraint(
                name="one_waiting_rematch_per_match",
                fields=["rematch_of"],
                condition=Q(rematch_of__isnull=False, status="waiting"),
            ),
        ]
        indexes = [
            models.Index(name="match_by_age", fields=["-created_at", "-id"]),
            models.Index(DATE, F("id"), name="match_by_date"),
            models.Index(
                DATE, name="uncounted_match", condition=Q(status="abandoned") | Q(voided=True)
            ),
            models.Index(name="open_match_by_host", fields=["host"], condition=Q(status__in=OPEN)),
            models.Index(
                name="match_by_league",
                fields=["league", "played_at", "id"],
                condition=Q(league__isnull=False),
            ),
            models.Index(
                name="match_by_tournament",
                fields=["tournament"],
                condition=Q(tournament__isnull=False),
            ),
            models.Index(
                name="rematch_by_match",
                fields=["rematch_of"],
                condition=Q(rematch_of__isnull=False),
            ),
            models.Index(name="match_by_table", fields=["table"], condition=Q(table__isnull=False)),
            models.Index(
                name="match_by_deadline", fields=["deadline"], condition=Q(deadline__isnull=False)
            ),
            models.Index(
                name="listed_match_by_age",
                fields=["-created_at", "-id"],
                condition=Q(listed=True, status="waiting"),
            ),
        ]

    def __str__(self) -> str:
        return f"Match {str(self.id)[:8]}"
