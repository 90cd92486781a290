from tests.support.api import ok


def test_a_reader_that_remembers_the_last_number_misses_nothing(club, anyone):
    club.placings("Ada", "Bo")
    last = anyone.all(f"{club.path}/changes")[-1]["number"]
    match = club.report("Ada", "Bo")["id"]
    for correction in "void", "restore":
        ok(club.boss.post(f"/matches/{match}/{correction}", {"reason": "A slip"}))
    ok(club.adjust("Ada", 1), 201)
    ok(club.send("POST", "/members", {"name": "Cy"}), 201)
    ok(club.send("PATCH", "", {"name": "Tuesdays"}))
    changes = anyone.all(f"{club.path}/changes?after={last}&limit=2")
    assert [(each["number"] - last, each["type"], each["match"]) for each in changes] == [
        (1, "result", match),
        (2, "voided", match),
        (3, "restored", match),
        (4, "adjusted", None),
        (5, "members", None),
        (6, "settings", None),
    ]
    assert list(changes[0]) == ["number", "type", "at", "match", "tournament"]
    assert anyone.all(f"{club.path}/changes?after={10**30}") == []


def test_a_change_names_no_match_of_three_man_to_an_outsider(club, anyone):
    table = club.create(club.boss, club.boss, {"guest": "Gus"}, variant="three-man")
    table.move("finish")
    inside, outside = (each.all(f"{club.path}/changes")[-1] for each in (club.boss, anyone))
    assert inside["match"] == table.id
    assert outside == inside | {"match": None}
