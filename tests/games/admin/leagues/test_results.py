from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.leagues.access import OPERATOR
from games.leagues.league_settings import edit_league
from games.models import League, Match, Membership, Variant
from tests.games.admin.leagues.walk import Inputs
from tests.games.admin.staff import MATCHES, link, words


@pytest.fixture
def record(club, organiser):
    def send(*names, **fields):
        sent = {"day": "2024-03-05", "variant": "threes"}
        for number, name in enumerate(names, 1):
            sent |= {f"member_{number}": club[name].id, f"place_{number}": number}
        return words(organiser.post(f"{organiser.home}/result/", sent | fields, follow=True))

    return send


def test_a_result_takes_shared_places_and_totals(club, record):
    assert "Saved: 1. A, 2. B, 2. C, 4. D" in record(*"ABCD", place_3=2, place_4=3, total_1=0)
    assert club.column("points") == {"A": 3, "B": 0.5, "C": 0.5, "D": 0}
    assert club.column("mean_total")["A"] == 0


def test_the_date_is_by_the_leagues_clock_and_a_nights_results_keep_their_order(record):
    League.objects.update(time_zone="Pacific/Auckland")
    record("A", "B")
    record("B", "A")
    record("A", "B", time="00:30")
    assert list(Match.objects.order_by("created_at").values_list("played_at", flat=True)) == [
        datetime(2024, 3, 4, *clock, tzinfo=UTC) for clock in [(23, 0), (23, 0, 1), (11, 30)]
    ]


def test_a_form_that_is_sent_twice_saves_once(record):
    key = "a" * 32
    record("A", "B", form_key=key)
    assert "not been saved again" in record("A", "B", form_key=key)
    assert Match.objects.count() == 1


def test_another_result_with_the_same_players_and_places_is_saved_with_a_warning(record):
    assert "already has a match" not in record("A", "B", form_key="a" * 32)
    assert "already has a match" not in record("A", "B", form_key="a" * 32, day="2024-03-06")
    assert "already has a match" in record("A", "B", form_key="b" * 32)
    assert Match.objects.count() == 3


def test_the_confirmation_names_the_date_and_its_season(club, record):
    assert "Played on Tuesday 5 March 2024, which is in no season." in record("A", "B")
    club.season()
    assert "Played on Tuesday 5 March 2024, in s1." in record("B", "A")


def test_a_total_says_how_many_turns_it_covers(club, record, organiser):
    record("A", "B", total_1=35, turns_1=5, total_2=12)
    page = words(organiser.get(f"{MATCHES}{Match.objects.get().id}/change/"))
    assert "1 A 35 in 5 turns 2 B 12" in page
    assert club.column("mean_total") == {"A": 7, "B": 12}


def test_a_friendly_is_kept_and_not_counted(club, record):
    assert "does not count" in record("A", "B", friendly="on")
    assert (Match.objects.count(), club.column("wins")) == (1, {})


def test_the_form_keeps_its_date_over_a_void(record, organiser):
    record("A", "B")
    form = organiser.get(f"{organiser.home}/result/")
    back = organiser.post(link(form, "Void"), {"reason": "Wrong sheet"}, follow=True)
    assert back.redirect_chain == [(f"{organiser.home}/result/?day=2024-03-05&variant=threes", 302)]
    assert Inputs(form.text).values["day"] == Inputs(back.text).values["day"] == "2024-03-05"


@pytest.mark.parametrize("back", ["//example.org/admin/", "javascript:0", "/admin/\n"])
def test_the_way_back_stays_in_the_admin(club, organiser, back):
    path = f"{organiser.home}/void/{club.result('A', 'B').id}/"
    done = organiser.post(path, {"reason": "Wrong"}, query_params={"back": back})
    assert done.url == f"{organiser.home}/dashboard/"


@pytest.mark.parametrize("at_once", [True, False])
def test_a_void_offers_to_count_what_it_had_pushed_over_a_cap(club, record, organiser, at_once):
    League.objects.update(weekly_cap=1)
    record("A", "B")
    record("B", "A")
    path = f"{organiser.home}/void/{Match.objects.get(ranked=True).id}/"
    assert "It pushed this later match over a weekly cap." in words(organiser.get(path))
    done = organiser.post(path, {"reason": "Wrong", "count": at_once}, follow=True)
    if not at_once:
        assert club.column("wins") == {}
        organiser.post(link(organiser.get(link(done, "Count it")), "Count"))
    assert club.column("wins") == {"B": 1, "A": 0}


