import pytest

from games.models import Correction
from tests.promises.python_names import broken_names
from tests.promises.scenario import BY, play_some_of_everything
from tests.promises.test_surface import frozen, releases

VOID = "games.leagues.corrections:void"


@releases
def test_every_name_imports_by_its_old_path_and_takes_its_old_arguments(release):
    assert list(broken_names(frozen("python_names", release))) == []


def test_a_program_written_for_the_first_release_still_runs(transactional_db):
    """It is also what `make release` plays."""
    play_some_of_everything()
    logged = Correction.objects.filter(by=BY).values_list("kind", flat=True)
    assert sorted(logged) == ["claim_code", "merge", "restore", "void", "void"]


def renamed(game, reason, by): ...
def reordered(match, by, reason): ...
def by_name_only(match, reason, *, by): ...
def more_needed(match, reason, by, actor): ...
def narrowed(match, reason: str, by: dict): ...
def widened(match, reason: str, by: str | dict = "", *, notify=False): ...


@pytest.mark.parametrize(
    ("now", "told"),
    [
        (renamed, ["match is gone", "game is new and required"]),
        (reordered, ["reason has moved", "by has moved"]),
        (by_name_only, ["by has moved"]),
        (more_needed, ["actor is new and required"]),
        (narrowed, ["by no longer takes str"]),
        (widened, []),
    ],
)
def test_a_changed_signature_is_noticed(now, told):
    promised = {VOID: frozen("python_names")[VOID]}
    assert list(broken_names(promised, lambda _: now)) == [f"{VOID}: {each}" for each in told]


def test_a_changed_default_is_noticed(monkeypatch):
    monkeypatch.setattr("games.models.Variant.parsed_rules.__defaults__", ({},))
    assert "games.models.variant:Variant.parsed_rules: the default of overrides changed" in list(
        broken_names(frozen("python_names"))
    )


def test_a_lost_function_and_a_lost_field_are_noticed(monkeypatch):
    monkeypatch.delattr("games.rules.replay.replay")
    monkeypatch.delattr("games.models.Match.voided")
    assert {"games.rules.replay:replay is gone", "games.models.match:Match.voided is gone"} <= set(
        broken_names(frozen("python_names"))
    )
