"""What the admin's forms share: guards against double sends and old tabs, and refusals."""

import hashlib
import json
import re
import secrets
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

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
    """Its `changed_data` is what was typed, and not whatever differs from the row as it is now."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound and not any(name.startswith("initial-") for name in self.data):
            return
        for field in self.fields.values():
            # Django forgets an empty list of ticks when it draws a refused form again.
            is_a_list = isinstance(field, forms.ModelMultipleChoiceField)
            field.show_hidden_initial = bool(self.instance.pk) and not is_a_list
