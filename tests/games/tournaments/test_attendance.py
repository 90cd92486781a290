"""Checking in, arriving late, leaving early and not turning up."""

import pytest

from games.leagues.access import OPERATOR
from games.leagues.members.memberships import add_member, suspend
from games.leagues.members.merges import merge, unmerge
from games.tournaments import entrants
from tests.games.leagues.club import refused_at
from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal


def seated(night, tables):
    return sorted(name for table in tables for name in night.names(table["players"]))


def test_a_member_answers_for_themselves_and_nobody_else(open_club, di):
    night, ada = Night(open_club, "Bo Cy"), open_club.account("Ada")
    assert ok(night.post("entrants", by=ada)) == ok(night.post("entrants", by=ada))
    assert night.column("status") == dict.fromkeys(["Bo", "Cy", "Ada"], "active")
    assert refusal(night.post("entrants", by=di))[0] == refusal(night.withdraw("Bo", ada))[0] == 403
    assert night.withdraw("Ada", ada).status_code == night.withdraw("Ada", ada).status_code == 204
    assert [each["status"] for each in night.read()["entrants"]] == ["active"] * 2 + ["withdrawn"]
    assert refusal(night.withdraw("Eve"))[0] == 404
    strangers = {"players": [*night.ids("Eve"), di.id]}
    assert pointers(night.post("entrants", strangers)) == ["#/players/1"]
    assert len(night.read()["entrants"]) == 3


def test_the_rounds_to_come_adapt_to_those_who_come_and_go(club):
    night = Night(club, "A B C D E", table_size=3, rounds=4)
    night.play_round(), night.enter("Late"), night.withdraw("A")
    assert seated(night, night.start()) == ["B", "C", "D", "E", "Late"]
    assert night.column("points")["A"] == 3


def test_a_draft_seated_by_hand_outlives_a_withdrawal_and_a_return(club):
    night = Night(club, "A B C D E", table_size=3)
    night.draw(), ok(night.reseat(1, "C A B", "E D"))
    night.withdraw("A"), night.withdraw("D")
    (draft,) = night.rounds()
    assert (night.seating(1), night.names(draft["byes"]), draft["absent"]) == (["C B"], ["E"], [])
    ok(night.enter("A", "D"))
    assert night.seating(1) == ["C A B", "E D"]
    night.withdraw("A"), ok(night.post("rounds/1/start"))
    assert "A" not in night.column("rank")


def test_a_draft_that_is_left_with_no_table_is_discarded_with_a_note(club):
    night = Night(club, "A B C", table_size=2)
    night.draw(), ok(night.reseat(1, "A B")), night.withdraw("A")
    assert night.rounds() == []
    assert "was thrown away, because no table had two players left" in night.stored.draft_note


def test_whoever_withdraws_holds_up_no_table_of_the_rounds_started_ahead(club):
    night = Night(club, "A B C", table_size=2, rounds=3)
    night.play_round("A B"), night.start("A C"), night.start("B C")
    night.withdraw("A")
    shown = [(each["status"], night.names(each["byes"])) for each in night.rounds()]
    assert shown == [("over", ["C"]), ("over", ["B", "C"]), ("playing", [])]
    ok(night.enter("A"))
    assert (night.seating(2), night.names(night.rounds()[2]["byes"])) == (["A C"], ["A"])


def test_a_seat_is_not_given_back_after_a_round_without_them_or_an_absence(club):
    ada, night = club.account("A"), Night(club, "A B C D", table_size=2)
    night.start("A B", "C D"), night.withdraw("A", ada), night.start("B C")
    ok(night.post("entrants", by=ada))
    assert night.seating(1) == ["C D"]
    night.start("A B", "C D"), ok(night.absent(3, "A")), night.withdraw("A", ada)
    ok(night.post("entrants", by=ada))
    assert night.seating(3) == ["C D"]


def test_a_slip_is_still_taken_after_one_of_its_players_has_withdrawn(club):
    bo, night = club.account("B"), Night(club, "A B C D", table_size=2)
    table, _ = night.start("A B", "C D")
    night.withdraw("B", bo)
    night.result(table, "A", "B")
    assert (night.column("matches")["B"], night.column("byes")["A"]) == (1, 0)
    assert night.rounds()[0]["absent"] == []


