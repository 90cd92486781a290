import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("players", "0002_programs"),
    ]

    operations = [
        migrations.CreateModel(
            name="LeagueChange",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "league",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.league",
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("result", "Result"),
                            ("voided", "Voided"),
                            ("restored", "Restored"),
                            ("reopened", "Reopened"),
                            ("adjusted", "Adjusted"),
                            ("members", "Members"),
                            ("settings", "Settings"),
                            ("tournament", "Tournament"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("tournament", models.UUIDField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="only_the_servers_dice_have_a_secret",
        ),
        migrations.AddField(
            model_name="match",
            name="commitment",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="match",
            name="friendly",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="key_id",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="match",
            name="reference",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AddField(
            model_name="match",
            name="replaces",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="replaced_by",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="sealed_secret",
            field=models.BinaryField(null=True),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("dice__in", ["server", "seeded"]),
                        ("sealed_secret", None),
                        ("secret__isnull", False),
                    ),
                    models.Q(
                        ("dice__in", ["server", "seeded"]),
                        ("sealed_secret__isnull", False),
                        ("secret", None),
                    ),
                    models.Q(
                        ("dice__in", ["real", "reported"]),
                        ("sealed_secret", None),
                        ("secret", None),
                    ),
                    _connector="OR",
                ),
                name="only_the_servers_dice_have_a_secret",
            ),
        ),
        migrations.AddField(
            model_name="leaguechange",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.match",
            ),
        ),
    ]
