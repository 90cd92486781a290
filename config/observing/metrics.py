"""Prometheus metrics. Each worker counts in files of its own, and a scrape adds them up.

prometheus_client looks for the files' folder as it is imported, so import this module late.
"""

import os
from collections.abc import Iterator
from functools import cache
from http import HTTPMethod

from django.db import Error
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from config.observing.backlogs import backlog_gauges
from games.live.listener import hearing_tested
from games.matches.outages import moves_can_be_written

METHODS = frozenset(HTTPMethod)
BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

REQUESTS = Counter("trey_requests", "Requests answered.", ["route", "method", "status"])
DURATIONS = Histogram(
    "trey_request_duration_seconds", "Time until the answer begins.", ["route"], buckets=BUCKETS
)
STREAMS = Gauge("trey_open_streams", "Event streams now open.", multiprocess_mode="livesum")
DEAF = Gauge("trey_deaf_listeners", "Workers that hear no notices.", multiprocess_mode="livesum")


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
            backlogs = list(backlog_gauges())
        except Error:
            backlogs = []
        up = bool(backlogs)
        writable = up and moves_can_be_written()
        yield GaugeMetricFamily("trey_database_up", "1 if it answers.", value=up)
        yield GaugeMetricFamily("trey_database_writable", "1 if it takes moves.", value=writable)
        yield from backlogs


def exposition() -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        for metric in (REQUESTS, DURATIONS, STREAMS, DEAF):
            registry.register(metric)
    registry.register(DatabaseCollector())
    return generate_latest(registry)