def test_a_withdrawal_leaves_a_waiting_match_and_not_one_that_has_started(club):
    ada, _ = club.account("A"), club.account("B")
    night = Night(club, "A B C D E", table_size=3)
    first, second = night.start("A B C", "D E")
    waiting = ok(ada.post("/matches", {"table": first["id"]}), 201)
    ok(night.boss.post("/matches", {"table": second["id"]}), 201)
    night.withdraw("C"), night.withdraw("D")
    assert night.seating(1) == ["A B", "D E"]
    seats = ok(ada.get(f"/matches/{waiting['id']}"))["seats"]
    assert [seat["status"] for seat in seats] == ["in", "invited", "open"]


def test_whom_a_manager_removed_needs_a_manager_to_come_back(club):
    ada, night = club.account("A"), Night(club, "A B C")
    night.start(), night.withdraw("A")
    assert refusal(night.post("entrants", by=ada)) == (403, "forbidden")
    assert club.logged("kind", "member") == [("withdraw", club["A"].id)]
    ok(night.enter("A")), night.withdraw("A", ada)
    ok(night.post("entrants", by=ada))
    assert len(club.logged()) == 1


def test_nobody_clears_their_own_table_and_an_absence_is_logged(club):
    sam, ada = club.account("Sam", manages=True), club.account("Ada")
    night = Night(club, "Sam Ada Cy Di", format="knockout", table_size=2)
    table, _ = night.start("Sam Ada", "Cy Di")
    ok(ada.post("/matches", {"table": table["id"]}), 201)
    assert refusal(night.absent(1, "Ada", by=sam)) == (403, "forbidden")
    assert refusal(night.withdraw("Ada", sam)) == (403, "forbidden")
    ok(night.absent(1, "Cy", by=sam))
    ok(night.post("rounds/1/present", {"players": night.ids("Cy")}, sam))
    by, cy = club["Sam"].player_id, club["Cy"].id
    assert club.logged("kind", "by_player", "member", "note") == [
        (kind, by, cy, "Tonight, round 1.") for kind in ("absent", "present")
    ]
    assert night.seating(1) == ["Sam Ada", "Cy Di"]


def test_absences_leave_a_smaller_table_a_bye_or_nothing(club):
    night, keeper = (
        Night(club, "A B C D E F G H I", table_size=3),
        club.account("K", role="scorekeeper"),
    )
    tables = night.start("A B C", "D E F", "G H I")
    shown = ok(night.absent(1, *"CEFGHI", by=keeper))
    assert (seated(night, shown["tables"]), night.names(shown["byes"])) == (["A", "B"], ["D"])
    assert pointers(night.send_result(tables[0], "A", "C")) == ["#/results/1/player"]
    assert refusal(night.send_result(tables[2])) == (409, "tournament_conflict")
    night.result(tables[0], "B", "A")
    assert night.rounds()[0]["status"] == "over"
    assert night.column("points") == {"B": 3, "D": 3, "A": 1} | dict.fromkeys("CEFGHI", 0)
    assert refusal(night.absent(1, "A")) == (409, "table_taken")
    back = ok(night.post("rounds/1/present", {"players": night.ids("E")}))
    assert (back["status"], back["byes"]) == ("playing", [])


def test_someone_absent_from_their_bye_scores_nothing(club):
    night = Night(club, "A B C", table_size=2)
    night.start("A B")
    assert ok(night.absent(1, "C"))["byes"] == []
    assert night.column("points")["C"] == 0


def test_a_walk_in_is_the_member_of_that_name_or_a_new_one(club):
    night, known = Night(club, "Ada"), club["Bo Li"]
    assert entrants.add_walk_in(night.stored, " bo  li", OPERATOR) == known
    entrants.add_walk_in(night.stored, "Cy", OPERATOR)
    assert list(night.column("rank")) == ["Ada", "Bo Li", "Cy"]
    suspend(club["Di"], by=OPERATOR)
    for name in ("Di", " "):
        assert refused_at(entrants.add_walk_in, night.stored, name, OPERATOR) == "name"


def test_namesakes_have_labels_that_tell_them_apart(club):
    club.members["Other Sam"] = add_member(club.league, "Sam", reference="17", by=OPERATOR)
    night = Night(club, "Sam Bo")
    labels = [each["label"] for each in ok(night.enter("Other Sam"))["entrants"]]
    assert labels == ["Sam (2)", "Bo", "Sam (17)"]


def test_the_number_of_entrants_is_limited(club, monkeypatch):
    monkeypatch.setattr(entrants, "MOST_ENTRANTS", 2)
    assert refusal(Night(club, "A B").enter("C"))[1] == "limit_reached"


