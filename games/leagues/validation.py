"""Setting a league's or a season's fields, with the model's own checks as the API's errors."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model

from players.core.problems import FieldError, Invalid, pointer_to
from players.names import is_plain_text, name_key


def set_checked(row: Model, given: Mapping[str, Any], editable: Collection[str]) -> list[str]:
    """The fields that it changed. Only those are checked, unless the row is new."""
    if unknown := sorted(given.keys() - set(editable)):
        raise Invalid.at(unknown[0], detail=f"Give only {', '.join(editable)}.")
    changed = [name for name, value in given.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, _checked_name(given[name]) if name == "name" else given[name])
    checked = editable if row.pk is None else changed
    try:
        row.clean_fields(exclude=[f.name for f in row._meta.fields if f.name not in checked])
        row.clean()
    except ValidationError as error:
        faults = error.message_dict.items()
        raise Invalid(*(FieldError(pointer_to([at]), said[0]) for at, said in faults)) from None
    return changed


def _checked_name(name: str) -> str:
    if not (is_plain_text(name) and name_key(name)):
        raise Invalid.at("name", detail="Give a name of plain text, with something to see in it.")
    return name.strip()
