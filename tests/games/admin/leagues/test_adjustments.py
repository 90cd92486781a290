import pytest

from tests.games.admin.staff import link, words


@pytest.fixture
def give(club, organiser):
    def send(**fields):
        sent = {"member": club["Ada"].id, "kind": "penalty", "points": "1.5", "on": "2024-03-05"}
        sent |= {"reason": "Late", "form_key": "a" * 32} | fields
        return organiser.post(f"{organiser.home}/adjustments/", sent, follow=True)

    return send


def test_a_penalty_is_given_once_and_removed(club, organiser, give):
    club.season()
    club.result("Ada", "Bo")
    said = "Saved: a penalty of 1.5 points for Ada. It counts on Tuesday 5 March 2024, in s1."
    assert said in words(give())
    page = give()
    assert "not been saved again" in words(page)
    assert club.column("points")["Ada"] == 1.5
    organiser.post(link(page, "Remove"))
    assert "a bonus of 10 points" in words(give(kind="bonus", points="10"))
    assert club.column("points")["Ada"] == 13


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"points": "-2"}, "above 0"),
        ({"points": "1.234"}, "2 decimal places"),
        ({"points": "1e30"}, "to 10000"),
        ({"kind": ""}, "required"),
    ],
)
def test_an_impossible_adjustment_is_refused_with_the_cause(club, give, fields, fault):
    assert fault in words(give(**fields))
    assert not club.league.adjustments.exists()
