// The table of Three Man: each seat's forfeits and the hat, the felt, and the recap for replays.

import { isNews, lastThrow, newsOf, storyLines } from "../table/events.js";
import { seatItem } from "../table/layout.js";
import { comingThrow, rollControls } from "../table/moves.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { count, isolated, nameOf } from "../ui/words.js";
import {
  callButtons,
  crownControls,
  foulButtons,
  giveControls,
  handOutControls,
  unit,
} from "./moves.js";
import { raceControls } from "./race.js";

/** @param {ThreeManView} view */
function seats(view) {
  const { state, rules } = view.match;
  /** @param {Seat} seat */
  const tile = (seat) => {
    const [drinks, seconds] = [state.drinks[seat.seat], state.seconds[seat.seat]];
    return seatItem(
      view,
      seat,
      h(
        "span",
        { class: "forfeits" },
        // A new key plays the animation again.
        h("b", { key: drinks }, drinks),
        ` ${unit(drinks, rules.forfeit_name)} `,
        seconds > 0 && h("span", { class: "seconds" }, `${seconds} sec`),
      ),
      state.three_man === seat.seat && hat("wears the hat"),
    );
  };
  return h("ol", { class: "seats tiles" }, view.match.seats.map(tile));
}

/** @param {string} label */
const hat = (label) =>
  h(
    "svg",
    { class: "hat", viewBox: "0 0 48 40", role: "img", "aria-label": label },
    h("path", { d: "M11 4q13-5 26 0l-2 26H13zM2 29q22 6 44 0c2 12-46 12-44 0z" }),
    h("path", { class: "band", d: "M12.4 22q11.6 3 23.2 0l-.5 7q-11.1 3-22.2 0z" }),
  );

/**
 * The latest throw, and all that came of it.
 * @param {ThreeManView} view
 */
function felt(view) {
  const { match, events, draft } = view;
  const latest = lastThrow(events);
  const showsThrow = match.state.rolled.length > 0 && !draft.faces?.length;
  const news = newsOf(events);
  const since = latest ?? events.find((event) => event.type === "started");
  /** @param {MatchEvent} event */
  const isTold = (event) => (isNews(event) ? news.includes(event) : event.number > since.number);
  const { faces, key } = splitGift(events) ?? { faces: match.state.rolled, key: latest?.number };
  const told = withSocialsJoined(events.filter(isTold), match);
  // With nothing else to say, it says whose throw this is.
  if (!told.length && latest && !match.state.race) told.push(latest);
  const { three_man, round, phase } = match.state;
  const isOnTheTable = three_man === null && round > 0 && phase !== "crown";
  return [
    showsThrow ? thrown(faces, key) : comingThrow(view),
    isOnTheTable && hat("The hat is on the table"),
    h("ul", { class: "upshot" }, storyLines(told)),
  ];
}

/**
 * Dice given to two seats are thrown one by one, and then lie side by side.
 * @param {MatchEvent[]} events
 */
function splitGift(events) {
  const [gave, ...throws] = events
    .filter(({ type }) => ["gave", "rolled"].includes(type))
    .slice(-3);
  const isSplit = gave?.type === "gave" && throws.filter(({ dice }) => dice?.length === 1)[1];
  return isSplit ? { faces: throws.flatMap(({ dice }) => dice), key: throws[0].number } : null;
}

/**
 * The prompt shows how a race stands. A gesture with no race, or with a note, is said here.
 * @param {MatchEvent} event
 */
const isInThePrompt = ({ type, seats, note }) =>
  type === "reacted" || (type === "race_started" && seats.length > 0 && !note);

/** @type {Record<string, string>} */
const TOGETHER = { social: "Social!", others: "All but the roller!" };

/**
 * At a full table, a line for each seat in a social would bury the rest.
 * @param {MatchEvent[]} events @param {Match} match
 */
function withSocialsJoined(events, { rules }) {
  const joined = events.filter(({ cause, spared }) => TOGETHER[cause] && !spared);
  return events.flatMap((event) => {
    if (!joined.includes(event)) return isInThePrompt(event) ? [] : [event];
    const alike = joined.filter(({ cause }) => cause === event.cause);
    if (event !== alike[0]) return [];
    const most = Math.max(...alike.map(({ seat }) => alike.filter((e) => e.seat === seat).length));
    const word = rules.forfeit_name;
    const each = most === 1 ? `One ${isolated(word)}` : `${most} ${unit(most, word)}`;
    return [{ ...event, text: `${TOGETHER[event.cause]} ${each} each.` }];
  });
}

/**
 * The table after some events: who has the hat, and the forfeits that the events hand out.
 * @param {Match} match @param {MatchEvent[]} events
 */
function recap({ seats, rules }, events) {
  /** @type {Partial<ThreeMan["state"]>} */
  const state = {
    round: 0,
    three_man: null,
    rolled: [],
    drinks: seats.map(() => 0),
    seconds: seats.map(() => 0),
    direction: "clockwise",
  };
  /** @type {Recap} */
  const table = { state, seat: null };
  for (const event of events) {
    if (event.type === "round_started") state.round = event.round;
    else if (event.type === "crowned") state.three_man = event.seat;
    else if (event.type === "shed") {
      state.three_man = null;
      state.phase = rules.after_shed === "crown" ? "crown" : "roll";
    } else if (event.type === "reversed") state.direction = event.direction;
    else if (event.type === "rolled") {
      table.seat = event.seat;
      state.rolled = event.dice;
    } else if (event.type === "drank" && !event.spared) {
      state.drinks[event.seat] += 1;
      state.seconds[event.seat] += event.seconds;
    }
  }
  return table;
}

/** @param {Match} match */
function stage({ state, rules }) {
  if (state.round === 0) return "Who wears the hat?";
  const reversed = state.direction === "counterclockwise" ? " · reversed" : "";
  return `Lap ${state.round}${rules.laps ? ` of ${rules.laps}` : ""}${reversed}`;
}

/**
 * Whoever throws given dice, or throws for a backfire, is told why.
 * @param {ThreeManView} view @param {AwaitedMove} awaited
 */
function roll(view, awaited) {
  const { gift } = view.match.state;
  if (gift?.giver === awaited.seat) return rollControls(view, awaited, "again for the backfire");
  const dice = awaited.dice === 1 ? "die" : "dice";
  return rollControls(view, awaited, gift && `the ${dice} from ${nameOf(view.match, gift.giver)}`);
}

/** @type {Game<ThreeManView>} */
export const threeMan = {
  name: "Three Man",
  blurb: "Two dice, one hat and no winner. Play it with points, water or what you like.",
  hasBots: false,
  mostSeats: 16,
  length: () => ({ option: "laps", label: "Laps" }),
  lengthInWords: ({ laps }) => (laps ? count(laps, "lap") : "until it is ended"),
  stage,
  seats,
  felt,
  controls: {
    roll,
    give: giveControls,
    crown: crownControls,
    hand_out: handOutControls,
    react: raceControls,
  },
  extras: (view) => [callButtons(view), foulButtons(view)],
  recap,
};
