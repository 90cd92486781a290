// The table of Three Man: each seat's forfeits and the hat, the felt, the moves that name a seat
// (`give`, `crown` and `call`), and the recap for replays.

import { isNews, lastThrow, newsOf, storyLines } from "../table/events.js";
import { seatItem } from "../table/layout.js";
import { comingThrow, mainButton, rollControls, turnOf } from "../table/moves.js";
import { button } from "../ui/controls.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { count, nameOf, namesOf } from "../ui/words.js";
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
      state.three_man === seat.seat && hat(),
    );
  };
  return h("ol", { class: "seats tiles" }, view.match.seats.map(tile));
}

/**
 * A house variant's word may be in any language, so only the built-in ones get a plural.
 * @param {number} number @param {string} word
 */
function unit(number, word) {
  if (!["drink", "point"].includes(word)) return `× ${word}`;
  return number === 1 ? word : `${word}s`;
}

const hat = () =>
  h(
    "svg",
    { class: "hat", viewBox: "0 0 48 40", role: "img", "aria-label": "wears the hat" },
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
  return [
    showsThrow ? thrown(faces, key) : comingThrow(view),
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
 * The prompt shows how a race stands. A gesture with no race is said here.
 * @param {MatchEvent} event
 */
const isInThePrompt = ({ type, seats }) =>
  type === "reacted" || (type === "race_started" && seats.length > 0);

/**
 * At a full table, a line for each seat in a social would bury the rest.
 * @param {MatchEvent[]} events @param {Match} match
 */
function withSocialsJoined(events, { rules }) {
  const socials = events.filter((event) => event.cause === "social" && !event.spared);
  const text = `Social! One ${rules.forfeit_name} each.`;
  return events
    .filter((event) => !isInThePrompt(event) && socials.indexOf(event) < 1)
    .map((event) => (event === socials[0] ? { ...event, text } : event));
}

/** More buttons than this would push the seats out of sight, so they are folded away. */
const MOST_CALLERS_SHOWN = 4;

/** @param {ThreeManView} view @param {AwaitedMove} awaited */
const giveControls = (view, { seat, targets }) => {
  const to = chosen(view, targets);
  const label = ["Pick one or two", "Give both dice to", "Give one each to"][to.length];
  return {
    prompt: `${turnOf(view, seat)}: give the dice away`,
    nodes: [
      chooser(view, "Who gets the dice", targets, 2),
      mainButton(
        `${label} ${namesOf(view.match, to)}`,
        to.length > 0 && (() => view.move("give", { seat, to })),
        { "data-means": "give" },
      ),
    ],
  };
};

/** @param {ThreeManView} view @param {AwaitedMove} awaited */
const crownControls = (view, { seat, targets }) => {
  const [to] = chosen(view, targets);
  return {
    prompt: `${turnOf(view, seat)}: hand on the hat`,
    nodes: [
      chooser(view, "Who gets the hat", targets, 1),
      to === undefined
        ? mainButton("Pick the new Three Man", null)
        : mainButton(`Crown ${nameOf(view.match, to)}`, () => view.move("crown", { seat, to }), {
            "data-means": "crown",
          }),
    ],
  };
};

/**
 * The seats picked so far, in order. With only one to pick from, it is picked already.
 * @param {ThreeManView} view @param {number[]} targets
 */
const chosen = ({ draft }, targets) => (targets.length === 1 ? targets : (draft.to ?? []));

/**
 * @param {ThreeManView} view @param {string} label @param {number[]} targets @param {number} most
 */
function chooser(view, label, targets, most) {
  const to = chosen(view, targets);
  /** @param {number} seat */
  const toggle = (seat) => {
    view.draft.to = to.includes(seat)
      ? to.filter((each) => each !== seat)
      : [...to, seat].slice(-most);
    view.redraw();
  };
  /** @param {number} seat */
  const choice = (seat) =>
    button(nameOf(view.match, seat), () => toggle(seat), {
      key: seat,
      "aria-pressed": to.includes(seat),
    });
  return (
    targets.length > 1 &&
    h("div", { class: "choices", role: "group", "aria-label": label }, targets.map(choice))
  );
}

/** @param {ThreeManView} view */
function callButtons({ match, held, events, move }) {
  const calls = events.filter((event) => event.type === "called").length;
  const callers = match.state.may_call.filter((seat) => held.includes(seat));
  /** @param {number} seat */
  const call = (seat) =>
    button(
      held.length === 1 ? "Call on the Three Man" : `${nameOf(match, seat)} calls`,
      () => move("call", { seat }),
      { key: seat, "data-means": `call ${seat} ${calls}` },
    );
  const buttons = callers.length > 0 && h("div", { class: "row calls" }, callers.map(call));
  return held.length > MOST_CALLERS_SHOWN && buttons
    ? h("details", { key: "calls" }, h("summary", {}, "Someone calls on the Three Man"), buttons)
    : buttons;
}

/**
 * The table after some events: who has the hat, and the forfeits that the events hand out.
 * @param {Match} match @param {MatchEvent[]} events
 */
function recap({ seats }, events) {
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
    else if (event.type === "shed") state.three_man = null;
    else if (event.type === "reversed") state.direction = event.direction;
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
 * Whoever is given dice throws out of turn, and is told why.
 * @param {ThreeManView} view @param {AwaitedMove} awaited
 */
function roll(view, awaited) {
  const { gift } = view.match.state;
  const dice = awaited.dice === 1 ? "die" : "dice";
  return rollControls(view, awaited, gift && `the ${dice} from ${nameOf(view.match, gift.giver)}`);
}

/** @type {Game<ThreeManView>} */
export const threeMan = {
  name: "Three Man",
  blurb: "Two dice, one hat and no winner. Play it with points, water or what you like.",
  hasBots: false,
  takesLateArrivals: true,
  mostSeats: 16,
  removesTheAwaited: true,
  length: () => ({ option: "laps", label: "Laps" }),
  lengthInWords: ({ laps }) => (laps ? count(laps, "lap") : "until it is ended"),
  stage,
  seats,
  felt,
  controls: { roll, give: giveControls, crown: crownControls, react: raceControls },
  extras: callButtons,
  recap,
};
