// A member reports a result of their own: at their table, or with whomever they played.

import { get, getAll, post, serverNow } from "../api/client.js";
import { session } from "../api/session.js";
import { NightFeed } from "../night/feed.js";
import { isClosed, tablesToPlay } from "../night/fixtures.js";
import { linkTo } from "../router.js";
import { aside, button, checkbox, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { FinishingOrder } from "../ui/finishing-order.js";
import { byName, isolated, labelsOf } from "../ui/words.js";

const DAY_MS = 86_400_000;
/** The server takes a member's report for this long after the match. */
const DAYS_OFFERED = 14;

/** @param {Stage} stage */
export async function reportScreen({ id, query, show }) {
  const [league, nights] = [await get(`/leagues/${id}`), new NightFeed(draw)];
  const [members, everyVariant] = await Promise.all([
    getAll(`/leagues/${id}/members?status=active`),
    getAll("/variants"),
    nights.load([league]),
  ]);
  const seatings = nights.all.flatMap((night) =>
    tablesToPlay(night).map((each) => ({ ...each, tournament: night.tournament })),
  );
  const asked = seatings.find(({ table }) => table.id === query.get("table"));
  const from = asked ? `tournament/${asked.tournament.id}` : `league/${id}`;
  const back = () => location.replace(linkTo(from));
  if (!league.member_reports || (query.has("table") && !asked)) return back();

  const [me, names] = [session.player.id, labelsOf(members)];
  const variants = everyVariant.filter(
    ({ slug, game }) => game === "threes" && league.variants.includes(slug),
  );
  const order = new FinishingOrder(names, draw);
  let players = asked?.table.players ?? [me];
  let variant = (variants.find(({ slug }) => slug === "threes") ?? variants[0])?.slug;
  let [day, isFixture] = ["", true];

  /** These very players may have a table to play, and their match would then count twice. */
  const theirSeating = () =>
    asked ??
    seatings.find(
      ({ round, table }) =>
        !isClosed(round) && String(table.players.toSorted()) === String(players.toSorted()),
    );

  async function send() {
    const table = isFixture && theirSeating()?.table;
    const where = table ? { table: table.id } : { variant };
    const when = day ? { played_at: day } : {};
    await post(`/leagues/${id}/reports`, { results: order.results, ...where, ...when });
    back();
  }

  /** @param {string[]} chosen */
  function seat(chosen) {
    for (const gone of players.filter((each) => !chosen.includes(each))) order.remove(gone);
    players = chosen;
    draw();
  }

  /** A menu for each opponent, and an empty one to add another. */
  function opponents() {
    const others = members.filter(({ player }) => player.id !== me).sort(byName);
    return [...players.slice(1), ""].map((chosen, at) => {
      const free = others
        .map(({ player }) => [player.id, names.get(player.id)])
        .filter(([each]) => each === chosen || !players.includes(each));
      /** @param {string} other */
      const choose = (other) => seat(players.toSpliced(at + 1, 1, other).filter(Boolean));
      const menu = select([["", at ? "Nobody else" : "Choose"], ...free], chosen, choose);
      return free.length > 0 && field(at ? `Opponent ${at + 1}` : "Opponent", menu);
    });
  }

  function draw() {
    const isReady = players.length > 1 && order.placed.length === players.length;
    const seating = theirSeating();
    const where = seating && `${isolated(seating.tournament.name)}, ${seating.round.name}`;
    /** @param {boolean} ticked */
    const chooseFixture = (ticked) => {
      isFixture = ticked;
      draw();
    };
    const rules = variants.map(({ slug, name }) => [slug, name]);
    const chooseVariant = select(rules, variant, (slug) => {
      variant = slug;
    });
    const chooseDay = select(recentDays(league.time_zone), day, (chosen) => {
      day = chosen;
    });
    show(
      "Report a result",
      h(
        "div",
        { class: "column" },
        h("h1", {}, "Report a result"),
        asked ? aside(where) : opponents(),
        seating && !asked && checkbox(`This was our match in ${where}`, isFixture, chooseFixture),
        players.length > 1 && [
          h("p", {}, "Tap the players in finishing order, the winner first."),
          order.choices(players),
          order.sharedPlaces(),
        ],
        variants.length > 1 && !(seating && isFixture) && field("Rules", chooseVariant),
        field("Played", chooseDay),
        button("Send the result", isReady && send, { class: "primary main" }),
        aside("It counts once an opponent confirms it."),
        h("p", { class: "links" }, h("a", { href: `#/${from}` }, "Cancel")),
      ),
    );
  }

  draw();
}

/**
 * Choices of a day, by the league's clock. Today has no value, since the server knows it.
 * @param {string} timeZone
 */
function recentDays(timeZone) {
  // Sweden writes a day as the API does.
  const today = Date.parse(new Date(serverNow()).toLocaleDateString("sv", { timeZone }));
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" };
  return Array.from({ length: DAYS_OFFERED }, (_, ago) => {
    const day = new Date(today - ago * DAY_MS);
    if (!ago) return ["", "Today"];
    return [day.toISOString().slice(0, 10), day.toLocaleDateString(undefined, style)];
  });
}
