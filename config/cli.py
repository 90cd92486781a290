"""The `trey` command: Django's management commands, each given the database that it needs.

A command gets a running database with its tables up to date, unless its class says
`needs_database = False` (it gets nothing) or `needs_tables = False` (nothing is migrated).
"""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

from config.errors import OperatorError, first_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["serve"]:
        from gevent import monkey

        # psycopg and Django must find gevent in place as they are imported, before the fork.
        # gunicorn's arbiter needs real signals, processes and queues, so a worker patches those.
        monkey.patch_all(os=False, signal=False, subprocess=False, queue=False)
    else:
        # Imports and long files make many objects and little garbage. The server sets its own.
        gc.set_threshold(10_000)
    # Unwind rather than die, so that a database which this command started is stopped.
    signal.signal(signal.SIGTERM, _unwind)
    # Under nohup it is ignored, and stays so.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _unwind)
    # A name that the terminal cannot show must not cost the rest of a report, such as claim codes.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    try:
        from config.management.dispatch import dispatch

        dispatch(["trey", *sys.argv[1:]])
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except (OperatorError, ImproperlyConfigured, OSError) as error:
        _fail(first_line(error))
    except OperationalError as error:
        _fail(f"The database failed: {first_line(error)}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _unwind(number: int, frame: object) -> NoReturn:
    sys.exit(128 + number)


def _fail(reason: str) -> NoReturn:
    sys.exit(f"trey: {reason}")
