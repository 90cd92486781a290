from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from games.imports import uploads
from games.imports.uploads import KEPT_FOR, MOST_UPLOADS, purge_old_uploads
from games.models import Match
from games.models.result_import import Upload
from games.privacy.erasure import erase
from tests.games.admin.staff import organiser_of, words
from tests.games.imports.results.sheets import imported, played
from tests.games.leagues.club import Club
from tests.support.jobs import run_jobs

IMPORT = {"import": "Import"}


def upload(organiser, content, page="import-results"):
    content = content.encode() if isinstance(content, str) else content
    file = SimpleUploadedFile("<b>.csv", content)
    return organiser.post(f"{organiser.home}/{page}/", {"file": file}, follow=True)


def address(page):
    return f"{page.request['PATH_INFO']}?upload={page.context['upload'].id}"


def send(organiser, page, **fields):
    """The page's form, with these fields changed."""
    report = page.context["report"]
    sent = {each.choice: each.taken for each in report.questions if each.taken}
    sent |= {f"column_{each.letter}": each.role for each in report.columns}
    return organiser.post(address(page), sent | fields, follow=True)


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(uploads, "QUICK", replace(uploads.QUICK, lines=1))


def test_results_are_asked_about_previewed_imported_once_and_voided(club, organiser):
    club["Ada Quill"]
    asked = upload(organiser, played("Ada Quil,<i>Bo", day="3/4/2024"))
    assert "could be 3 April 2024 or 4 March 2024" in words(asked)
    assert "could be" in words(send(organiser, asked, **IMPORT))
    preview = send(organiser, asked, dates="dmy")
    assert "1 match added" in words(preview)
    assert "Ada Quil. Is that “Ada Quill” ?" in words(preview)
    assert "<i>" not in preview.text
    assert "4 March 2024" in words(send(organiser, preview, dates="mdy", **IMPORT))
    assert not Match.objects.exists()
    for _ in range(2):
        assert "1 match was imported" in words(send(organiser, preview, **IMPORT))
    assert Match.objects.get().played_at.month == 4
    assert [bytes(each.content) for each in Upload.objects.all()] == [b""]

    void = f"{organiser.home}/void-import/?import={club.league.result_imports.get().id}"
    assert "required" in words(organiser.post(void))
    assert "voided: 1 match" in words(organiser.post(void, {"reason": "Oops"}, follow=True))
    assert "voided already" in words(organiser.post(void, {"reason": "Oops"}))
    again = upload(organiser, played("Ada Quil,<i>Bo", day="2024-04-03"))
    assert "Voided with an earlier import, and left so" in words(again)
    send(organiser, send(organiser, again, again="yes"), **IMPORT)
    assert Match.objects.filter(voided=False).count() == 1


def test_a_large_file_is_read_and_imported_by_a_job(club, organiser, large):
    page = upload(organiser, played("Ada,Bo"))
    assert ("Reading the file" in words(page), page["Refresh"]) == (True, "2")
    run_jobs()
    preview = organiser.get(address(page))
    for _ in range(2):
        assert "0 of 1 matches" in words(send(organiser, preview, **IMPORT))
    assert not Match.objects.exists()
    run_jobs()
    assert "1 match was imported" in words(organiser.get(address(page)))


def test_a_job_imports_nothing_for_an_organiser_who_has_been_removed(club, organiser, large):
    page = upload(organiser, played("Ada,Bo"))
    run_jobs()
    send(organiser, page, **IMPORT)
    club.league.organisers.clear()
    run_jobs()
    assert not Match.objects.exists()
    assert "Only the league's managers" in Upload.objects.get().report


def test_a_rosters_encoding_is_asked_and_its_columns_can_be_changed(club, organiser):
    asked = upload(organiser, "Player;Club\nJiří;Nord".encode("cp1250"), "roster")
    assert "Western European: Jiøí;Nord Central European: Jiří;Nord" in words(asked)
    preview = send(organiser, asked, encoding="cp1250")
    assert "1 added" in words(organiser.get(address(preview)))  # As Back and reloading ask for it.
    changed = send(organiser, preview, column_A="first_name", column_B="last_name", **IMPORT)
    assert not club.league.memberships.exists()
    send(organiser, changed, **IMPORT)
    assert "The roster is imported" in words(send(organiser, changed, **IMPORT))
    assert club.league.memberships.get().name == "Jiří Nord"
    assert [bytes(each.content) for each in Upload.objects.all()] == [b""]


