"""What holds at every step of a match of each game, whatever its options."""


def threes(rules, state, view, log):
    assert set(view.order) <= set(state.seats_in) or view.phase == "over"
    assert len(view.kept) < 5
    assert len(view.rolled) == (5 - len(view.kept) if view.phase == "keep" else 0)
    ended = [event for event in log if event.type == "round_ended"]
    for seat, score in enumerate(view.scores):
        if rules.scoring == "tally":
            assert score == sum(seat in each.winners for each in ended) <= rules.target
        if rules.scoring == "lives":
            assert score == rules.target - sum(seat in each.losers for each in ended) >= 0
        assert (state.status_of(seat) == "out") == (rules.scoring == "lives" and score == 0)
    assert rules.scoring != "total" or view.round <= rules.target


def three_man(rules, state, view, log):
    drinks, seconds = [0] * state.seat_count, [0] * state.seat_count
    hat, missed_the_race = None, set()
    for event in log:
        if event.type == "drank":
            assert event.spared == (drinks[event.seat] == rules.drink_cap)
            drinks[event.seat] += not event.spared
            seconds[event.seat] += 0 if event.spared else event.seconds
        elif event.type in ("crowned", "shed"):
            hat = event.seat if event.type == "crowned" else None
        elif event.type == "race_started":
            missed_the_race = set()
        elif event.type == "arrived":
            missed_the_race.add(event.seat)
    assert (list(view.drinks), list(view.seconds), view.three_man) == (drinks, seconds, hat)
    assert rules.laps is None or view.round <= rules.laps
    if view.phase == "over":
        return
    # The hat is never lost: it is worn, being handed on, not yet won, or on the table.
    may_lie = rules.opening == "none" or rules.after_shed == "table"
    if view.phase in ("opening", "crown"):
        assert hat is None
    else:
        assert hat in state.seats_in or (hat is None and may_lie)
    assert hat is not None or not view.may_call
    assert rules.give_in == "seconds" or not any(seconds)
    assert not (state.newcomers and view.phase == "roll" and view.gift is None)
    assert view.roller in state.seats_in
    assert (view.race is not None) == (view.phase == "react")
    if view.race:
        assert len(view.race.waiting) > 1
        assert sorted(view.race.waiting + view.race.reacted) == sorted(
            {*state.seats_in} - missed_the_race
        )
    if view.gift:
        assert view.gift.giver == view.roller
        assert set(view.gift.to) <= set(state.seats_in) - {view.roller}


INVARIANTS = {"threes": threes, "three_man": three_man}
