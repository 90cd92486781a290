"""What is compressed and cached, and what a first visit to /play/ costs."""

import gzip
import re

import pytest

from tests.games.leagues.club import Club

GZIP = {"Accept-Encoding": "gzip"}


def body_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def test_exports_statistics_and_the_schema_are_compressed_for_a_client_that_asks(ada):
    club, table = Club(public=True), ada.create().play_out()
    for _ in range(3):
        club.result("Ada", "Bo", "Cy", "Di")
    of_the_league = ("export", "stats", "results.csv", "standings.csv", "turns.csv")
    paths = [f"{club.path}/{each}" for each in of_the_league]
    for path in (*paths, f"{table.path}/export", "/players/me/stats", "/schema"):
        plain, packed = ada.get(path), ada.get(path, GZIP)
        assert ("Content-Encoding" in plain, packed["Content-Encoding"]) == (False, "gzip"), path
        assert gzip.decompress(body_of(packed)).count(b",") == body_of(plain).count(b",")
        if "ETag" in packed:
            assert ada.get(path, GZIP | {"If-None-Match": packed["ETag"]}).status_code == 304


def test_nothing_that_may_hold_a_secret_is_compressed(ada, client):
    lobby = {"variant": "threes", "seats": [ada.seat, {"open": True}]}
    for response in (
        ada.post("/matches", lobby, GZIP),
        ada.post("/players/me/tokens", {}, GZIP),
        ada.get("/players/me/export", GZIP),
        client.get("/admin/login/", headers=GZIP),
    ):
        assert response.status_code in (200, 201)
        assert "Content-Encoding" not in response


@pytest.mark.parametrize("path", ["/play/", "/admin/login/", "/api/v1/docs"])
def test_a_pages_static_files_are_kept_for_good(orm_server, path):
    files = re.findall(r'"(/static/[^"]+\.(?:js|css))"', orm_server.request("GET", path).text)
    assert files
    for file in files:
        assert "immutable" in orm_server.request("GET", file).headers["Cache-Control"], file


def test_a_first_visit_fetches_only_what_its_page_lists_and_all_of_it_compressed(orm_server, page):
    scripts = []
    page.on("response", lambda each: each.url.endswith(".js") and scripts.append(each))
    page.goto(f"{orm_server.url}/play/")
    page.get_by_role("textbox").first.wait_for()
    listed = page.locator("link[rel=modulepreload]").evaluate_all("all => all.map(l => l.href)")
    assert sorted(each.url for each in scripts) == sorted(listed)
    assert {each.headers["content-encoding"] for each in scripts} == {"gzip"}
