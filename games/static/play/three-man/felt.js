// The latest throw, and all that came of it.

import { lastThrow } from "../table/log.js";
import { comingThrow } from "../table/rolling.js";
import { isNews, newsOf, storyLines } from "../table/story.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";

export function felt(view) {
  const { match, events, draft } = view;
  const latest = lastThrow(events);
  const showsThrow = match.state.rolled.length > 0 && !draft.faces?.length;
  const news = newsOf(events);
  const since = latest ?? events.find((event) => event.type === "started");
  const isTold = (event) => (isNews(event) ? news.includes(event) : event.number > since.number);
  const [faces, key] = splitGift(events) ?? [match.state.rolled, latest?.number];
  const told = inBrief(events.filter(isTold), match);
  // With nothing else to say, it says whose throw this is.
  if (!told.length && latest && !match.state.race) told.push(latest);
  return [
    showsThrow ? thrown(faces, key) : comingThrow(view),
    h("ul", { class: "upshot" }, storyLines(told)),
  ];
}

/** Dice given to two seats are thrown one by one, and then lie side by side. */
function splitGift(events) {
  const [gave, ...throws] = events.filter(({ type }) => ["gave", "rolled"].includes(type)).slice(-3);
  const isSplit = gave?.type === "gave" && throws.filter(({ dice }) => dice?.length === 1)[1];
  return isSplit ? [throws.flatMap(({ dice }) => dice), throws[0].number] : null;
}

/** The prompt shows how a race stands. A gesture with no race is said here. */
const isInThePrompt = ({ type, seats }) =>
  type === "reacted" || (type === "race_started" && seats.length > 0);

/** At a full table, a line for each seat in a social would bury the rest. */
function inBrief(events, { rules }) {
  const socials = events.filter((event) => event.cause === "social" && !event.spared);
  const text = `Social! One ${rules.forfeit_name} each.`;
  return events.flatMap((event) => {
    if (event === socials[0]) return { ...event, text };
    return socials.includes(event) || isInThePrompt(event) ? [] : event;
  });
}
