"""The manual's links lead somewhere, and the manual names every route and flag."""

import json
import re

from tests.promises.surface import commands
from tests.support.server import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
SOURCES = ("benchmarks", "config", "docs/examples", "games", "players", "tests")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    return re.findall(r"\]\(([^:)]+)\)", prose(page))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def missing_from_the_manual(names):
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    assert names
    return [name for name in names if not re.search(rf"[` \[]{re.escape(name)}[`? \]]", manual)]


def test_every_link_and_anchor_leads_somewhere():
    found = [(link, page) for page in PAGES for link in links(page)]
    assert found
    assert [(link, page.name) for link, page in found if not leads_somewhere(link, page)] == []


def test_the_readme_links_to_every_page():
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= {*links(ROOT / "README.md")}


def test_every_page_that_the_source_names_exists():
    named = [
        (link, file)
        for folder in SOURCES
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".js", ".html") and "node_modules" not in file.parts
        for link in re.findall(r"(?<![\w/])docs/[\w/-]+\.\w+(?:#[\w-]+)?", file.read_text())
    ]
    assert named
    assert [each for each in named if not leads_somewhere(each[0], ROOT / "README.md")] == []


def test_the_manual_names_every_route():
    paths = json.loads((ROOT / "docs" / "openapi.json").read_text())["paths"]
    assert missing_from_the_manual([path.removeprefix("/api/v1") for path in paths]) == []


def test_the_manual_names_every_flag():
    flags = {name for arguments in commands().values() for name in arguments if name[:2] == "--"}
    assert missing_from_the_manual(flags) == []
