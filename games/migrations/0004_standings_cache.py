import django.db.models.deletion
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_managers_adjustments_and_invitations"),
    ]

    operations = [
        migrations.CreateModel(
            name="ResultRevision",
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
                        related_name="+",
                        to="games.league",
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("played_at", models.DateTimeField()),
                ("created_at", models.DateTimeField()),
                ("match_id", models.UUIDField()),
                ("reviewed_seat", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="StandingsCache",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "league",
                        "key",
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
                        related_name="+",
                        to="games.league",
                    ),
                ),
                ("key", models.TextField()),
                ("is_window", models.BooleanField()),
                ("revision", models.PositiveBigIntegerField()),
                ("stored_at", models.DateTimeField()),
                ("settled", models.BinaryField()),
                ("current", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="StandingsLease",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "league",
                        "work",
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
                        related_name="+",
                        to="games.league",
                    ),
                ),
                ("work", models.TextField()),
                ("holder", models.UUIDField()),
                ("until", models.DateTimeField()),
            ],
        ),
        # They are rewritten for each result, and compressing them would cost more than the rest.
        migrations.RunSQL(
            "ALTER TABLE games_standingscache "
            "ALTER settled SET STORAGE EXTERNAL, ALTER current SET STORAGE EXTERNAL",
            migrations.RunSQL.noop,
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="match",
            trigger=pgtrigger.compiler.Trigger(
                name="note_added_results",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM added m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM added m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, NULL FROM added m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="98491b5707a574b31389729070f562977236737b",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_note_added_results_9036f",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="games_match",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="match",
            trigger=pgtrigger.compiler.Trigger(
                name="note_a_changed_result",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN ((OLD.ranked OR NEW.ranked) AND 'finished' IN (OLD.status, NEW.status) AND (OLD.status, OLD.voided, OLD.ranked, OLD.played_at, OLD.created_at, OLD.league_id) IS DISTINCT FROM (NEW.status, NEW.voided, NEW.ranked, NEW.played_at, NEW.created_at, NEW.league_id))",
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM (SELECT OLD.* UNION ALL SELECT NEW.*) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM (SELECT OLD.* UNION ALL SELECT NEW.*) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, NULL FROM (SELECT OLD.* UNION ALL SELECT NEW.*) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="3ba08616e80f4a560f8f42a3083840c99fc370a8",
                    operation='UPDATE OF "status", "voided", "ranked", "played_at", "created_at", "league_id"',
                    pgid="pgtrigger_note_a_changed_result_ddf2e",
                    table="games_match",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seat",
            trigger=pgtrigger.compiler.Trigger(
                name="note_added_places",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM (SELECT DISTINCT match_id FROM added WHERE place IS NOT NULL) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM (SELECT DISTINCT match_id FROM added WHERE place IS NOT NULL) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, NULL FROM (SELECT DISTINCT match_id FROM added WHERE place IS NOT NULL) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="56c184eb06ac5bf1359289fa129d69f74156733b",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_note_added_places_a0101",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="games_seat",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seat",
            trigger=pgtrigger.compiler.Trigger(
                name="note_a_changed_place",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (OLD.place IS NOT NULL AND (OLD.player_id, OLD.place, OLD.number, OLD.match_id) IS DISTINCT FROM (NEW.player_id, NEW.place, NEW.number, NEW.match_id))",
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM (SELECT OLD.match_id UNION SELECT NEW.match_id) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM (SELECT OLD.match_id UNION SELECT NEW.match_id) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, NULL FROM (SELECT OLD.match_id UNION SELECT NEW.match_id) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="3cad1922ceaf2cb494da8df893e4a2efca330f64",
                    operation='UPDATE OF "player_id", "place", "number", "match_id"',
                    pgid="pgtrigger_note_a_changed_place_622ae",
                    table="games_seat",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seat",
            trigger=pgtrigger.compiler.Trigger(
                name="note_a_deleted_place",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM (SELECT OLD.match_id) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM (SELECT OLD.match_id) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, NULL FROM (SELECT OLD.match_id) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="fab8470301d753ef339acc34d1a8dd00e256a502",
                    operation="DELETE",
                    pgid="pgtrigger_note_a_deleted_place_6b2cc",
                    table="games_seat",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seatreview",
            trigger=pgtrigger.compiler.Trigger(
                name="note_added_reviews",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM added review, LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM added review, LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, seat.id FROM added review, LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="348ec0e5d3a0d8f3d6fefca01a8136a1756fa4de",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_note_added_reviews_87b08",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="games_seatreview",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seatreview",
            trigger=pgtrigger.compiler.Trigger(
                name="note_a_changed_review",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="IF current_setting('trey.results_in_bulk', true) = 'on' THEN RETURN NULL; END IF; IF NOT EXISTS (SELECT FROM (SELECT OLD.seat_id) review, LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ) THEN RETURN NULL; END IF; PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id FROM (SELECT OLD.seat_id) review, LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL )) ORDER BY id FOR NO KEY UPDATE; INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id, reviewed_seat) SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce(( SELECT number FROM games_resultrevision WHERE league_id = m.league_id ORDER BY number DESC LIMIT 1 ), 0), m.played_at, m.created_at, m.id, NULL FROM (SELECT OLD.seat_id) review, LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat, LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL ; RETURN NULL;",
                    hash="0c40d22a0cfe65c53dd708c774b0d5310b5e241f",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_note_a_changed_review_e4d25",
                    table="games_seatreview",
                    when="AFTER",
                ),
            ),
        ),
    ]
