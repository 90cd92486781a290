from datetime import UTC, datetime

import pytest

from games.leagues.access import OPERATOR
from games.models import Tournament
from games.tournaments.absences import remove_from_match
from games.tournaments.entrants import withdraw
from games.tournaments.lifecycle import finish
from games.tournaments.table_results import members_at
from players.core.problems import Forbidden
from tests.games.admin.leagues.walk import Inputs
from tests.games.admin.staff import link, words
from tests.games.admin.tournaments.staged import StagedNight
from tests.support.api import ok

EIGHT = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Tab:
    """A page as it was when it was opened. It can be sent any number of times."""

    def __init__(self, organiser, page, to=None):
        self.organiser, self.to = organiser, f"{organiser.home}/{to or page}/"
        self.page = organiser.get(f"{organiser.home}/{page}/")
        inputs = Inputs(self.page.text).values
        self.form = inputs | {"name": inputs.get("name") if "night" in page else ""}

    def send(self, **changes):
        sent = {name: value for name, value in (self.form | changes).items() if value is not None}
        return words(self.organiser.post(self.to, sent, follow=True))


@pytest.fixture
def night(club):
    return StagedNight(club, *EIGHT, rounds=3)


def places(table, *numbers):
    return {f"place_{m.player_id}": n for m, n in zip(members_at(table), numbers, strict=False)}


def test_a_night_starts_with_last_times_settings_and_once_only(club, organiser):
    last = StagedNight(
        club, "Ada", "Bo", format="swiss", table_size=5, rounds=1, cut=2, points=[9, 4]
    )
    last.start()
    finish(last.tournament, OPERATOR)
    tab = Tab(organiser, "new-night")
    assert "Swiss of 1 round, tables of 5, then a knockout of the best 2" in words(tab.page)
    assert "Who is here?" in tab.send()
    assert "made already" in tab.send()
    made = club.league.tournaments.exclude(id=last.id).get()
    assert (made.format, made.table_size, made.cut, made.points) == ("swiss", 5, 2, [9, 4])
    assert "is on already" in words(Tab(organiser, "new-night").page)


def test_a_date_is_by_the_leagues_clock_and_a_refusal_is_shown_at_its_field(club, organiser, night):
    type(club.league).objects.update(time_zone="Asia/Tokyo")
    page = f"night-settings/{night.id}"
    assert "At most half of a table" in Tab(organiser, page).send(advance=3)
    for bad in {"starts_at": "0001-01-01T00:00"}, {"table_size": 9}, {"points": "x"}, {"name": ""}:
        assert "Not saved yet" in Tab(organiser, page).send(**bad)
    Tab(organiser, page).send(starts_at="2031-05-06T20:00")
    assert "saved" in Tab(organiser, page).send()
    night.tournament.refresh_from_db()
    assert night.tournament.starts_at == datetime(2031, 5, 6, 11, tzinfo=UTC)


def test_a_night_that_is_called_after_its_day_follows_its_date(organiser, night):
    assert "Tuesday 6 May 2031" in Tab(organiser, "new-night").send(starts_at="2031-05-06T20:00")
    made = Tournament.objects.exclude(id=night.id).get()
    for each in made, night:
        Tab(organiser, f"night-settings/{each.id}").send(starts_at="2031-05-07T20:00")
    assert {each.name for each in Tournament.objects.all()} == {
        "Wednesday 7 May 2031",
        "Quiz night",
    }


def test_ticking_keeps_whoever_checked_in_meanwhile_and_adds_a_walk_in_once(club, organiser):
    night, cy = StagedNight(club, "Ada", "Bo"), club["Cy"]
    club["Di"]
    tab = Tab(organiser, f"entrants/{night.id}")
    night.enter("Di")
    for _ in range(2):
        tab.send(here=[club["Ada"].player_id, cy.player_id], name="Walker", _add="")
    assert "“Wlaker” was not added" in tab.send(here=tab.form["was_here"], name="Wlaker", _draw="")
    assert night.here() == ["Ada", "Cy", "Di", "Walker"]
    assert night.tournament.drawn.count() == 1
    assert "Choose from the names" in tab.send(here="junk")


