"""What the draws care for, in the order in which they care."""

from collections import Counter
from itertools import combinations

import pytest

from benchmarks.draws import TARGETS, whole_mixer
from benchmarks.draws_by_round import repeats, round_by_round
from games.tournaments.pairings import draw
from games.tournaments.pairings.brief import Brief, Seating
from games.tournaments.pairings.designs import design_for


def tables_of(rounds):
    return [each.tables for each in rounds]


def company(seating):
    return sorted(map(sorted, seating.tables))


@pytest.mark.parametrize(("sizes", "most"), TARGETS.items(), ids=str)
def test_a_mixer_meets_its_target_for_repeats(sizes, most):
    assert repeats(tables_of(whole_mixer(*sizes, seed=0))) <= most


def test_a_mixer_repeats_less_than_drawing_round_by_round():
    planned = repeats(tables_of(whole_mixer(30, 5, 7, seed=0)))
    assert planned < repeats(round_by_round(30, 5, 7, seed=0))


@pytest.mark.parametrize("people", [2, 3, 8, 11, 30])
def test_tables_of_two_make_a_round_robin_with_byes_and_openings_shared(people):
    rounds = whole_mixer(people, 2, people - 1 + people % 2, seed=people)
    pairs = [tuple(sorted(table)) for each in rounds for table in each.tables]
    assert sorted(pairs) == list(combinations(range(people), 2))
    assert sorted(bye for each in rounds for bye in each.byes) == [*range(people % 2 * people)]
    opened = Counter(table[0] for each in rounds for table in each.tables)
    assert {opened[each] for each in range(people)} <= {(people - 1) // 2, people // 2}


@pytest.mark.parametrize(
    ("tables", "width", "rounds"), [(4, 4, 5), (9, 3, 13), (16, 4, 21), (20, 4, 20), (14, 3, 7)]
)
def test_a_design_seats_everyone_in_each_round_with_no_repeat(tables, width, rounds):
    design = design_for(tables, width)
    assert len(design) >= rounds
    assert all(sorted(each.flat) == [*range(tables * width)] for each in design)
    assert repeats(design.tolist()) == 0


def test_a_seed_gives_one_draw_and_another_gives_another():
    brief = Brief("mixer", tuple(range(14)), 4, rounds_left=3)
    assert draw(brief, 7) == draw(brief, 7) != draw(brief, 8)


def test_38_sit_as_six_fives_and_two_fours():
    seating = draw(Brief("mixer", tuple(range(38)), 5), 0).seating
    assert [len(table) for table in seating.tables] == [5] * 6 + [4] * 2


def test_short_tables_and_the_opening_seat_are_shared_evenly():
    rounds = whole_mixer(30, 4, 4, seed=0)
    short = Counter(p for each in rounds for table in each.tables if len(table) < 4 for p in table)
    opened = Counter(table[0] for each in rounds for table in each.tables)
    assert (repeats(tables_of(rounds)), max(short.values())) == (0, 1)
    assert {opened[each] for each in range(30)} == {1, 2}


def test_the_plan_is_made_again_when_attendance_changes():
    first = draw(Brief("mixer", tuple(range(24)), 4, rounds_left=4), 0)
    here = tuple(range(2, 27))
    second = draw(Brief("mixer", here, 4, (first.seating,), rounds_left=3, plan=first.plan), 1)
    assert [each.people for each in second.plan] == [set(here)] * 3
    assert repeats(tables_of([first.seating, *second.plan])) == 0


def test_those_who_have_met_most_this_season_are_kept_apart():
    season = {
        pair: 3 for start in range(0, 16, 4) for pair in combinations(range(start, start + 4), 2)
    }
    plan = draw(Brief("mixer", tuple(range(16)), 4, season=season, rounds_left=2), 0).plan
    met = {pair for each in plan for table in company(each) for pair in combinations(table, 2)}
    assert not met & season.keys()


def swiss(points, size, *past):
    standing = {
        each: (own, sum(other > own for other in points)) for each, own in enumerate(points)
    }
    return draw(Brief("swiss", tuple(standing), size, past, standing=standing), 0).seating


def test_a_swiss_avoids_a_repeat_before_it_seats_the_close_together():
    points = [9, 8, 7, 2, 1, 0]
    assert company(swiss(points, 2)) == [[0, 1], [2, 3], [4, 5]]
    assert company(swiss(points, 2, Seating(((0, 1), (2, 4), (3, 5))))) == [[0, 2], [1, 3], [4, 5]]


def test_a_swiss_would_rather_have_two_second_meetings_than_a_third():
    past = [Seating(((0, 1),))] * 2 + [Seating(((0, 2), (1, 3)))] + [Seating(((0, 3), (1, 2)))] * 2
    assert company(swiss([9, 9, 0, 0], 2, *past)) == [[0, 2], [1, 3]]


def test_a_swiss_gives_its_bye_to_the_lowest_who_has_had_none():
    assert swiss([9, 7, 5, 3, 1], 2, Seating(((0, 3), (1, 2)), (4,))).byes == (3,)


def knockout(left, size, seeds, *past):
    return draw(Brief("knockout", tuple(left), size, past, seeding=tuple(range(seeds))), 0).seating


def test_a_bracket_is_kept_after_an_upset():
    assert [sorted(t) for t in knockout(range(8), 2, 8).tables] == [[0, 7], [3, 4], [1, 6], [2, 5]]
    assert company(knockout([1, 2, 3, 7], 2, 8)) == [[1, 2], [3, 7]]


def test_seeds_are_spread_and_the_top_ones_get_the_short_tables():
    assert company(knockout(range(10), 4, 10)) == [[0, 5, 6], [1, 4, 7], [2, 3, 8, 9]]
    assert company(knockout(range(4), 3, 8, Seating(((0, 3), (1, 2))))) == [[0, 2], [1, 3]]
