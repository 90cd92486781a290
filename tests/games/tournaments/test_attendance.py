"""Checking in, arriving late, leaving early and not turning up."""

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


def test_the_rounds_to_come_adapt_and_a_withdrawal_discards_the_draft(club):
    night = Night(club, "A B C D E", table_size=3, rounds=4)
    night.play_round(), night.draw(), night.enter("Late")
    assert len(night.rounds()) == 2
    night.withdraw("A")
    assert len(night.rounds()) == 1
    assert seated(night, night.start()) == ["B", "C", "D", "E", "Late"]
    assert night.column("points")["A"] == 3


def test_with_fewer_than_two_left_it_is_finished(club):
    night = Night(club, "A B C D", format="knockout", table_size=2)
    night.play_round("A B", "C D"), night.start(), night.withdraw("A")
    assert (night.read()["status"], night.names(night.read()["winners"])) == ("finished", ["C"])
    assert night.rounds()[-1]["tables"][0]["status"] == "closed"
    assert refusal(night.enter("A")) == (409, "tournament_over")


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


def test_entrants_are_neither_merged_with_one_another_nor_deleted(club):
    night = Night(club, "Ada Bo")
    ada, bo = night.ids("Ada", "Bo")
    assert refusal(night.boss.post(f"{club.path}/members/{ada}/merge", {"into": bo}))[0] == 409
    assert refusal(night.boss.request("DELETE", f"{club.path}/members/{ada}"))[0] == 409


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
