"""The process that runs the clocks. It is forked from the server, and so shares its memory."""

import threading

import gevent
from django.conf import settings

from config.serving import psycopg_watchdog
from config.serving.children import wait_until_told_to_stop
from config.serving.psycopg_on_gevent import wait_on_the_loop
from games.jobs.sweeps import start_sweeps


def run_clocks_for(server: int) -> None:
    gevent.reinit()
    wait_on_the_loop()
    gevent.spawn(psycopg_watchdog.keep_watch)
    start_sweeps(settings.CLOCK_SWEEPS, threading.Event())
    # It may end at any moment: what a clock does to a match is one transaction.
    wait_until_told_to_stop(server)
