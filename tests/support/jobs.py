"""Running queued jobs in the test's own process, and on its connection."""

from asgiref.sync import async_to_sync, iscoroutinefunction
from django.conf import settings
from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob


def _waiting():
    return ProcrastinateJob.objects.filter(status="todo").order_by("id")


def waiting_jobs():
    return [job.task_name for job in _waiting()]


def run_jobs():
    """Run every waiting job, however far off it is scheduled, and say how many there were."""
    app.perform_import_paths()
    count = 0
    while job := _waiting().first():
        task = app.tasks[job.task_name]
        assert task.func.__module__ in settings.JOB_MODULES, "No job process would import it."
        assert job.queue_name in settings.JOB_QUEUES, "No job process would take it."
        app.job_manager.cancel_job_by_id(job.id, delete_job=True)
        (async_to_sync(task.func) if iscoroutinefunction(task.func) else task)(**job.args)
        count += 1
    return count
