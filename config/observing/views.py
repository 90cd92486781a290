"""GET /healthz and GET /metrics, and the folder in which the workers keep their counts."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from shutil import rmtree

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.outages import moves_can_be_written

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """For load balancers and container health checks."""
    if moves_can_be_written():
        return JsonResponse({"status": "ok"})
    return JsonResponse({"status": "unavailable"}, status=503, headers={"Retry-After": "2"})


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """The page exists only for the bearer of TREY_METRICS_TOKEN."""
    if not settings.METRICS_TOKEN:
        raise Http404
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(
            "Send TREY_METRICS_TOKEN as a bearer token.\n",
            content_type="text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    from config.observing.metrics import exposition

    return HttpResponse(exposition(), content_type=CONTENT_TYPE)


@contextmanager
def folder_for_workers() -> Iterator[None]:
    """An empty folder for the counts of this server's workers, for as long as it runs."""
    if not settings.METRICS_TOKEN:
        yield
        return
    process = os.getpid()
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="trey-metrics-")
    try:
        yield
    finally:
        # A forked worker leaves through here too.
        if os.getpid() == process:
            rmtree(folder, ignore_errors=True)


def forget_worker(pid: int) -> None:
    """Drop an ended worker's gauges. Its counters stay in the totals."""
    if settings.METRICS_TOKEN:
        from prometheus_client.multiprocess import mark_process_dead

        mark_process_dead(pid)  # type: ignore[no-untyped-call]
