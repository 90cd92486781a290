"""A form that was left open in another tab must not put back what has been changed since."""

from typing import Any

from django import forms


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
