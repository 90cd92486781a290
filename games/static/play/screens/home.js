// A player's own page: what waits for them, matches in progress, ways into others, and leagues.

import { Recovery } from "../account/recovery.js";
import { get, getAll, getNext, post } from "../api/client.js";
import { isOver } from "../api/feed.js";
import { session } from "../api/session.js";
import { listenAsPlayer, onWaking } from "../api/stream.js";
import { isMember, joinLeague, membershipLabel } from "../leagues/membership.js";
import { confirmOrReject } from "../leagues/reports.js";
import { NightFeed } from "../night/feed.js";
import { hasFixtures } from "../night/fixtures.js";
import { nightCard } from "../night/tables.js";
import { go, reopen } from "../router.js";
import { GAMES } from "../table/view.js";
import { button, CODE, card, field, form, textForm } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce, attempt } from "../ui/notices.js";
import { byName, dateOf } from "../ui/words.js";
import { matchList } from "./match-list.js";

/** @param {Stage} stage */
export async function homeScreen({ show, signal }) {
  /** @type {Map<string, Match>} */
  const matches = new Map();
  const [recovery, nights] = [new Recovery(draw), new NightFeed(draw)];
  /** @type {Page<Match>} */
  let page;
  /** @type {Page<Match>} */
  let open;
  /** @type {LeagueSummary[]} */
  let leagues;

  /** @type {Schema<"InboxItem">[]} */
  let inbox;
  let readings = 0;
  /** What became of the report that was last confirmed here. */
  let decided = "";

  /** An earlier reading may be answered last. */
  async function readInbox() {
    const reading = ++readings;
    const items = await getAll("/players/me/inbox");
    // A table is on its night's card, with the button that starts it.
    if (reading === readings || !inbox) inbox = items.filter(({ kind }) => kind !== "table");
  }

  /** @param {...Match} news */
  function learn(...news) {
    const fresh = news.filter((match) => !(matches.get(match.id)?.version > match.version));
    for (const match of fresh) matches.set(match.id, match);
  }

  async function load() {
    const [unfinished, ...rest] = await Promise.all([
      getAll("/matches?status=waiting&status=playing"),
      get("/matches?limit=8"),
      get("/matches/open?limit=10"),
      getAll("/leagues"),
      readInbox(),
      session.sync(),
      recovery.load(),
    ]);
    [page, open, leagues] = rest;
    matches.clear();
    learn(...unfinished, ...page.results);
    await nights.load(leagues.filter(isMember));
    draw();
  }

  async function showMore() {
    page = await getNext(page);
    learn(...page.results);
    draw();
  }

  /** @param {MemberReport} report */
  async function afterDeciding(report) {
    const match = report?.match && (await get(`/matches/${report.match}`));
    if (match) learn(match);
    decided = match ? `Confirmed. ${match.unranked_reason || "It is in the standings."}` : "";
    await readInbox();
    await nights.reload();
  }

  /** @param {Schema<"InboxItem">} item */
  const row = (item) => (item.report ? reportRow(item, afterDeciding) : inboxRow(item));

  function draw() {
    if (!session.player) return signal.aborted || reopen();
    const all = [...matches.values()].sort((a, b) => b.created_at.localeCompare(a.created_at));
    const waiting = new Set(inbox.map(({ match }) => match));
    const ours = all.filter((match) => !isOver(match) && !waiting.has(match.id));
    const past = all.filter(isOver);
    const others = open.results.filter((match) => !matches.has(match.id));
    show(
      inbox.length ? `(${inbox.length}) Your matches` : "Your matches",
      h(
        "div",
        { class: "column" },
        h("h1", {}, "Hello, ", h("bdi", {}, session.player.name)),
        nights.all.map((night) => !hasFixtures(night) && nightCard(night)),
        decided && h("p", { class: "news", role: "status" }, decided),
        inbox.length > 0 && card("Waiting for you", h("ul", { class: "list" }, inbox.map(row))),
        nights.all.map((night) => hasFixtures(night) && nightCard(night)),
        h("a", { class: "button primary main", href: "#/new" }, "New match"),
        ours.length > 0 && card("Your matches", matchList(ours)),
        card(
          "Join a match",
          textForm("Match code", CODE, "Join", joinByCode),
          others.length > 0 && matchList(others),
        ),
        leaguesCard(leagues),
        (past.length > 0 || leagues.some(isMember)) && recovery.offer(),
        (past.length > 0 || page.next) &&
          card("Past matches", matchList(past), page.next && button("Show more", showMore)),
      ),
    );
  }

  /** @type {(news: string) => (match: Match) => void} */
  const hear = (news) => (match) =>
    attempt(async () => {
      if (matches.get(match.id)?.version >= match.version) return;
      learn(match);
      await readInbox();
      announce(`${news} ${GAMES[match.game]?.name}.`);
      draw();
    });

  await load();
  nights.follow(signal, readInbox);
  onWaking(() => load().catch(() => {}), signal);
  listenAsPlayer(
    {
      invitation: hear("You are invited to"),
      turn: hear("It is your turn in"),
      ended: hear("A match is over in"),
    },
    signal,
  );
}

/** @type {Record<string, string>} */
const TAGS = { turn: "Your turn", invitation: "Invited" };

/** @param {Schema<"InboxItem">} item */
const inboxRow = ({ id, kind, text, match, league, deadline }) =>
  h(
    "li",
    { key: id },
    h(
      "a",
      { href: match ? `#/match/${match}` : `#/league/${league}` },
      h(
        "span",
        { class: "what" },
        h("strong", {}, text),
        deadline && h("small", {}, `By ${dateOf(deadline)}`),
      ),
      TAGS[kind] && h("span", { class: "tag bright" }, TAGS[kind]),
    ),
  );

/** @param {Schema<"InboxItem">} item @param {(report: MemberReport) => unknown} after */
const reportRow = ({ id, text, report }, after) =>
  h(
    "li",
    { key: id },
    h("div", { class: "line" }, h("strong", { class: "what" }, text)),
    confirmOrReject(report, after),
  );

/** @param {string} code */
async function joinByCode(code) {
  const { id } = await post("/matches/join", { code }).catch((problem) => {
    if (problem.code === "already_seated") {
      problem.message = "You have a seat in that match already. It is listed above.";
    }
    throw problem;
  });
  await go(`match/${id}?code=${encodeURIComponent(code)}`);
}

/**
 * The leagues that a player can see, and the way into one.
 * @param {LeagueSummary[]} leagues
 */
function leaguesCard(leagues) {
  const oursFirst = leagues.toSorted(
    (a, b) => Number(!a.membership) - Number(!b.membership) || byName(a, b),
  );
  /** @param {LeagueSummary} league */
  const item = (league) =>
    h(
      "li",
      { key: league.slug },
      h(
        "a",
        { href: `#/league/${league.slug}` },
        h("strong", { class: "what" }, h("bdi", {}, league.name)),
        h("span", { class: "tag" }, membershipLabel(league)),
      ),
    );
  /** @param {Record<string, string>} fields */
  async function join({ slug, code }) {
    /** @param {string} name */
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