def test_a_draw_that_is_sent_again_makes_no_other_round(organiser, night):
    tab = Tab(organiser, f"night/{night.id}", f"round/{night.id}/1")
    assert "Round 1: not started" in tab.send(deed="draw")
    start = Tab(organiser, f"night/{night.id}", f"round/{night.id}/1")
    for again in start.send(deed="start"), start.send(deed="start"), tab.send(deed="draw"):
        assert "Round 1: 2 of 2 still out" in again
        assert "out of date" not in again
    assert night.tournament.drawn.count() == 1


def test_a_swap_sent_twice_swaps_once_and_an_old_tab_starts_nothing(club, organiser, night):
    night.draw()
    (one, *first), (other, *second) = night.seating(1)
    tab = Tab(organiser, f"night/{night.id}", f"round/{night.id}/1")
    swapped = [club[one].player_id, club[other].player_id]
    assert "Choose two people" in tab.send(deed="swap", chosen=swapped[:1])
    assert "have changed places" in tab.send(deed="swap", chosen=swapped)
    for deed in "swap", "start", "redraw", "drop":
        assert "out of date" in tab.send(deed=deed, chosen=swapped)
    assert night.seating(1) == [[other, *first], [one, *second]]
    assert night.tournament.drawn.get().started_at is None


def test_drawing_again_seats_whoever_came_after_the_draw(organiser, night):
    night.draw()
    night.enter("Late")
    tab = Tab(organiser, f"night/{night.id}", f"round/{night.id}/1")
    assert "Not in this draw: Late" in words(tab.page)
    assert "Not in this draw" not in tab.send(deed="redraw")
    assert sum(map(len, night.seating(1))) == 9


def test_a_table_takes_one_result_which_can_then_be_corrected(organiser, night):
    table, _ = night.tables(night.start())
    a, b, c, d = night.seating(1)[0]
    tab, other_tab = (Tab(organiser, f"table/{table.id}") for _ in range(2))
    for _ in range(2):
        said = tab.send(**places(table, 2, 1, 2, 4))
        assert f"Table 1: 1. {b}, 2. {a}, 2. {c}, 4. {d}." in said
        assert "1 of 2 still out" in said
    assert f"1 {b} 2 {a}" in other_tab.send(**places(table, 1, 2, 3, 4))
    assert table.matches.count() == 1
    correction = Tab(organiser, f"table/{table.id}")
    for _ in range(2):
        assert f"1 {d} 2 {c}" in correction.send(**places(table, 4, 3, 2, 1))
    assert (table.matches.count(), table.matches.filter(voided=False).count()) == (2, 1)


def test_a_result_needs_two_players_and_keeps_their_totals(organiser, night):
    table, _ = night.tables(night.start())
    tab, winner = Tab(organiser, f"table/{table.id}"), members_at(table)[0]
    tab.send(**places(table, 1))
    assert not table.matches.exists()
    said = tab.send(**places(table, 1, 2), turns=2, **{f"total_{winner.player_id}": 9})
    assert f"1 {winner.name} 1 1 3 " in said
    assert " 4.50 " in said
    assert " 4.50 " in Tab(organiser, f"table/{table.id}").send(**places(table, 2, 1))
    assert table.matches.count() == 2


def test_a_result_calls_off_a_match_that_waits_but_not_one_that_has_started(club, organiser):
    ada, keeper = club.account("Ada"), club.account("Keeper", role="scorekeeper")
    night = StagedNight(club, "Ada", "Bo")
    first, second = (night.tables(night.start())[0] for _ in range(2))
    ok(ada.post("/matches", {"table": str(first.id)}), 201)
    tab, overtaken = (Tab(organiser, f"table/{table.id}") for table in (first, second))
    assert "is waiting for Bo" in words(tab.page)
    tab.send(**places(first, 1))
    assert first.matches.get().status == "waiting"
    for _ in range(2):
        tab.send(**places(first, 1, 2))
    assert sorted(match.status for match in first.matches.all()) == ["abandoned", "finished"]
    ok(keeper.post("/matches", {"table": str(second.id)}), 201)
    assert "has a match that is playing" in overtaken.send(**places(second, 1, 2))


