"""Jobs that release 1.1 left waiting, with the names and arguments that it stored."""

from django.contrib.sessions.models import Session
from procrastinate.contrib.django import app

from games.models import MatchReview
from games.models.result_import import Upload
from tests.support.factories import LeagueFactory
from tests.support.jobs import run_jobs

CHOICES = {"encoding": "", "sheet": "", "names": "", "dates": "", "wins": "", "again": ""}
SUPERUSER = {"name": "admin", "user_id": 1, "player_id": None, "runs_the_server": True}


def run_as_stored(name, queue, **arguments):
    app.configure_task(name, queue=queue).defer(**arguments)
    assert run_jobs() == 1


def test_a_waiting_import_runs(db):
    league, content = LeagueFactory(), b"date,first,second\n2024-03-06,Ada,Bo\n"
    upload = Upload.objects.create(
        league=league, kind="results", content=content, choices=CHOICES, state="importing"
    )
    name = "games.leagues.imports.results.uploaded.work_on_upload"
    run_as_stored(name, "imports", upload_id=str(upload.id), state="importing", by=SUPERUSER)
    assert Upload.objects.get().state == "imported"
    assert league.matches.count() == 1


def test_a_waiting_review_runs(ada):
    table = ada.create(rules={"target": 1}).play_out()
    run_as_stored("games.reviews.storing.store_long_review", "long_reviews", match_id=table.id)
    assert MatchReview.objects.get().document


def test_a_waiting_purge_runs(db):
    Session.objects.create(session_key="old", expire_date="2020-01-01T00:00Z")
    run_as_stored("games.jobs.upkeep.purge_old_jobs", "upkeep", timestamp=0)
    assert not Session.objects.exists()