def test_the_next_upload_with_the_same_headings_starts_from_the_last_choices(club, organiser):
    text = "Date,Ada,Bo\n3/4/2024,4,9\n"
    asked = upload(organiser, text)
    assert [each.role for each in asked.context["report"].columns] == [
        "date",
        *["player_score"] * 2,
    ]
    send(organiser, send(organiser, send(organiser, asked), dates="mdy"), **IMPORT)
    assert "Ada" not in str(list(club.league.remembered_choices.values()))
    longer = upload(organiser, text + "3/5/2024,7,2")
    assert "1 match added, 1 already there" in words(longer)
    assert "Played on 5 March 2024" in words(longer)
    assert "One question first" in words(upload(organiser, text.replace("Bo", "Cy")))
    club.league.remembered_choices.update(league=Club().league)
    assert "One question first" in words(upload(organiser, text))


def test_what_a_corrected_file_voids_is_shown_and_asked_again_if_it_is_read_otherwise(
    club, organiser
):
    imported(club, played("Ada,Bo", day="2024-04-03"))
    asked = send(organiser, upload(organiser, played("Bo,Ada", day="3/4/2024")), dates="dmy")
    preview = send(organiser, asked, earlier="replace")
    assert "To be voided 3 April 2024, 1. Ada, 2. Bo" in words(preview)
    assert "One question first" in words(send(organiser, preview, column_D="ignore"))
    assert not Match.objects.filter(voided=True).exists()
    send(organiser, preview, **IMPORT)
    assert club.column("wins") == {"Bo": 1, "Ada": 0}


def test_answers_that_were_not_on_offer_change_nothing(club, organiser):
    preview = upload(organiser, played("Ada,Bo"))
    sent = {
        "column_A": "nonsense",
        "column_B": "role",
        "dates": "x",
        "encoding": "nonsense",
        "sheet": "nonsense",
    }
    assert "1 match added" in words(send(organiser, preview, **sent))


@pytest.mark.parametrize(
    ("kind", "state", "report"),
    [
        ("roster", "previewed", "{}"),
        ("results", "previewed", '{"added": 1, "questions": [["names", {"B": "B"}, "B"]]}'),
    ],
)
def test_a_preview_that_release_1_1_stored_asks_for_the_file_again(
    club, organiser, kind, state, report
):
    stored = club.league.uploads.create(kind=kind, state=state, report=report, content=b"name\nAda")
    page = (
        f"{organiser.home}/{'roster' if kind == 'roster' else 'import-results'}/?upload={stored.id}"
    )
    assert "choose the file again" in words(organiser.post(page, IMPORT, follow=True))
    assert not club.league.memberships.exists()


def test_another_leagues_uploads_and_imports_are_out_of_reach(club, organiser):
    imported(club, played("Ada,Bo"))
    theirs = address(upload(organiser, played("Zebra,Bo"))).partition("?")[2]
    other = Club().league
    stranger, home = organiser_of(other), f"/admin/games/league/{other.id}"
    for page in ("import-results", "roster"):
        for query in (theirs, "upload=x"):
            answer = stranger.post(f"{home}/{page}/?{query}", IMPORT, follow=True)
            assert "no longer good" in words(answer)
    for id in (club.league.result_imports.get().id, "x", "9" * 30):
        assert stranger.post(f"{home}/void-import/?import={id}", {"reason": "x"}).status_code == 404


def test_uploads_are_few_brief_and_go_with_an_erased_member(club, organiser):
    for _ in range(MOST_UPLOADS + 1):
        page = upload(organiser, "name\nAda", "roster")
    purge_old_uploads()
    assert Upload.objects.count() == MOST_UPLOADS
    Upload.objects.update(created_at=F("created_at") - KEPT_FOR)
    assert "no longer good" in words(send(organiser, page, encoding="cp1250"))
    purge_old_uploads()
    assert not Upload.objects.exists()
    upload(organiser, played("Ada,Bo"))
    erase(club["Ada"].player_id)
    assert not Upload.objects.exists()
