"""What lets an organiser mend a night: its lots, withdrawals, reopenings and log lines."""

import django.contrib.postgres.fields
import django.db.models.functions.math
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_keys_held"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="lot",
            field=models.FloatField(db_default=django.db.models.functions.math.Random()),
        ),
        migrations.AddField(
            model_name="entrant",
            name="removed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="withdrawn_ids",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), blank=True, default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="calendar_changed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="calendar_sequence",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="draft_note",
            field=models.TextField(db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="held_open",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="tournamentround",
            name="by_lot_ids",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), blank=True, default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="correction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("void", "Match voided"),
                    ("restore", "Match restored"),
                    ("merge", "Members merged"),
                    ("unmerge", "Merge undone"),
                    ("claim_code", "Claim code issued"),
                    ("claim", "Membership claimed"),
                    ("amend", "Match amended"),
                    ("count", "Match counted"),
                    ("adjust", "Points adjusted"),
                    ("unadjust", "Adjustment deleted"),
                    ("delete_member", "Member deleted"),
                    ("manager", "Manager appointed"),
                    ("unmanager", "Manager removed"),
                    ("token", "League token made"),
                    ("revoke_token", "League token revoked"),
                    ("invite", "Organiser's link made"),
                    ("uninvite", "Organiser's link cancelled"),
                    ("organiser", "Organiser added"),
                    ("unorganiser", "Organiser removed"),
                    ("import", "Results imported"),
                    ("void_import", "Import voided"),
                    ("absent", "Marked absent"),
                    ("present", "Marked present"),
                    ("withdraw", "Entrant withdrawn"),
                    ("remove_seat", "Removed from a match"),
                    ("reseat", "Round reseated"),
                    ("drop_round", "Round taken back"),
                    ("end_night", "Tournament ended early"),
                    ("reopen_night", "Tournament reopened"),
                ],
                max_length=20,
                verbose_name="what",
            ),
        ),
    ]
