"""Voiding a whole import."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from games.admin.leagues.pages import ask, page_of, posted, reason_field
from games.imports.results.notes import counted
from games.imports.results.voiding import standing_matches, void_import
from games.imports.sheets.sheet import quoted
from games.leagues.access import Actor
from games.models import League


class VoidForm(forms.Form):
    reason = reason_field(required=True)


def void_page(request: HttpRequest, league: League) -> HttpResponse:
    asked = request.GET.get("import", "")
    is_an_id = asked.isdecimal() and len(asked) < 18
    if not (record := league.result_imports.filter(id=int(asked)).first() if is_an_id else None):
        raise Http404
    form = VoidForm(posted(request))

    def void() -> str:
        count = void_import(record, form.cleaned_data["reason"], Actor.of_user(request.user))
        return f"The import is voided: {counted(count)}."

    return ask(
        request,
        league,
        form,
        void,
        title="Void this import",
        explanation=f"This voids what still stands of {quoted(str(record))}, amended matches "
        f"included: {counted(len(standing_matches(record)))}. The members that it added stay. "
        "To bring the matches back, or a corrected file in their place, import the file and "
        "choose “Import them again”.",
        back=page_of(league, "import_results"),
    )
