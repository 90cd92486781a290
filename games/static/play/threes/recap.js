// The table after some events. Every figure is copied from an event; none is worked out.

export function recap({ seats, rules }, events) {
  const bySeat = (value) => seats.map(() => value);
  const state = {
    round: 1,
    roll_off: 0,
    order: seats.map(({ seat }) => seat),
    rolled: [],
    kept: [],
    totals: bySeat(null),
    scores: bySeat(rules.scoring === "lives" ? rules.target : 0),
    last_round: null,
  };
  // Besides `state`: whose dice these are, which were just kept, and what each seat has this round.
  // During a roll-off, `tie` has the totals that led to it.
  const table = { state, tie: null, seat: null, picked: [], hands: bySeat([]) };

  function clear(order) {
    Object.assign(state, { order, rolled: [], kept: [], totals: bySeat(null) });
    Object.assign(table, { seat: null, picked: [], hands: bySeat([]) });
  }

  const follow = {
    round_started({ round }) {
      clear(seats.map(({ seat }) => seat));
      Object.assign(state, { round, roll_off: 0 });
      table.tie = null;
    },
    roll_off(event) {
      table.tie = { totals: state.totals, event };
      clear(event.seats);
      state.roll_off += 1;
    },
    rolled({ seat, dice }) {
      if (state.round === 0) table.hands[seat] = dice;
      Object.assign(state, { rolled: dice, kept: state.round === 0 ? [] : table.hands[seat] });
      Object.assign(table, { seat, picked: [] });
    },
    kept({ seat, positions, faces }) {
      state.kept = table.hands[seat] = [...table.hands[seat], ...faces];
      table.picked = positions;
    },
    turn_ended({ seat, counts_as }) {
      state.totals[seat] = counts_as;
    },
    round_ended({ scores }) {
      state.scores = scores;
      table.tie = null;
    },
  };
  for (const event of events) follow[event.type]?.(event);
  return table;
}
