// A match that is over, step by step, with its dice checked and its review.

import { get, orNull, unlessMissing } from "../api/client.js";
import { isOver, narratedLog } from "../api/feed.js";
import { linkTo } from "../router.js";
import { steps, storyOf, withoutUndone } from "../table/events.js";
import { verdictCard, verdictOn } from "../table/fairness.js";
import { heading, table } from "../table/layout.js";
import { footerLinks } from "../table/moves.js";
import { viewAt } from "../table/view.js";
import { reviewCards } from "../threes/review.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

/** @param {Stage} stage */
export async function replayScreen({ id, show }) {
  const match = await unlessMissing(get(`/matches/${id}/export`));
  // The match's own screen offers the way into a private league.
  if (!match) return location.replace(linkTo(`match/${id}`));
  const events = withoutUndone(await narratedLog(match));
  const start = events.findIndex((event) => event.type === "round_started");
  if (!isOver(match) || start < 0) return location.replace(linkTo(`match/${id}`));

  const moments = steps(events.slice(start));
  const last = moments.length - 1;
  const [verdict, review] = await Promise.all([verdictOn(match), reviewOf(match)]);
  let at = 0;

  /** @param {number} index */
  function turnTo(index) {
    at = Math.min(Math.max(index, 0), last);
    announce(storyOf(moments[at]));
    draw();
  }

  /** @param {number} number */
  function showEvent(number) {
    turnTo(moments.findIndex((moment) => moment.at(-1).number >= number));
    document.querySelector("input.scrubber").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function draw() {
    const [first] = moments[at];
    const view = viewAt(match, events, moments[at].at(-1).number);
    // The prompt tells this one, so the felt need not.
    /** @param {MatchEvent} event */
    const quiet = (event) => (event.number === first.number ? { ...event, text: null } : event);
    if (view.past) view.events = view.events.map(quiet);
    const nodes = [
      h("input", {
        class: "scrubber",
        type: "range",
        min: 0,
        max: last,
        value: at,
        "aria-label": "Step",
        "aria-valuetext": `${at + 1} of ${last + 1}`,
        oninput: ({ target }) => turnTo(target.valueAsNumber),
      }),
      button("Back", at > 0 && (() => turnTo(at - 1))),
      button("Next", at < last && (() => turnTo(at + 1)), { class: "primary main" }),
    ];
    const keys = { ArrowLeft: () => turnTo(at - 1), ArrowRight: () => turnTo(at + 1) };
    show(
      "Replay",
      heading(view),
      table(
        view,
        { prompt: first.text, nodes, keys },
        verdictCard(verdict, match),
        review && reviewCards(match, review, showEvent),
        footerLinks(match),
      ),
    );
  }

  draw();
}

/**
 * Only Threes has a review, and the replay is still worth showing if it cannot be had.
 * @param {Match} match
 */
const reviewOf = (match) =>
  match.game === "threes" ? orNull(get(`/matches/${match.id}/review`)) : null;
