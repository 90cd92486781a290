import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_league_changes_and_sealed_secrets"),
        ("players", "0002_programs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "points",
                    models.DecimalField(
                        decimal_places=2, help_text="Below zero for a penalty.", max_digits=7
                    ),
                ),
                (
                    "on",
                    models.DateField(
                        help_text="It counts in the season that has this day.", verbose_name="date"
                    ),
                ),
                ("reason", models.CharField(help_text="Only members see it.", max_length=500)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
            options={
                "ordering": ["-on", "-created_at"],
            },
        ),
        migrations.CreateModel(
            name="OrganiserInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.AddField(
            model_name="correction",
            name="by_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="note",
            field=models.TextField(blank=True),
        ),
        # Leagues that exist go on showing outsiders the accounts' names. New ones do not.
        migrations.AddField(
            model_name="league",
            name="shows_roster_names",
            field=models.BooleanField(
                default=False,
                help_text="If not, those outside a public league see the name of a member's own account.",
                verbose_name="outsiders see the roster's names",
            ),
        ),
        migrations.AlterField(
            model_name="league",
            name="shows_roster_names",
            field=models.BooleanField(
                default=True,
                help_text="If not, those outside a public league see the name of a member's own account.",
                verbose_name="outsiders see the roster's names",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="manages",
            field=models.BooleanField(
                default=False,
                help_text="Their token may do for this league what an organiser does here.",
                verbose_name="manager",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="merge_named",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="merge_promoted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="merge_suspended",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="status_before_merge",
            field=models.CharField(blank=True, editable=False, max_length=10),
        ),
        migrations.AlterField(
            model_name="correction",
            name="into",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.membership",
                verbose_name="merged into",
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
                ],
                max_length=20,
                verbose_name="what",
            ),
        ),
        migrations.AlterField(
            model_name="correction",
            name="member",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="corrections",
                to="games.membership",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("manages", False), ("status__in", ["active", "suspended"]), _connector="OR"
                ),
                name="a_manager_is_a_member_in_their_own_right",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="adjustments",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="membership",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="adjustments",
                to="games.membership",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="adjustments",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="organiserinvitation",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="organiserinvitation",
            name="made_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="adjustment",
            constraint=models.CheckConstraint(
                condition=models.Q(("points", 0), _negated=True),
                name="an_adjustment_changes_the_points",
            ),
        ),
    ]
