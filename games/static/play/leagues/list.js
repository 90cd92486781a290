// The leagues that a player can see, and the way into one.

import { go } from "../router.js";
import { card, CODE, field, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { byName } from "../ui/names.js";
import { joinLeague, placeIn } from "./membership.js";

export function leaguesCard(leagues) {
  const oursFirst = leagues.toSorted((a, b) => !a.membership - !b.membership || byName(a, b));
  const item = (league) =>
    h(
      "li",
      { key: league.slug },
      h(
        "a",
        { href: `#/league/${league.slug}` },
        h("strong", { class: "what" }, h("bdi", {}, league.name)),
        h("span", { class: "tag" }, placeIn(league)),
      ),
    );
  async function join({ slug, code }) {
    const joinAs = (name) => joinLeague(encodeURIComponent(name), code);
    const [typed, lower] = [slug.trim(), slug.trim().toLowerCase()];
    // A short name may have capitals, and a keyboard may add one that it does not have.
    const joined = await joinAs(typed).catch((problem) => {
      const likely = leagues.find((each) => each.slug.toLowerCase() === lower)?.slug ?? lower;
      if (problem.status !== 404 || likely === typed) throw problem;
      return joinAs(likely);
    });
    go(`league/${joined.slug}?joined`);
  }
  return card(
    "Leagues",
    leagues.length > 0 && h("ul", { class: "list" }, oursFirst.map(item)),
    h(
      "details",
      {},
      h("summary", {}, "Join a league with a code"),
      form(
        { class: "stack" },
        join,
        field(
          "League’s short name",
          h("input", { name: "slug", required: true, autocapitalize: "none" }),
        ),
        field(
          "Join or claim code",
          h("input", { name: "code", required: true, autocomplete: "off", ...CODE }),
        ),
        h("button", {}, "Join the league"),
      ),
    ),
  );
}
