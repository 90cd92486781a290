"""Making the standard library cooperative, in two steps."""

import warnings

from gevent import monkey


def patch_before_imports() -> None:
    """Patch what psycopg and Django look at as they are imported, which is before the fork.

    Signals, child processes and queues stay as they are, because gunicorn's arbiter runs on them.
    """
    monkey.patch_all(os=False, signal=False, subprocess=False, queue=False)


def patch_the_rest() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", monkey.MonkeyPatchWarning)
        monkey.patch_all()
