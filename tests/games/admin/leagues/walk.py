"""Trying every address and action of the admin on a league that is someone else's."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from itertools import product

from django.apps import apps
from django.contrib import admin
from django.db import connection, transaction
from django.test import RequestFactory
from django.urls import URLResolver, reverse

#: Every name, reference and reason in the other league holds this.
MARK = "zebra"
FILLED_IN = {"name": "New", "slug": "new", "reason": "Because", "post": "yes", "day": "2024-03-06"}
FILLED_IN |= {"starts_on": "2030-01-01", "ends_on": "2030-02-01", "username": "new"}
FILLED_IN |= dict.fromkeys(["password1", "password2"], "a long new password")
FILLED_IN |= {"kind": "penalty", "points": "2", "answer": "replace", "count": "on"}
FILLED_IN |= {"url": "https://bot.example.org/trey"}
FILLED_IN |= {"deed": "start"}
#: What each parameter of an address names.
ROWS_BY_ID = {
    "match_id": "games.Match",
    "member_id": "games.Membership",
    "adjustment_id": "games.Adjustment",
    "webhook_id": "games.Webhook",
    "invitation_id": "games.OrganiserInvitation",
    "tournament_id": "games.Tournament",
    "table_id": "games.Table",
}


def patterns(of=None):
    """The name and the parameters of each address that the admin serves."""
    for each in admin.site.get_urls() if of is None else of:
        if isinstance(each, URLResolver):
            yield from patterns(each.url_patterns)
        elif each.name:
            yield each.name, list(each.pattern.regex.groupindex)
        else:
            # Django's redirects: from a row to its change page, and to add a final slash.
            assert str(each.pattern) in ("<path:object_id>/", "(?P<url>.*)$"), each


def rows():
    """Every row of every table, by model and key."""
    return {
        (model, row["pk"]): row
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label in ("games", "players") or model._meta.model_name == "user"
        for row in model._base_manager.values(
            "pk", *(f.attname for f in model._meta.concrete_fields)
        )
    }


class Inputs(HTMLParser):
    """What a page's forms would send as they stand."""

    def __init__(self, page):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(page.partition('id="content"')[2])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        elif tag == "input" and "name" in given and given.get("type") != "submit":
            if given.get("type") != "checkbox":
                self.values[given["name"]] = given.get("value") or FILLED_IN.get(given["name"], "")
            else:
                self.values.setdefault(given["name"], [])
                self.values[given["name"]] += [given.get("value", "on")] * ("checked" in given)


class Walk:
    """`theirs` and `mine` give some rows of each model; `choices`, their values for form fields."""

    def __init__(self, client, insider, theirs, mine, choices, secrets, guarded):
        self.client, self.insider, self.choices = client, insider, choices
        self.theirs, self.mine, self.secrets, self.guarded = theirs, mine, secrets, guarded
        self.findings, self.reached = [], set()

    def everywhere(self, only=""):
        for name, parameters in patterns():
            if name.startswith(only) and name != "logout":
                for path in self._paths(name, parameters):
                    self._page(path)
                    self.reached.add(name)
        for model, screen in admin.site._registry.items():
            if _prefix(model).startswith(only):
                self._list(model, screen)
                self._autocomplete(model)
        return self.findings

    def _paths(self, name, parameters):
        model = next((m for m in admin.site._registry if name.startswith(_prefix(m))), None)
        by_name = {"app_label": ["games"], "number": [2], "opens": ["screen"]}
        by_name |= {name: self._ids(apps.get_model(label)) for name, label in ROWS_BY_ID.items()}
        if model:
            own = [row.pk for row in self.mine.get(model, [])[:1]]
            by_name |= dict.fromkeys(["object_id", "id"], self._ids(model) + own)
        for values in product(*(by_name[parameter] for parameter in parameters)):
            path = reverse(f"admin:{name}", kwargs=dict(zip(parameters, values, strict=True)))
            if name == "games_variant_add":
                yield f"{path}?copy={self._ids(model)[0]}"
            query = {"game": "threes"} | {k: self.choices[k] for k in ("league", "into", "member")}
            yield (
                path
                if "list" in name
                else f"{path}?{'&'.join(map('{0[0]}={0[1]}'.format, query.items()))}"
            )

    def _ids(self, model):
        assert self.theirs.get(model), f"Give the other league a {model.__name__} to walk over."
        return [row.pk for row in self.theirs[model]]

    def _page(self, path):
        """As it is, then with the form that an insider would send, then with their rows in it."""
        seen = self._try("get", path)
        if seen.status_code != 200:
            with _undone():
                seen = self.insider.get(path)
        form = Inputs("" if seen.streaming else seen.text).values
        self._try("post", path, FILLED_IN | form)
        for field in form.keys() & self.choices.keys():
            self._try("post", path, FILLED_IN | form | {field: self.choices[field]})

    def _list(self, model, screen):
        path, ids = reverse(f"admin:{_prefix(model)}changelist"), self._ids(model)
        for query in [{"q": MARK}, {"q": ids[0]}, {"id__exact": ids[0]}, {"_popup": 1}]:
            self._try("get", path, query)
        self._try("get", path, self.choices["their_matches"])
        for field in model._meta.fields:
            if field.related_model in self.theirs:
                self._try(
                    "get", path, {f"{field.name}__id__exact": self._ids(field.related_model)[0]}
                )
        request = RequestFactory().get(path)
        request.user = self.insider.user
        own = [row.pk for row in self.mine.get(model, [])[:1]]
        for action in screen.get_actions(request):
            for ticked, across in [(ids, 0), (ids[:1] + own, 0), (ids, 1)]:
                sent = {"action": action, "_selected_action": ticked, "select_across": across}
                self._try("post", path, FILLED_IN | sent | {"index": 0})
            self.reached.add(action)

    def _autocomplete(self, model):
        for field in [*model._meta.fields, *model._meta.many_to_many]:
            if field.is_relation:
                source = {"app_label": model._meta.app_label, "model_name": model._meta.model_name}
                self._try("get", reverse("admin:autocomplete"), source | {"field_name": field.name})

    def _try(self, method, path, data=None):
        what = f"{method.upper()} {path} {data or ''}"
        with _undone() as statements:
            response = getattr(self.client, method)(path, data, follow=True)
            body = response.getvalue().decode().lower()
            # A page may say back what it was sent.
            if shown := [s for s in self.secrets if s in body and s not in what.lower()]:
                self.findings.append(f"leaked {shown}: {what}")
            if re.search(f"{MARK}[ -]", body):
                self.findings.append(f"leaked a name: {what}")
            if any(re.match(r"\s*(INSERT|UPDATE|DELETE|WITH)(?!.*django_)", s) for s in statements):
                self.findings += [f"changed {each}: {what}" for each in self._changed()]
        return response

    def _changed(self):
        now, (before, private) = rows(), self.guarded
        yield from (
            model.__name__ for (model, pk), row in before.items() if now.get((model, pk)) != row
        )
        for (model, pk), row in now.items():
            links = {(f.related_model, row[f.attname]) for f in model._meta.fields if f.is_relation}
            if (model, pk) not in before and links & private:
                yield f"a new link from {model.__name__}"


def _prefix(model):
    return f"{model._meta.app_label}_{model._meta.model_name}_"


@contextmanager
def _undone():
    statements = []

    def noting(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(noting):
        yield statements
        transaction.set_rollback(True)
