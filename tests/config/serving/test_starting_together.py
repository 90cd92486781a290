import os
import re
from pathlib import Path

import psycopg
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import User

from config.management.commands.serve import Command


def test_servers_that_start_at_once_migrate_once_and_log_no_password(new_server, postgres):
    url = postgres.new_database("template0")
    servers = [new_server(DATABASE_URL=url, TREY_ADMIN_PASSWORD=None).launch() for _ in range(3)]
    for server in servers:
        assert server.wait_until_serving().get("/healthz").status_code == 200

    with psycopg.connect(url) as database:
        migrations = database.execute("SELECT app, name FROM django_migrations").fetchall()
        ((name, stored),) = database.execute("SELECT username, password FROM auth_user")
    logs = "".join(server.log for server in servers)
    (file,) = map(Path, re.findall(r"Its password is in (\S+)\. ", logs))
    password = file.read_text().strip()
    assert password not in logs
    assert file.stat().st_mode & 0o077 == 0
    assert len(migrations) == len(set(migrations)) > 0
    assert name == "admin"
    assert check_password(password, stored)


def test_a_terminal_is_shown_the_password_and_no_file_keeps_it(db, settings, tmp_path):
    settings.ADMIN_PASSWORD, settings.DATA_DIR = "", tmp_path
    screen, terminal = os.openpty()
    with os.fdopen(screen) as shown, os.fdopen(terminal, "w") as output:
        Command(stdout=output).create_admin()
        password = re.search(r"shown only now: (\S+)", shown.readline())[1]
    assert User.objects.get(username="admin").check_password(password)
    assert not list(tmp_path.iterdir())