def test_amend_opens_the_result_filled_in_and_keeps_its_time(club, record, organiser):
    record("C", "D")
    record("A", "B", total_1=35, turns_1=5)
    old = Match.objects.latest("played_at")
    Membership.objects.filter(id=club["B"].id).update(status="suspended")
    path = link(organiser.get(f"{MATCHES}{old.id}/change/"), "Amend")
    filled = Inputs(organiser.get(path).text).values
    shown = [filled[name] for name in ("day", "member_1", "total_1", "turns_1", "member_2")]
    assert shown == ["2024-03-05", str(club["A"].id), "35", "5", str(club["B"].id)]
    done = organiser.post(path, filled | {"place_1": 2, "place_2": 1}, follow=True)
    assert "Amended: 1. B, 2. A. Played on Tuesday 5 March 2024" in words(done)
    assert Match.objects.get(replaces=old).played_at == old.played_at
    assert (club.column("wins")["B"], club.column("mean_total")["A"]) == (1, 7)
    again = words(organiser.post(path, filled, follow=True))
    assert "amended already" in again
    assert "Restore" not in again


def test_a_result_that_will_not_count_says_so(record):
    League.objects.update(weekly_cap=1)
    assert "does not count" not in record("A", "B")
    assert "does not count" in record("B", "A")


@pytest.mark.parametrize(
    ("names", "fields", "fault"),
    [
        ("A", {}, "at least two"),
        ("ABA", {}, "A is in this result already"),
        ("AB", {"place_2": 1}, "exactly one winner"),
        ("AB", {"place_2": ""}, "Give their place"),
        ("AB", {"total_1": 31}, "less than or equal to 30"),
        ("AB", {"total_3": 5}, "whose total"),
        ("AB", {"day": "2999-01-01"}, "not come yet"),
        ("AB", {"day": "1950-01-01"}, "after 1970"),
        ("AB", {"day": "05/03/2024"}, "valid date"),
        ("AB", {"variant": "three-man"}, "a variant that this league plays"),
        ("AB", {"member_2": "9" * 30}, "an active member"),
    ],
)
def test_a_result_that_cannot_be_is_refused_with_the_cause(record, names, fields, fault):
    assert fault in record(*names, **fields)
    assert not Match.objects.exists()


def test_a_time_later_today_is_refused_as_not_yet_come(record):
    later = timezone.now() + timedelta(minutes=30)
    said = record("A", "B", day=later.date(), time=f"{later:%H:%M}")
    assert ("That time has not come yet" in said, "1970" in said) == (True, False)


@pytest.mark.parametrize("page", ["result", "new-night", "fixtures"])
def test_a_league_with_only_three_man_is_told_why_it_has_no_results(club, organiser, page):
    edit_league(club.league, OPERATOR, variants=list(Variant.objects.filter(slug="three-man")))
    answer = organiser.get(f"{organiser.home}/{page}/")
    assert "Three Man has no winner" in words(answer)
    assert "<select" not in answer.text


def test_a_match_is_voided_and_restored_from_its_page_with_a_reason(club, organiser):
    match = club.result("Ada", "Bo")
    page = f"{MATCHES}{match.id}/change/"
    for deed, wins in [("void", {}), ("restore", {"Ada": 1, "Bo": 0})]:
        path = f"{organiser.home}/{deed}/{match.id}/"
        assert path in organiser.get(page).text
        assert "required" in words(organiser.post(path, {"reason": " "}))
        said = words(organiser.post(path, {"reason": f"To {deed} it"}, follow=True))
        assert "The match of Ada and Bo on 6 March 2024 is" in said
        assert club.column("wins") == wins
        assert f"{organiser.user} To {deed} it" in words(organiser.get(page))
    assert "is not voided" in words(organiser.post(path, {"reason": "Again"}))


def test_a_running_match_is_abandoned_only_by_a_post(club, organiser):
    table = club.start(club.account("Ada"), club.account("Bo"))
    path = f"{organiser.home}/abandon/{table.id}/"
    assert path in organiser.get(f"{MATCHES}{table.id}/change/").text
    organiser.get(path)
    assert table.read()["status"] == "playing"
    organiser.post(path)
    assert table.read()["status"] == "abandoned"
