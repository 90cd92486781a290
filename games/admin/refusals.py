"""Showing a service's refusal on the form that asked, at the field that it names."""

from typing import Any

from django import forms

from players.core.problems import Problem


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
