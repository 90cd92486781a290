import re
from pathlib import Path

from django.contrib.staticfiles import finders

from tests.support.factories import LeagueFactory, VariantFactory


def test_the_home_page_leads_to_the_table_the_rules_the_docs_and_the_admin(client, db):
    VariantFactory(slug="secret-house", league=LeagueFactory())
    links = re.findall(r'<a [^>]*href="([^"]+)"', client.get("/").text)
    assert {"/play/", "/variants/threes/rules/", "/api/v1/docs", "/admin/"} <= set(links)
    assert "/variants/secret-house/rules/" not in links
    assert {client.get(link, follow=True).status_code for link in links} == {200}


def test_the_table_runs_only_its_own_scripts_and_cannot_write_markup(client):
    policy = client.get("/play/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "require-trusted-types-for 'script'" in policy
    assert "unsafe" not in policy


def test_the_manual_names_every_folder_of_the_front_end():
    manual = (Path(__file__).parents[4] / "docs/architecture.md").read_text()
    folders = [path.name for path in Path(finders.find("play")).iterdir() if path.is_dir()]
    assert folders
    assert [name for name in folders if f"`{name}/`" not in manual] == []


def test_the_manifest_has_what_a_browser_needs_to_install_the_table(client):
    link = re.search(r'rel="manifest" href="([^"]+)"', client.get("/play/").text)[1]
    manifest = client.get(link).json()
    assert (manifest["start_url"], manifest["display"]) == ("/play/", "standalone")
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"])
