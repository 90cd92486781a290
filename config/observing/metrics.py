"""Prometheus metrics. Each worker counts in files of its own, and a scrape adds them up.

prometheus_client looks for the files' folder as it is imported, so import this module late.
"""

import os
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from http import HTTPMethod

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.jobs.queue import backlog_by_queue
from games.jobs.workers import job_workers_alive
from games.live.listener import hearing_tested
from games.matches.clocks import overdue
from games.matches.outages import moves_can_be_written
from games.models import MatchReview, Pulse

METHODS = frozenset(HTTPMethod)
BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

REQUESTS = Counter("trey_requests", "Requests answered.", ["route", "method", "status"])
DURATIONS = Histogram(
    "trey_request_duration_seconds", "Time until the answer begins.", ["route"], buckets=BUCKETS
)
STREAMS = Gauge("trey_open_streams", "Event streams now open.", multiprocess_mode="livesum")
DEAF = Gauge("trey_deaf_listeners", "Workers that hear no notices.", multiprocess_mode="livesum")
OF_EACH_QUEUE = {
    "waiting": "Jobs that are due and have not started.",
    "running": "Jobs that have started.",
    "failed": "Jobs that were given up in the last week.",
    "longest_wait_seconds": "How long the oldest waiting job has been due.",
}


def count_request(request: HttpRequest, response: HttpResponseBase, seconds: float) -> None:
    # Labels come from short lists, so that no caller can make new series without end.
    route = request.resolver_match.view_name if request.resolver_match else "other"
    method = request.method if request.method in METHODS else "other"
    requests, durations = _series(route, method, response.status_code)
    requests.inc()
    durations.observe(seconds)
    if response.streaming and response.get("Content-Type", "").startswith("text/event-stream"):
        STREAMS.inc()
        response._resource_closers.append(STREAMS.dec)  # type: ignore[attr-defined]


@cache
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(route, method, status), DURATIONS.labels(route)


@receiver(hearing_tested)
def _note_hearing(deaf: bool, **signal: object) -> None:
    DEAF.set(deaf)


class DatabaseCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            backlogs = list(_backlog_gauges())
        except Error:
            backlogs = []
        up = bool(backlogs)
        writable = up and moves_can_be_written()
        yield GaugeMetricFamily("trey_database_up", "1 if it answers.", value=up)
        yield GaugeMetricFamily("trey_database_writable", "1 if it takes moves.", value=writable)
        yield from backlogs


def _backlog_gauges() -> Iterator[GaugeMetricFamily]:
    """How far behind the background work is. Every server reports the same."""
    backlogs = backlog_by_queue(settings.JOB_QUEUES)
    for figure, meaning in OF_EACH_QUEUE.items():
        family = GaugeMetricFamily(f"trey_jobs_{figure}", meaning, labels=["queue"])
        for queue, backlog in backlogs.items():
            family.add_metric([queue], getattr(backlog, figure))
        yield family

    clocks = overdue(timezone.now()).aggregate(count=Count("*"), oldest=Min("deadline"))
    pulse_at = Pulse.objects.values_list("at", flat=True).first()
    for name, meaning, value in (
        ("job_workers", "Living workers, one a queue in each job process.", job_workers_alive()),
        ("reviews_due", "Reviews yet to be stored.", MatchReview.objects.filter(due=True).count()),
        ("clocks_overdue", "Matches whose deadline has passed.", clocks["count"]),
        ("clocks_late_seconds", "How long ago the oldest passed.", _since(clocks["oldest"])),
        ("pulse_age_seconds", "Time since a server last ran the clocks.", _since(pulse_at)),
    ):
        yield GaugeMetricFamily(f"trey_{name}", meaning, value=value)


def _since(moment: datetime | None) -> float:
    return (timezone.now() - moment).total_seconds() if moment else 0


def exposition() -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        for metric in (REQUESTS, DURATIONS, STREAMS, DEAF):
            registry.register(metric)
    registry.register(DatabaseCollector())
    return generate_latest(registry)
