from playwright.sync_api import expect

from games.leagues.access import Actor
from games.leagues.corrections import void
from tests.games.admin.staff import link, words
from tests.games.leagues.club import A_WEDNESDAY, Club


def test_a_private_league_has_no_page_and_looks_like_no_league(db, client):
    private, missing = client.get(f"/leagues/{Club().slug}/"), client.get("/leagues/nothing/")
    assert (private.status_code, private.content) == (404, missing.content)


def test_a_public_league_shows_its_table_for_all_time_or_a_season(db, client):
    club = Club(public=True)
    club.season(points=[10], minimum_matches=2)
    club.result("Ada", "Bo")
    club.result("Ada", "Cy")
    path = f"/leagues/{club.slug}/"
    assert "1 Ada 2 2 20" in words(client.get(path))
    assert "Fewer than 2 matches so far 2 " in words(client.get(path, {"season": "s1"}))
    assert client.get(path, {"season": "\x00"}).status_code == 404


def test_it_shows_nothing_that_is_for_members(db, client):
    club = Club(public=True)
    club.account("Ada", reference="member-007")
    club.result("Ada", "Bo")
    void(club.result("Voided", "Bo"), "A mistake", Actor.operator("organiser"))
    keeper = club.account("Keeper", role="scorekeeper")
    club.create(keeper, "Thirsty", "Ada", "Bo", variant="three-man").move("finish")
    page = client.get(f"/leagues/{club.slug}/").text
    assert "Ada" in page
    assert not [
        each for each in ("member-007", "Voided", "Thirsty", club.league.join_code) if each in page
    ]


def test_the_public_pages_take_the_whole_filter_and_say_so(db, client):
    club = Club(public=True)
    club.season()
    club.result("Ada", "Bo", at=A_WEDNESDAY.replace(day=1))
    club.result("Cy", "Di")
    for part in ("", "embed/"):
        page = client.get(f"/leagues/{club.slug}/{part}?since=2024-03-05&utm_source=chat")
        assert "Only matches from 5 March 2024." in words(page)
        assert ("Cy" in words(page), "Ada" in words(page)) == (True, False)
    page = client.get(f"/leagues/{club.slug}/?season=s1&until=2024-03-05")
    records = client.get(link(page, "Records"))
    assert records.context["filter"] == page.context["filter"]
    assert "Longest winning streak Ada" in words(records)
    for query in ("variant=gone", "since=soon", "season=s1&season=s1"):
        refused = client.get(f"/leagues/{club.slug}/records/?{query}")
        assert (refused.status_code, f"“{query.partition('=')[0]}”" in refused.text) == (404, True)


def test_a_public_page_rations_new_filters_as_the_api_does(db, client, settings):
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"windows": ("1/hour", "new windows")}
    path = f"/leagues/{Club(public=True).slug}/?since=2024-03-0"
    answers = [client.get(f"{path}{day}", REMOTE_ADDR="192.0.2.41") for day in (1, 1, 2)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert "Too many new windows" in answers[-1].text


def test_on_paper_the_table_and_the_records_name_only_the_chosen_season(db, client, page):
    club = Club(public=True)
    chosen, other = club.season(), club.season("2025-01-01", "2025-06-30")
    club.result("Ada", "Bo")

    def answer(route):
        response = client.get(route.request.url)
        route.fulfill(body=response.getvalue(), content_type=response["Content-Type"])

    page.route("**/*", answer)
    page.emulate_media(media="print", color_scheme="dark")
    for part in ("", "records/"):
        page.goto(f"http://localhost/leagues/{club.slug}/{part}?season={chosen.slug}")
        expect(page.get_by_role("link", name=chosen.name)).to_have_css("color", "rgb(0, 0, 0)")
        printed = page.inner_text("body")
        assert "Ada" in printed
        assert not [each for each in (other.name, "All time", "Nights and cups") if each in printed]
