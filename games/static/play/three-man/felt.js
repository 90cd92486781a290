// The latest throw, and all that came of it.

import { lastThrow } from "../table/log.js";
import { comingThrow } from "../table/rolling.js";
import { newsOf, storyLines } from "../table/story.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";

export function felt(view) {
  const { match, events, draft } = view;
  const latest = lastThrow(events);
  const showsThrow = match.state.rolled.length > 0 && !draft.faces?.length;
  const news = newsOf(events);
  const since = latest ?? events.find((event) => event.type === "started");
  const told = events.filter((event) => event.number > since.number || news.includes(event));
  return [
    showsThrow ? thrown(match.state.rolled, latest?.number) : comingThrow(view),
    h("ul", { class: "upshot" }, storyLines(inBrief(told, match))),
  ];
}

/** The prompt shows how a race stands, and whose turn it is. A gesture with no race is said here. */
const isInThePrompt = ({ type, seats }) =>
  ["reacted", "turn_ended"].includes(type) || (type === "race_started" && seats.length > 0);

/** At a full table, a line for each seat in a social would bury the rest. */
function inBrief(events, { rules }) {
  const socials = events.filter((event) => event.cause === "social" && !event.spared);
  const text = `Social! One ${rules.forfeit_name} each.`;
  return events.flatMap((event) => {
    if (event === socials[0]) return { ...event, text };
    return socials.includes(event) || isInThePrompt(event) ? [] : event;
  });
}
