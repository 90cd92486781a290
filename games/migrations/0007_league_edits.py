import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_sent_forms"),
        ("players", "0002_programs"),
    ]

    operations = [
        migrations.CreateModel(
            name="LeagueEdit",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "league_id",
                        "mark",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("league_id", models.BigIntegerField()),
                ("mark", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="PlayerInLeagues",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("players.player",),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="adjustment",
            trigger=pgtrigger.compiler.Trigger(
                name="mark_an_edit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="INSERT INTO games_leagueedit (league_id, mark) SELECT league_id, hashtextextended(gen_random_uuid()::text, 0) FROM (SELECT OLD.league_id UNION SELECT NEW.league_id) edited WHERE league_id IS NOT NULL; RETURN NULL;",
                    hash="c06440514137d895598fc4b4940bb1a218f2ccbc",
                    operation="INSERT OR DELETE OR UPDATE",
                    pgid="pgtrigger_mark_an_edit_f4da9",
                    table="games_adjustment",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="membership",
            trigger=pgtrigger.compiler.Trigger(
                name="mark_an_edit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="INSERT INTO games_leagueedit (league_id, mark) SELECT league_id, hashtextextended(gen_random_uuid()::text, 0) FROM (SELECT OLD.league_id UNION SELECT NEW.league_id) edited WHERE league_id IS NOT NULL; RETURN NULL;",
                    hash="a68a4f0bff1026b62c6c0ff50e94b8fdfaa1537e",
                    operation='INSERT OR DELETE OR UPDATE OF "league_id", "player_id", "status", "roster_name", "reference"',
                    pgid="pgtrigger_mark_an_edit_74ae0",
                    table="games_membership",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="season",
            trigger=pgtrigger.compiler.Trigger(
                name="mark_an_edit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="INSERT INTO games_leagueedit (league_id, mark) SELECT league_id, hashtextextended(gen_random_uuid()::text, 0) FROM (SELECT OLD.league_id UNION SELECT NEW.league_id) edited WHERE league_id IS NOT NULL; RETURN NULL;",
                    hash="bcc83e374747083102eac79e51fd8cda5c4b6c17",
                    operation="INSERT OR DELETE OR UPDATE",
                    pgid="pgtrigger_mark_an_edit_1ffe9",
                    table="games_season",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="playerinleagues",
            trigger=pgtrigger.compiler.Trigger(
                name="mark_an_edit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="INSERT INTO games_leagueedit (league_id, mark) SELECT league_id, hashtextextended(gen_random_uuid()::text, 0) FROM (SELECT league_id FROM games_membership WHERE player_id = NEW.id) edited WHERE league_id IS NOT NULL; RETURN NULL;",
                    hash="d7c5ca90bc293878998103184f1b34126c253e77",
                    operation='UPDATE OF "name", "kind", "is_program"',
                    pgid="pgtrigger_mark_an_edit_85e4a",
                    table="players_player",
                    when="AFTER",
                ),
            ),
        ),
    ]
