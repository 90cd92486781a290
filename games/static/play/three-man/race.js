// The `react` move. With a phone each, players race to tap. Round one phone, they say who lost.

import { mainButton } from "../table/moves.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, nameOf } from "../ui/words.js";

/** @type {Record<string, string>} */
const GESTURES = { thumb: "Thumb on the table!", nose: "Finger to your nose!" };

/** With more racers than this on one phone, each button has just a name. */
const FEW = 4;

/** @param {ThreeManView} view */
export function raceControls({ match, held, events, move }) {
  const { gesture, roll, waiting } = match.state.race;
  const { seats } = events.findLast((event) => event.type === "race_started");
  const racers = seats.filter((seat) => held.includes(seat));
  const ours = waiting.filter((seat) => held.includes(seat));

  // Naming the `roll` keeps a late tap out of the next race. Being late is no error.
  /** @param {number} seat @param {boolean} last */
  const react = (seat, last) => () =>
    move("react", { seat, roll, last }).catch((problem) => {
      if (problem.status !== 409) throw problem;
    });
  const cry = `${capital(gesture)}!`;
  // One who is safe keeps their place, so that no rival's button moves.
  /** @param {number} seat */
  const racer = (seat) => {
    if (held.length === 1) return mainButton(cry, react(seat, false), { class: "race", key: seat });
    const said = `${nameOf(match, seat)}: ${cry}`;
    const label = racers.length > FEW ? nameOf(match, seat) : said;
    const attributes = { class: "race shared", key: seat, "aria-label": said };
    return mainButton(label, waiting.includes(seat) && react(seat, false), attributes);
  };
  const everyoneIsHere = ours.length === waiting.length;
  // The prompt then asks who was last, and bare names fit a full table on one screen.
  /** @param {number} seat */
  const loser = (seat) => {
    const said = `${nameOf(match, seat)} was last`;
    const label = everyoneIsHere && ours.length > FEW ? nameOf(match, seat) : said;
    return button(label, react(seat, true), { key: seat, "aria-label": said, "data-next": true });
  };

  const how = everyoneIsHere ? "Who was last?" : racers.length > FEW && "Tap your name.";
  return {
    prompt: [GESTURES[gesture] ?? cry, how].filter(Boolean).join(" "),
    nodes: [
      !everyoneIsHere && racers.map(racer),
      held.length > 1 &&
        h(
          "div",
          { class: "choices losers", role: "group", "aria-label": "Who was last" },
          ours.map(loser),
        ),
    ],
  };
}