def test_a_finals_slip_can_be_entered_after_its_winner_has_gone_home(club, organiser):
    night = StagedNight(club, "Ada", "Bo", format="knockout")
    (table,) = night.tables(night.start())
    winner, other = members_at(table)
    withdraw(night.tournament, [winner.player_id], OPERATOR)
    tab = Tab(organiser, f"table/{table.id}")
    assert "finishing order" in words(tab.page)
    said = tab.send(**{f"place_{m.player_id}": n for n, m in enumerate([winner, other], 1)})
    assert f"Won by {other.name} {winner.name} did best, but withdrew" in said
    assert "nothing left to play" in Tab(organiser, f"reopen-night/{night.id}").send()
    night.enter(winner.name)
    assert f"Won by {winner.name}" in Tab(organiser, f"finish-night/{night.id}").send()


def test_a_void_is_not_offered_once_a_round_depends_on_the_result(club, organiser):
    night = StagedNight(club, "Ada", "Bo", format="swiss")
    night.play()
    page = f"table/{night.tables(1)[0].id}"
    assert "Void it" in words(Tab(organiser, page).page)
    night.start()
    assert "Void it" not in words(Tab(organiser, page).page)


def test_no_shows_are_marked_at_their_table_and_can_be_put_back(club, organiser):
    night = StagedNight(club, "Ada", "Bo", "Cy", "Di", table_size=2)
    table, _ = night.tables(night.start())
    gone, stays = members_at(table)
    tab = Tab(organiser, f"table/{table.id}")
    assert f"{stays.name} has a bye" in tab.send(absent=gone.player_id)
    assert f"/table/{table.id}/" in organiser.get(f"{organiser.home}/night/{night.id}/").text
    assert "finishing order" in tab.send(present=gone.player_id)


def test_someone_who_walks_out_of_a_match_is_removed_once(club, organiser, night):
    table, _ = night.tables(night.start())
    keeper, gone = club.account("Keeper", role="scorekeeper"), members_at(table)[1]
    match = ok(keeper.post("/matches", {"table": str(table.id)}), 201)
    tab = Tab(organiser, f"table/{table.id}")
    assert f"Remove {gone.name}" in words(tab.page)
    assert f"Remove {gone.name}" not in tab.send(gone=gone.player_id)
    assert "out of this table's match already" in tab.send(gone=gone.player_id)
    seats = ok(keeper.get(f"/matches/{match['id']}"))["seats"]
    assert [seat["status"] for seat in seats] == ["in", "left", "in", "in"]
    with pytest.raises(Forbidden):
        remove_from_match(table, members_at(table)[0].player_id, club.actor("Boss", manages=True))


def test_an_earlier_rounds_tables_are_a_tap_away(organiser, night):
    night.play()
    night.start()
    path = f"{organiser.home}/night/{night.id}/"
    table, page = f"/table/{night.tables(1)[0].id}/", organiser.get(path)
    assert table not in page.text
    assert table in organiser.get(path + link(page, "Round 1")).text


def test_the_lists_and_slips_have_the_names_filled_in(organiser, night):
    number = night.draw()
    lists, slips = (
        words(organiser.get(f"{organiser.home}/{page}/{night.id}/{number}/"))
        for page in ("table-lists", "score-slips")
    )
    for table, names in enumerate(night.seating(1), 1):
        assert f"Table {table} {' '.join(names)}" in lists
        assert f"{names[0]} {table}" in lists.partition("Find your table")[2]
        assert f"Place {' '.join(names)}" in slips
    for number in 2, 10**30:
        assert (
            organiser.get(f"{organiser.home}/score-slips/{night.id}/{number}/").status_code == 404
        )


@pytest.mark.parametrize(("page", "said"), [("finish", "Won by"), ("cancel", "Called off")])
def test_a_night_can_end_early(organiser, night, page, said):
    night.play()
    assert said in Tab(organiser, f"{page}-night/{night.id}").send()
    assert "Earlier Quiz night" in words(organiser.get(f"{organiser.home}/nights/"))


