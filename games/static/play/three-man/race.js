// The `react` move. With a phone each, players race to tap. Round one phone, they say who lost.
//
// The buttons of a race lie where the felt was, and the felt lies where Roll was (css/table.css).
// So a quick tap meets no shield of Roll's, and a late one cannot throw the next roll.

import { mainButton } from "../table/moves.js";
import { button } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { capital, isolated, nameOf } from "../ui/words.js";

/** @type {Record<string, string>} */
const GESTURES = { thumb: "Thumb on the table!", nose: "Finger to your nose!" };

/** With more racers than this on one phone, each button has just a name. */
const FEW = 4;

/** @param {ThreeManView} view */
export function raceControls({ match, held, events, move }) {
  const { gesture, roll, waiting } = match.state.race;
  const { seats, note } = events.findLast((event) => event.type === "race_started");
  const racers = seats.filter((seat) => held.includes(seat));
  const cry = note ? isolated(note) : `${capital(gesture)}!`;
  const task = note ? `Race: “${cry}”!` : (GESTURES[gesture] ?? cry);

  // Naming the `roll` keeps a late tap out of the next race. Being late is no error.
  /** @param {number} seat @param {boolean} last */
  const react = (seat, last) => () =>
    move("react", { seat, roll, last }).catch((problem) => {
      if (problem.status !== 409) throw problem;
    });

  // This goes by who began the race, so that no button changes when another phone reacts.
  if (racers.length === seats.length) {
    /** @param {number} seat */
    const loser = (seat) => {
      const said = `${nameOf(match, seat)} was last`;
      const label = waiting.length > FEW ? nameOf(match, seat) : said;
      return button(label, react(seat, true), { key: seat, "aria-label": said, "data-next": true });
    };
    const group = { class: "choices losers", role: "group", "aria-label": "Who was last" };
    return { prompt: `${task} Who was last?`, nodes: h("div", group, waiting.map(loser)) };
  }

  const shared = held.length > 1;
  const bareNames = shared && (racers.length > FEW || Boolean(note));
  // A racer who is safe keeps their place, so that no rival's button moves.
  /** @param {number} seat */
  const racer = (seat) => {
    const said = shared ? `${nameOf(match, seat)}: ${cry}` : cry;
    return mainButton(
      bareNames ? nameOf(match, seat) : said,
      waiting.includes(seat) && react(seat, false),
      { class: classes("race", { wordy: shared || note }), key: seat, "aria-label": said },
    );
  };
  return {
    prompt: bareNames ? `${task} Tap your name.` : task,
    nodes: h("div", { class: "racers" }, racers.map(racer)),
  };
}
