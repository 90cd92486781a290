import os
import signal

from django.http import StreamingHttpResponse
from prometheus_client import REGISTRY
from prometheus_client.parser import text_string_to_metric_families

from config.observing.metrics import count_request
from tests.support.server import wait_until

TOKEN = "a-token-for-the-scraper"


def sample(server, name, **labels):
    families = text_string_to_metric_families(server.get("/metrics", token=TOKEN).text)
    samples = [found for family in families for found in family.samples if found.name == name]
    return sum(found.value for found in samples if labels.items() <= found.labels.items())


def workers_of(server):
    """They are started before the server's other children."""
    return server.children()[:2]


def test_there_are_no_metrics_unless_a_token_is_set(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_metrics_are_for_the_bearer_of_the_token(client, settings, db):
    settings.METRICS_TOKEN = TOKEN
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer é"}).status_code == 401
    answer = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    assert "trey_database_up 1.0" in answer.text


def test_counts_add_up_over_workers_living_and_dead(start_server):
    server = start_server(TREY_WORKERS=2, TREY_METRICS_TOKEN=TOKEN)
    first, second = wait_until(lambda: len(workers_of(server)) == 2 and workers_of(server))
    for paused in (first, second):
        os.kill(paused, signal.SIGSTOP)
        for number in range(5):
            server.get("/healthz")
            server.request("BREW", f"/nowhere/{number}")
        os.kill(paused, signal.SIGCONT)
    os.kill(first, signal.SIGKILL)

    assert sample(server, "trey_requests_total", route="healthz", status="200") == 10
    assert sample(server, "trey_request_duration_seconds_count", route="healthz") == 10
    assert sample(server, "trey_requests_total", route="other", method="other") == 10


def test_a_stream_counts_as_open_until_it_closes(rf, transactional_db):
    stream = StreamingHttpResponse(iter(()), content_type="text/event-stream")
    before = REGISTRY.get_sample_value("trey_open_streams")
    count_request(rf.get("/"), stream, 0.001)
    assert REGISTRY.get_sample_value("trey_open_streams") == before + 1
    stream.close()
    assert REGISTRY.get_sample_value("trey_open_streams") == before
