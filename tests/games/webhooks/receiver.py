"""A receiver on loopback that verifies what it gets, and sending what is due from the test."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from games.models.webhook import Webhook, WebhookDelivery
from games.webhooks.deliveries import endpoints_due
from games.webhooks.senders import send_next
from tests.support.api import ok

WEBHOOKS = "/players/me/webhooks"


class Receiver(ThreadingHTTPServer):
    """`answer` is given each message, and returns a status, or a status and headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/in?key=1"
        self.answer = lambda message: 204
        #: Every message, with its webhook-id as `id`; and those that were answered with success.
        self.tried, self.taken = [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def register(self, owner, **fields):
        made = ok(owner.post(WEBHOOKS, {"url": self.url, **fields}), 201)
        self.owner, self.id, self.secret = owner, made["id"], made["secret"]
        self.path = f"{WEBHOOKS}/{self.id}"
        return self

    def read(self):
        return ok(self.owner.get(self.path))

    def deliveries(self):
        return self.owner.all(f"{self.path}/deliveries")

    def events(self, table):
        moves = [each["data"] for each in self.taken if each["type"] == "match.moved"]
        return [e for each in moves if each["match"]["id"] == table.id for e in each["events"]]

    def numbers(self, table):
        return [event["number"] for event in self.events(table)]

    def changes(self):
        return [each["data"]["change"] for each in self.taken if each["type"] == "league.changed"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        message = Verifier(self.server.secret).verify(body, dict(self.headers))
        message |= {"id": self.headers["webhook-id"], "path": self.path}
        self.server.tried.append(message)
        answer = self.server.answer(message)
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if status < 300:
            self.server.taken.append(message)
        with suppress(OSError):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"the receiver's own words")

    def log_message(self, *_):
        pass


def send_what_is_due():
    for webhook_id, _, _ in endpoints_due():
        while send_next(webhook_id):
            pass


@transaction.atomic
def skip_the_waits():
    """It waits for no row, so it cannot deadlock with a sender."""
    now = timezone.now()
    for model, field in ((Webhook, "paused_until"), (WebhookDelivery, "next_attempt_at")):
        waiting = model.objects.filter(**{f"{field}__gt": now})
        free = waiting.select_for_update(skip_locked=True, no_key=True)
        model.objects.filter(id__in=free.values("id")).update(**{field: now})
