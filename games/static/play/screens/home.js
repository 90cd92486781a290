// A player's own page: tonight's table, matches in progress, ways into others, and leagues.

import { Recovery } from "../account/recovery.js";
import { get, getAll, getNext, post } from "../api/client.js";
import { isOver } from "../api/feed.js";
import { session } from "../api/session.js";
import { listenAsPlayer } from "../api/stream.js";
import { onWaking } from "../api/waking.js";
import { isMember } from "../leagues/membership.js";
import { leaguesCard } from "../leagues/list.js";
import { Nights } from "../night/following.js";
import { nightCard } from "../night/own-table.js";
import { go, reopen } from "../router.js";
import { GAMES } from "../table/games.js";
import { meetGuests } from "../table/held.js";
import { askFor, button, card, CODE } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce, attempt } from "../ui/notices.js";
import { matchList, needsUs } from "./match-list.js";

export async function homeScreen({ show, signal }) {
  const matches = new Map();
  const [recovery, nights] = [new Recovery(draw), new Nights(draw)];
  let page, open, leagues;

  async function learn(...news) {
    await meetGuests(...news.filter((match) => !isOver(match)));
    const fresh = news.filter((match) => !(matches.get(match.id)?.version > match.version));
    for (const match of fresh) matches.set(match.id, match);
  }

  async function load() {
    let playing, waiting;
    [playing, waiting, page, open, leagues] = await Promise.all([
      getAll("/matches?status=playing"),
      getAll("/matches?status=waiting"),
      get("/matches?limit=8"),
      get("/matches/open?limit=10"),
      getAll("/leagues"),
      session.sync(),
      recovery.load(),
    ]);
    matches.clear();
    await Promise.all([
      learn(...waiting, ...playing, ...page.results),
      nights.load(leagues.filter(isMember)),
    ]);
    draw();
  }

  async function showMore() {
    page = await getNext(page);
    await learn(...page.results);
    draw();
  }

  function draw() {
    if (!session.player) return signal.aborted || reopen();
    const all = [...matches.values()].sort((a, b) => b.created_at.localeCompare(a.created_at));
    const ours = all.filter((match) => !isOver(match)).sort((a, b) => needsUs(b) - needsUs(a));
    const past = all.filter(isOver);
    const others = open.results.filter((match) => !matches.has(match.id));
    const due = ours.filter(needsUs).length;
    show(
      due ? `(${due}) Your matches` : "Your matches",
      h(
        "div",
        { class: "column" },
        h("h1", {}, "Hello, ", h("bdi", {}, session.player.name)),
        nights.all.map((night) => nightCard(night)),
        h("a", { class: "button primary main", href: "#/new" }, "New match"),
        ours.length > 0 && card("Your matches", matchList(ours)),
        card(
          "Join a match",
          askFor("Match code", CODE, "Join", joinByCode),
          others.length > 0 && matchList(others),
        ),
        leaguesCard(leagues),
        (past.length > 0 || leagues.some(isMember)) && recovery.offer(),
        (past.length > 0 || page.next) &&
          card("Past matches", matchList(past), page.next && button("Show more", showMore)),
      ),
    );
  }

  const hear = (news) => (match) =>
    attempt(async () => {
      if (matches.get(match.id)?.version >= match.version) return;
      await learn(match);
      announce(`${news} ${GAMES[match.game]?.name}.`);
      draw();
    });

  await load();
  nights.follow(signal);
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

async function joinByCode(code) {
  const { id } = await post("/matches/join", { code }).catch((problem) => {
    if (problem.message.startsWith("Nobody sits twice")) {
      problem.message = "You have a seat in that match already. It is under “Your matches”.";
    }
    throw problem;
  });
  await go(`match/${id}?code=${encodeURIComponent(code)}`);
}
