"""A form field for the people who were ticked."""

from typing import Any
from uuid import UUID

from django import forms


class IdsField(forms.Field):
    """Players' ids: one to an input, or many with spaces between. The service says whose count."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[UUID]:
        try:
            return list(dict.fromkeys(map(UUID, " ".join(value or ()).split())))
        except ValueError:
            raise forms.ValidationError("Choose from the names that are shown.") from None