def test_finishing_early_names_the_winner_before_it_asks(club, organiser):
    night = StagedNight(club, "Ada", "Bo", "Cy", "Di", rounds=1, cut=4)
    page = f"finish-night/{night.id}"
    assert "Nobody leads" in words(Tab(organiser, page).page)
    night.play(), night.start()
    assert "Ada leads, and will win." in words(Tab(organiser, page).page)


def test_a_cup_is_chosen_over_an_inherited_cut_and_the_next_night_is_not_a_cup(club, organiser):
    StagedNight(club, "Ada", "Bo", rounds=2, cut=2).start()
    assert "Who is here?" in Tab(organiser, "new-night").send(format="knockout", table_size=2)
    club.league.tournaments.filter(format="knockout").update(started_at=datetime.now(UTC))
    assert "Mixer of 2 rounds, tables of 4, then a" in words(Tab(organiser, "new-night").page)


def test_settings_left_open_in_another_tab_undo_nothing(organiser, night):
    old, new = (Tab(organiser, f"night-settings/{night.id}") for _ in range(2))
    new.send(rounds=5, points="9, 4"), old.send(name="Renamed")
    saved = Tournament.objects.get()
    assert (saved.name, saved.rounds, saved.points, saved.counts) == ("Renamed", 5, [9, 4], True)


def test_taking_back_a_round_asks_first_and_a_lost_draft_is_explained(club, organiser, night):
    night.start()
    page = organiser.get(f"{organiser.home}/night/{night.id}/")
    assert link(page, "Take back round 1") == f"{organiser.home}/take-back/{night.id}/1/"
    Tab(organiser, f"take-back/{night.id}/1", f"round/{night.id}/1").send(deed="drop")
    assert club.logged() == ["drop_round"]
    night.draw()
    said = Tab(organiser, f"night-settings/{night.id}").send(table_size=2)
    assert "round 1 was thrown away, because the settings were changed" in said


def test_a_started_rounds_seats_are_changed_two_at_a_time(club, organiser):
    night = StagedNight(club, *EIGHT[:5], table_size=3)
    night.start(), night.enter("Late", "Later", "Last")
    (a, b, c), (d, e) = night.seating(1)

    def send(deed, *names):
        tab = Tab(organiser, f"seats/{night.id}/1", f"round/{night.id}/1")
        return tab.send(deed=deed, chosen=[club[name].player_id for name in names])

    assert "That table is full" in send("together", a, "Late")
    assert "Both have a table" in send("together", a, d)
    assert "whose place can be given away" in send("swap", "Late", "Later")
    send("together", "Late", d), send("together", "Later", "Last"), send("swap", a, e)
    assert night.seating(1) == [[e, b, c], [d, a, "Late"], ["Later", "Last"]]


@pytest.mark.parametrize("status", ["active", "pending"])
def test_a_newcomer_with_a_members_name_is_recognised_in_one_tap(club, organiser, status):
    night, known = StagedNight(club, "José O’Neil", "Bo"), club["José O’Neil"]
    phone = club.account("jose o'neil", status=status)
    assert "1 newcomer to confirm" in words(Tab(organiser, f"night/{night.id}").page)
    tab = Tab(organiser, f"entrants/{night.id}")
    assert "Is it the same person? Yes, that is José O’Neil" in words(tab.page)
    said = tab.send(here=tab.form["was_here"], recognise=f"{phone.id} {known.player_id}")
    assert "Is it the same person?" not in said
    entrants = ok(phone.get(f"/tournaments/{night.id}"))["entrants"]
    assert [(e["name"], e["player"]["id"] == phone.id) for e in entrants] == [
        ("José O’Neil", True),
        ("Bo", False),
    ]


def test_a_namesake_who_is_someone_new_is_asked_about_once_and_a_request_is_declined(
    club, organiser
):
    night = StagedNight(club, "Ada")
    phone, stranger = club.account("Ada"), club.account("Zed", status="pending")
    tab = Tab(organiser, f"entrants/{night.id}")
    said = tab.send(here=tab.form["was_here"], let_in=phone.id)
    assert ("same person" in said, "Zed asks to join" in said) == (False, True)
    assert night.here() == ["Ada", "Ada"]
    assert "asks to join" not in tab.send(here=tab.form["was_here"], decline=stranger.id)
