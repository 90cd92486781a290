"""Files that wait to be imported, and what imports of results have brought in."""

import uuid

from django.db import models
from django.utils import timezone

LONGEST_FILE_NAME = 100


class Upload(models.Model):
    """A file between its preview and its import. It holds names, so it is soon deleted."""

    class Kind(models.TextChoices):
        ROSTER = "roster"
        RESULTS = "results"

    class State(models.TextChoices):
        READING = "reading"
        PREVIEWED = "previewed"
        IMPORTING = "importing"
        IMPORTED = "imported"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey("games.League", models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10, choices=Kind)
    file_name = models.CharField(max_length=LONGEST_FILE_NAME)
    #: Emptied once it is imported.
    content = models.BinaryField()
    #: What the organiser has said about the file. Other answers make another upload.
    choices = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    #: In JSON: the preview or the faults, and after the import what it did.
    report = models.TextField(default="{}")
    #: How many matches have been written so far.
    progress = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name


class RememberedChoices(models.Model):
    """How the last file with certain headings was read, for the next such upload to start from."""

    league = models.ForeignKey("games.League", models.CASCADE, related_name="remembered_choices")
    kind = models.CharField(max_length=10, choices=Upload.Kind)
    #: The SHA-256 of the headings, which may be people's names. The choices name columns by letter.
    digest = models.CharField(max_length=64)
    choices = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_memory_of_a_sheets_headings", fields=["league", "kind", "digest"]
            )
        ]

    def __str__(self) -> str:
        return f"Choices of {self.at:%Y-%m-%d}"


class ResultImport(models.Model):
    """The matches that one file added."""

    league = models.ForeignKey("games.League", models.PROTECT, related_name="result_imports")
    file_name = models.CharField(max_length=LONGEST_FILE_NAME, blank=True)
    match_count = models.PositiveIntegerField()
    by = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)
    voided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-at", "-id"]

    def __str__(self) -> str:
        return self.file_name or f"Import {self.pk}"


class ImportedMatch(models.Model):
    """With its match's seats, what a table is known by when it comes again. It names nobody."""

    match = models.OneToOneField(
        "games.Match", models.PROTECT, primary_key=True, related_name="imported"
    )
    result_import = models.ForeignKey(ResultImport, models.PROTECT, related_name="matches")
    #: As the file had them, since the league's time zone can change.
    day = models.DateField()
    time = models.TimeField(null=True)
    #: Its variant and totals, which tell apart tables that are otherwise the same.
    details = models.TextField()
    #: Its id in the league from which it was exported.
    source_id = models.UUIDField(null=True)
    #: It was voided with its whole import or by a file that replaced it, and not by hand.
    withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Imported match of {self.day}"


class ImportedPlayer(models.Model):
    """Who a member was in the league from which results were exported. It tells namesakes apart."""

    member = models.ForeignKey("games.Membership", models.CASCADE, related_name="+")
    source_id = models.UUIDField()

    def __str__(self) -> str:
        return str(self.source_id)