def test_a_claim_carries_an_entrant_and_their_table(club, di):
    night = Night(club, "Ada Bo", rounds=2)
    night.play_round(), night.start()
    ok(club.claim(di, "Ada"))
    assert di.id in night.rounds()[1]["tables"][0]["players"]
    leader = night.boss.all(f"{night.path}/standings")[0]
    assert (leader["player"]["id"], leader["name"], leader["points"]) == (di.id, "Ada", 3)


def test_a_merge_carries_an_entrant_and_undoing_it_brings_back_the_whole_night(club):
    night = Night(club, "Ada Bo", rounds=3)
    night.play_round()
    merge(club["Ada"], club["Adah"], OPERATOR)
    night.result(night.start()[0], "Adah", "Bo")
    assert night.column("points") == {"Adah": 6, "Bo": 2}
    unmerge(club["Ada"], OPERATOR)
    assert night.column("points") == club.column("points") == {"Ada": 6, "Bo": 2}


def merged(night, goes, into):
    goes, into = night.ids(goes, into)
    return night.boss.post(f"{night.club.path}/members/{goes}/merge", {"into": into})


def test_two_entrants_who_both_have_a_result_are_not_merged_nor_is_one_deleted(club):
    night = Night(club, "A B C D", table_size=2)
    night.play_round("A B", "C D"), night.enter("Late")
    assert refusal(merged(night, "A", "C"))[0] == 409
    late = f"{club.path}/members/{night.ids('Late')[0]}"
    assert refusal(night.boss.request("DELETE", late))[0] == 409


def test_someone_who_is_seated_twice_keeps_the_seat_that_has_a_result(club):
    club.account("Phone")
    night = Night(club, "Ada Phone B C D E", table_size=3)
    first, _ = night.start("Ada B C", "Phone D E")
    night.result(first, "Ada", "B", "C")
    night.start("Phone B D", "Ada C E")
    ok(merged(night, "Ada", "Phone"))
    assert (night.seating(1), night.seating(2)) == (["Phone B C", "D E"], ["B D", "Phone C E"])
    assert (len(night.read()["entrants"]), night.column("points")["Ada"]) == (5, 3)
    unmerge(club["Ada"], OPERATOR)
    assert night.seating(1) == ["Ada B C", "D E"]


def test_their_own_claim_code_makes_two_entries_one_and_keeps_a_seat_in_every_round(club):
    phone, night = club.account("Phone"), Night(club, "Ada B C", table_size=3)
    night.play_round("Ada B C"), night.withdraw("Ada"), night.enter("Phone")
    ok(phone.post("/matches", {"table": night.start("B Phone C")[0]["id"]}), 201)
    ok(club.claim(phone, "Ada"))
    assert (night.seating(1), night.seating(2)) == (["Phone B C"], ["B Phone C"])
    assert night.column("status") == dict.fromkeys(["Ada", "B", "C"], "active")


@pytest.mark.parametrize("called_off", [False, True])
def test_someone_drawn_twice_at_one_table_is_merged_though_a_match_waited_for_both(
    club, called_off
):
    phone, night = club.account("Phone"), Night(club, "Ada Phone B C")
    match = ok(phone.post("/matches", {"table": night.start("Ada Phone B C")[0]["id"]}), 201)
    if called_off:
        ok(night.boss.post(f"/matches/{match['id']}/finish"))
    ok(merged(night, "Ada", "Phone"))
    assert night.seating(1) == ["Phone B C"]
    seats = ok(phone.get(f"/matches/{match['id']}"))["seats"]
    assert [seat["status"] for seat in seats] == ["open", "in", "invited", "invited"]


def test_no_table_waits_for_someone_who_is_erased_or_suspended(club):
    ada, cy = club.account("Ada"), club.account("Cy")
    night = Night(club, "Ada Bo Cy Di")
    match = ok(cy.post("/matches", {"table": night.start()[0]["id"]}), 201)
    assert (
        b'"entries":[{"tournament":"%s"' % night.id.encode()
        in ada.get("/players/me/export").getvalue()
    )
    assert ada.request("DELETE", "/players/me").status_code == 204
    suspend(club["Bo"], by=OPERATOR)
    assert seated(night, night.rounds()[0]["tables"]) == ["Cy", "Di"]
    assert (
        sum(seat["player"] is not None for seat in ok(cy.get(f"/matches/{match['id']}"))["seats"])
        == 2
    )
    gone = [name for name, status in night.column("status").items() if status == "withdrawn"]
    assert gone == ["Erased player", "Bo"]
