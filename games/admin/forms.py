"""What the admin's forms share: guards against double sends and old tabs, and refusals."""

import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from games.models.sent_form import SentForm
from players.core.problems import Problem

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


def reasons(problem: Problem) -> list[str]:
    return [error.detail for error in problem.errors] or [problem.detail]


def show_refusal(form: forms.BaseForm, problem: Problem) -> None:
    """Where a form's names are not the service's, its `fields_by_pointer` gives its own."""
    renamed = getattr(form, "fields_by_pointer", {})
    if not problem.errors:
        form.add_error(None, problem.detail)
    for error in problem.errors:
        name = renamed.get(error.pointer) or error.pointer[2:].partition("/")[0]
        in_view = name in form.fields and not form[name].is_hidden
        form.add_error(name if in_view else None, error.detail)


def refused(form_class: Any, problem: Problem) -> Any:
    """The same form, which fails with this refusal."""

    def full_clean(form: forms.BaseForm) -> None:
        form_class.full_clean(form)
        show_refusal(form, problem)

    return type(form_class.__name__, (form_class,), {"full_clean": full_clean})


class RemembersWhatItShowed(forms.ModelForm[Any]):
    """A form left open in another tab saves only what was typed in it, and undoes no newer change.

    Its template puts `form.memory` inside the form, and its view saves `form.typed(values)`.
    """

    def as_stored(self) -> Mapping[str, Any]:
        """The row's values before this request, under the names that `typed` is given."""
        return self.initial

    def memory(self) -> str:
        shown = self.data.get("shown") or " ".join(map(_mark, self.as_stored().items()))
        return format_html('<input type="hidden" name="shown" value="{}">', shown)

    def typed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The values that differ from what the page showed when it was opened."""
        shown = self.data.get("shown", "").split() or list(map(_mark, self.as_stored().items()))
        return dict(each for each in values.items() if _mark(each) not in shown)


def _mark(named: tuple[str, Any]) -> str:
    name, value = named
    if isinstance(value, QuerySet | list) and all(isinstance(each, Model) for each in value):
        value = sorted(each.pk for each in value)
    text = json.dumps([name, getattr(value, "pk", value)], default=str, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]
