"""A random key in each form, which tells the same form sent twice from two that are alike."""

import hashlib
import json
import re
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from games.models.sent_form import SentForm

REMEMBERED_FOR = timedelta(days=7)


def new_key() -> str:
    return secrets.token_hex(16)


def key_of(request: HttpRequest) -> str:
    """The key that the form came with, if any. forms.js keeps it in the address, for Back."""
    key = (request.POST or request.GET).get("form_key", "")
    return key if re.fullmatch("[0-9a-f]{32}", key) else ""


@transaction.atomic
def first_sent_at(request: HttpRequest) -> datetime | None:
    """None the first time. Call it in the transaction that saves: a copy then waits its turn."""
    if request.method != "POST" or not key_of(request):
        return None
    typed = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    digest = hashlib.sha256(json.dumps([request.path, typed]).encode()).hexdigest()
    sent, is_new = SentForm.objects.get_or_create(digest=digest)
    old = SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED_FOR)
    SentForm.objects.filter(pk__in=old.select_for_update(skip_locked=True)).delete()
    return None if is_new else sent.sent_at
