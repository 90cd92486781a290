from itertools import product
from random import Random

from django.db import transaction

from tests.games.admin.leagues.walk import Inputs
from tests.games.admin.staff import superuser

JUNK = ["", "-1", "9" * 30, "²", "x" * 600, "\x1b<\u2028", "0001-01-01T00:00+23:59", "9999-12-31"]
#: Raise it to try every case.
TRIES = 40


def test_junk_in_any_field_or_query_is_never_a_server_error(club, organiser):
    match, season, client = club.result("Ada", "Bo"), club.season(), superuser()
    member = f"membership/{club['Cy'].id}"
    pages = [f"league/{club.league.id}/{page}" for page in ("change", "result", f"void/{match.id}")]
    pages += ["league/add", "season/add", f"season/{season.id}/change", "membership/add"]
    pages += [f"{member}/change", f"{member}/merge"]
    new = ("adjustments", "token", f"amend/{match.id}")
    pages += [f"league/{club.league.id}/{page}" for page in new]
    chosen = {"member_1": club["Ada"].id, "member_2": club["Bo"].id, "into": club["Ada"].id}
    chosen |= {"member": club["Ada"].id}
    cases = []
    for path in (f"/admin/games/{page}/" for page in pages):
        form = Inputs(client.get(path).text).values
        fields = [name for name in form if name[-1] not in "234567890"]
        cases += product([client.post], [path], [form | chosen], fields, JUNK)
        asked = [
            "league",
            "_changelist_filters",
            "day",
            "variant",
            "into",
            "member",
            "back",
            "form_key",
        ]
        cases += product([client.get], [path], [{}], asked, JUNK[2:5])
    statuses = set()
    for send, path, form, field, junk in Random(1).sample(cases, min(TRIES, len(cases))):
        with transaction.atomic():
            statuses.add(send(path, form | {field: junk}).status_code)
            transaction.set_rollback(True)
    assert statuses == {200, 302}
