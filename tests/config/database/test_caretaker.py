import pytest
from django.conf import settings

from config.database import cluster as clusters
from config.database.cluster import Caretaker


@pytest.fixture
def cluster(tmp_path):
    cluster = clusters.Cluster(tmp_path, settings.POSTGRES_BIN, durable=False)
    cluster.start()
    cluster.stop()
    yield cluster
    cluster.stop()


def test_a_failed_start_is_explained_and_tried_again_after_a_pause(cluster, caplog, monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE_SECONDS", 0)
    control = cluster.folder / "global/pg_control"
    aside = control.rename(control.with_suffix(".aside"))
    caretaker = Caretaker(cluster)
    caretaker.check()
    assert "did not start" in caplog.text

    aside.rename(control)
    caretaker.check()
    assert cluster.pid is None

    caretaker.next_try = 0
    caretaker.check()
    assert cluster.pid


def test_no_empty_database_takes_the_place_of_one_that_has_gone(tmp_path):
    cluster = clusters.Cluster(tmp_path)
    Caretaker(cluster).check()
    assert not cluster.folder.exists()


def test_a_long_log_is_set_aside(tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "LONGEST_LOG", 5)
    cluster = clusters.Cluster(tmp_path)
    with cluster.log.open("ab", buffering=0) as log:
        for line in (b"one\n", b"two\n", b"six\n"):
            log.write(line)
            Caretaker(cluster).check()
    assert cluster.log.read_text() == "six\n"
    assert (tmp_path / "postgres.log.1").read_text() == "one\ntwo\n"
