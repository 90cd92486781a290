// The `react` move. With a phone each, it is a race to tap. Round one, the table says who lost.

import { mainButton } from "../table/turn.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { capital } from "../ui/words.js";

const GESTURES = { thumb: "Thumb on the table!", nose: "Finger to your nose!" };

export function raceControls({ match, held, move }) {
  const { gesture, roll, waiting } = match.state.race;
  const ours = waiting.filter((seat) => held.includes(seat));

  // Naming the `roll` keeps a late tap out of the next race. Being late is no error.
  const react = (seat, last) => () =>
    move("react", { seat, roll, last }).catch((problem) => {
      if (problem.status !== 409) throw problem;
    });
  const cry = `${capital(gesture)}!`;
  const racer = (seat) =>
    held.length === 1
      ? mainButton(cry, react(seat, false), { class: "primary race", key: "race" })
      : mainButton(`${nameOf(match, seat)}: ${cry}`, react(seat, false), {
          class: "primary race shared",
          key: seat,
        });
  const everyoneIsHere = ours.length === waiting.length;
  // The prompt then asks who was last, and bare names fit a full table on one screen.
  const loser = (seat) => {
    const said = `${nameOf(match, seat)} was last`;
    const label = everyoneIsHere && ours.length > 4 ? nameOf(match, seat) : said;
    return button(label, react(seat, true), { key: seat, "aria-label": said, "data-next": true });
  };

  return {
    prompt: `${GESTURES[gesture] ?? cry}${everyoneIsHere ? " Who was last?" : ""}`,
    nodes: [
      !everyoneIsHere && ours.map(racer),
      held.length > 1 &&
        h(
          "div",
          { class: "choices losers", role: "group", "aria-label": "Who was last" },
          ours.map(loser),
        ),
    ],
  };
}
