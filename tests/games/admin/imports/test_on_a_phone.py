from games.imports.uploads import QUICK
from games.models import Match
from tests.games.imports.files import SAMPLES
from tests.games.imports.results.sheets import played
from tests.games.leagues.club import Club
from tests.support.browser import log_in

LONG = "W" * 40
#: Too many lines for a web worker, so the job process reads and imports them.
RESULTS = "\n" * QUICK.lines + played(f"{LONG},Ada Quil,Bo", "Bo,Cy")


def test_every_page_fits_a_phone_and_a_large_import_finishes_by_itself(orm_server, new_page):
    club = Club()
    club["Ada Quill"]
    page = new_page(viewport={"width": 390, "height": 800})
    home = f"{orm_server.url}/admin/games/league/{club.league.id}"

    def see(text):
        page.get_by_text(text).first.wait_for(timeout=60_000)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, text

    def press(button):
        page.get_by_role("button", name=button, exact=True).click()

    def upload(path, content):
        page.goto(f"{home}/{path}/")
        see("You will see a preview")
        file = {"name": f"{LONG}.csv", "mimeType": "text/csv", "buffer": content}
        page.set_input_files("[name=file]", file)
        press("Preview")

    log_in(page, orm_server)
    upload("roster", f"Player;reference;{LONG}\n{LONG};{'7' * 64}\nJiří;8".encode("cp1250"))
    see("Which of these is spelled right?")
    page.get_by_role("button", name="Central European").click()
    see("2 added")
    upload("roster", (SAMPLES / "one-table.xls").read_bytes())
    see("Jiří Dvořák")
    upload("import-results", played("Bo,Cy", day="3/4/2024").encode())
    see("no other date shows which")
    page.get_by_role("button", name="3 April 2024").click()
    see("Played on 3 April 2024")
    upload("import-results", f"Date,{LONG},Bo,Pints\n2024-03-06,4,9,2".encode())
    see("What does each column hold?")
    page.get_by_label("D: Pints").select_option("ignore")
    press("Preview again")
    see("2 new members")
    upload("import-results", RESULTS.encode())
    see("2 matches added")
    press("Import")
    see("2 matches were imported")
    page.get_by_role("link", name="Import another file").click()
    see("Earlier imports")
    page.get_by_role("link", name="Void", exact=True).click()
    see("The members that it added stay")
    page.fill("#id_reason", "The wrong year")
    press("Void this import")
    see("The import is voided")
    assert Match.objects.filter(voided=True).count() == 2
