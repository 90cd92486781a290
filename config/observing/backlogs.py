"""How far behind the background work is. Every server reports the same, from the database."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily

from games.jobs.upkeep import backlog_by_queue, job_workers_alive
from games.matches.clocks import overdue
from games.models import MatchReview, Pulse

OF_EACH_QUEUE = {
    "waiting": "Jobs that are due and have not started.",
    "running": "Jobs that have started.",
    "failed": "Jobs that were given up in the last week.",
    "longest_wait_seconds": "How long the oldest waiting job has been due.",
}


def backlog_gauges() -> Iterator[GaugeMetricFamily]:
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
