from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_webhooks")]

    operations = [
        migrations.AddField("pulse", "keys_held_at", models.JSONField(default=dict)),
        # Every key in use is taken to have been held, so that none is given up at the first start.
        migrations.RunSQL(
            """
            UPDATE games_pulse SET keys_held_at = (
                SELECT coalesce(jsonb_object_agg(key_id, extract(epoch FROM now())), '{}')
                FROM games_match WHERE key_id <> '' AND status IN ('waiting', 'playing')
            )
            """,
            migrations.RunSQL.noop,
        ),
        migrations.RemoveField("pulse", "key_ids"),
    ]
