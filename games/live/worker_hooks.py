"""A worker's hooks: streams start and stop with it."""

import gevent

from games.live.access_checks import keep_checking_access
from games.live.audience import audience
from games.live.dispatcher import Dispatcher
from games.live.listener import Listener
from games.matches.store.notices import outbox


def start() -> None:
    outbox.start()
    dispatcher = Dispatcher(audience)
    listener = Listener(dispatcher)
    gevent.spawn(dispatcher.run)
    gevent.spawn(listener.run)
    gevent.spawn(listener.keep_testing)
    gevent.spawn(keep_checking_access, audience)


def stop() -> None:
    audience.dismiss()
    outbox.stop()
