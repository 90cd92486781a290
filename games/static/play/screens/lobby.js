// Getting people to a table: the lobby before a match starts, and late arrivals during play.

import { signInOffer, signUp } from "../account/sign-in.js";
import { get, post, unlessMissing } from "../api/client.js";
import { session } from "../api/session.js";
import { joinCard, outsiderPage } from "../leagues/screen.js";
import { go, linkTo, reopen } from "../router.js";
import { footerLinks, mainButton } from "../table/moves.js";
import { heldSeats, isHost, mayEnd, ownSeat, seatsIn } from "../table/permissions.js";
import {
  aside,
  button,
  CODE,
  card,
  confirmed,
  copyable,
  NAME,
  qrCode,
  textForm,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce, explain, notify } from "../ui/notices.js";
import { duration, isolated, nameOf } from "../ui/words.js";

/**
 * In a rematch, `before` is the match that it follows, if we played in that.
 * @param {View} view @param {Match} before
 */
export function lobby(view, before) {
  const { match, held, code, move } = view;
  // At a tournament's table, an open seat is that of someone who is absent.
  const hasOpenSeat = !match.table && match.seats.some((seat) => seat.status === "open");
  const isInvited = held.some((seat) => match.seats[seat].status === "invited");
  const belongs = held.length > 0 || isHost(match);
  const maySeat = hasOpenSeat && belongs && (code || match.listed);
  return h(
    "div",
    { class: "column" },
    h("p", { class: "terms" }, terms(view)),
    isInvited &&
      card(
        "You are invited",
        mainButton("Accept", () => move("join")),
      ),
    hasOpenSeat && !belongs && before && secondThoughts(before),
    hasOpenSeat &&
      (belongs
        ? card("Waiting for players", invitation(view))
        : joinOffer(view, "There is an open seat")),
    card(
      "Seats",
      !hasOpenSeat && aside(match.prompt),
      h(
        "ol",
        { class: "roster" },
        match.seats.map((seat) => seatRow(view, seat)),
      ),
      maySeat &&
        !ownSeat(match) &&
        button("Take a seat", () => move("join", { code: code ?? undefined })),
      maySeat && guestForm(view),
    ),
    hostButtons(view),
    footerLinks(match),
  );
}

/**
 * For someone who declined a rematch. Asking for it again needs no code.
 * @param {Match} before
 */
function secondThoughts(before) {
  const sitDown = async () => {
    const rematch = await post(`/matches/${before.id}/rematch`);
    await go(`match/${rematch.id}`);
    if (!heldSeats(rematch).length) notify("Your seat has gone. Ask the host for the code.");
  };
  return card("Changed your mind?", mainButton("Take your seat back", sitDown));
}

/** @param {View} view */
function terms({ match: { rules, dice }, game, variantName }) {
  const timed = rules.move_seconds && dice.source !== "real";
  const clock = timed ? `${duration(rules.move_seconds)} a move` : "no clock";
  return `${isolated(variantName)} · ${game.lengthInWords(rules)} · ${clock}`;
}

/** @param {View} view @param {Seat} seat */
function seatRow({ match, held, move }, { seat, status, player }) {
  const name = nameOf(match, seat);
  /** @type {[string, "leave" | "free"]} */
  const [verb, action] = held.includes(seat)
    ? [status === "invited" ? "Decline" : "Stand up", "leave"]
    : ["Free seat", isHost(match) && player ? "free" : null];
  return h(
    "li",
    { key: seat, "data-status": status },
    h(
      "span",
      { class: "sitter" },
      h("bdi", { class: "name" }, name),
      status === "invited" && h("span", { class: "tag" }, "Invited"),
    ),
    action &&
      !match.table &&
      button(verb, () => move(action, { seat }), {
        class: "quiet",
        "aria-label": `${verb}: ${name}`,
      }),
  );
}

/** @param {View} view */
function hostButtons(view) {
  const { match, move } = view;
  const taken = match.seats.filter((seat) => seat.status === "in").length;
  const mayStart = isHost(match) && !match.table && taken > 1;
  return (
    mayEnd(view) &&
    h(
      "div",
      { class: "row" },
      button(
        "Call it off",
        confirmed("Call this match off?", () => move("finish")),
      ),
      mayStart && button(`Start with ${taken}`, () => move("start"), { class: "primary" }),
    )
  );
}

/**
 * A private league's match does not exist for an outsider, so its link names the league to join.
 * @param {Pick<View, "match" | "code" | "league">} view
 */
function linkOf({ match, code, league }) {
  const query = { ...(code && { code }), ...(league?.public === false && { league: league.slug }) };
  return linkTo([`match/${match.id}`, `${new URLSearchParams(query)}`].filter(Boolean).join("?"));
}

/** @param {View} view */
function invitation(view) {
  const { code, draft, redraw } = view;
  const url = linkOf(view);
  const copy = async () => {
    await navigator.clipboard.writeText(url);
    draft.copied = true;
    announce("Link copied.");
    redraw();
  };
  // Sharing and copying need HTTPS. The link can always be selected by hand.
  const share = () => navigator.share({ title: "Play Trey", url }).catch(() => {});
  return [
    code && [
      aside("Say this code, show the QR code, or send the link."),
      h("p", { class: "join-code", translate: "no" }, code),
      qrCode(url, "QR code to join", redraw),
    ],
    h(
      "div",
      { class: "ask" },
      copyable("Link to this match", url),
      navigator.share
        ? button("Share", share)
        : navigator.clipboard && button(draft.copied ? "Copied" : "Copy", copy, { key: "copy" }),
    ),
  ];
}

/** @param {View} view */
const guestForm = ({ code, move }) =>
  textForm("Seat a guest on this device", { ...NAME, "data-clears": true }, "Seat", (guest) =>
    move("join", { guest, code: code ?? undefined }),
  );

/** @param {View} view @param {string} title */
function joinOffer({ match, code, move, league }, title) {
  /** @param {string} typed */
  const join = (typed) => move("join", { code: typed ?? undefined });
  const mayJoin = code || match.listed || isHost(match);
  const joinByLink = async () => {
    const refusal = await join(code).catch((problem) => problem);
    if (!refusal) return reopen();
    // The link's code may be out of date. The next try is with one that is typed.
    if (refusal.status === 403) history.replaceState(null, "", linkOf({ match, league }));
    await reopen();
    notify(explain(refusal));
  };
  /** @param {string} name */
  const arrive = async (name) => {
    await signUp(name);
    await (mayJoin ? joinByLink() : reopen());
  };
  /** @param {...Content} controls */
  const offer = (...controls) => card(title, controls);
  if (league && !league.membership) {
    const forMembers = `This match is for the members of ${isolated(league.name)}. Join it first.`;
    return [offer(aside(forMembers)), joinCard(league.slug, new URLSearchParams(), location.hash)];
  }
  if (league && league.membership.status !== "active") {
    const isPending = league.membership.status === "pending";
    const why = isPending
      ? "The organiser has yet to approve your request to join the league."
      : "You are suspended from the league, and cannot play in its matches.";
    return offer(aside(why), button("Look again", reopen));
  }
  if (!session.player)
    return offer(textForm("Your name", NAME, "Take a seat", arrive), signInOffer());
  if (mayJoin) return offer(button("Take a seat", joinByLink, { class: "primary main" }));
  return offer(textForm("The host’s code", CODE, "Take a seat", join));
}

/**
 * There is no such match, or it is a private league's. Joining the league leads back here.
 * @param {Stage} stage
 */
export async function missingMatchScreen({ id, query, show, signal }) {
  const slug = encodeURIComponent(query.get("league") ?? "");
  if (slug && !(await unlessMissing(get(`/leagues/${slug}`)))) {
    const page = await outsiderPage(slug, new URLSearchParams(), location.hash, signal);
    const note = aside("This match belongs to a private league. Join it to see the match.");
    return show("Join a league", h("div", { class: "column" }, page, note));
  }
  show(
    "Not available",
    h(
      "div",
      { class: "column" },
      h("h1", {}, "That could not be opened"),
      h("p", {}, "It is not there, or it belongs to a private league that you are not in."),
      card("Join its league", leagueForm(), !session.player && signInOffer()),
      h("a", { class: "button", href: "#/" }, "Your matches"),
    ),
  );

  function leagueForm() {
    return textForm("League’s short name", { autocapitalize: "none" }, "Next", (typed) => {
      query.set("league", typed);
      return go(`match/${id}?${query}`);
    });
  }
}

/**
 * For someone who is not in a match that has begun, and could be.
 * @param {View} view
 */
export function lateJoinOffer(view) {
  const { match, held, events, move } = view;
  if (!match.late_arrivals || seatsIn(view).length > 0) return null;
  if (!held.length) return !isHost(match) && !isFull(view) && joinOffer(view, "You can still join");
  const seat = ownSeat(match)?.seat ?? held[0];
  const removed = wasRemoved(events, seat);
  return h(
    "section",
    { class: "card", key: "gone", "data-reveal": "gone" },
    h("h2", {}, removed ? "You were taken out of this match" : "You have left"),
    removed && !isHost(match) && aside("Ask the host to let you back in, and then tap here."),
    button("Come back", () => move("join", { seat }), { class: "primary main" }),
  );
}

/** @param {View} view */
const isFull = ({ match, game }) => match.seats.length === game.mostSeats;

/** @param {MatchEvent[]} events @param {number} seat */
const wasRemoved = (events, seat) =>
  events.findLast((event) => event.type === "left" && event.seat === seat)?.removed;

/**
 * The code and its QR code, at hand during play.
 * @param {View} view
 */
export function lateInvitation(view) {
  const { match, held, code, events, move, draft, redraw } = view;
  if (!match.late_arrivals || !(isHost(match) || seatsIn(view).length > 0)) return null;
  /** @param {Seat} seat */
  const back = ({ seat, status }) => {
    if (status !== "left") return null;
    const name = nameOf(match, seat);
    if (held.includes(seat)) return button(`${name} is back`, () => move("join", { seat }));
    if (!mayEnd(view) || !wasRemoved(events, seat)) return null;
    if (draft.invited?.includes(seat)) return aside(`${name} can come back, on their own phone.`);
    return button(`Let ${name} back in`, async () => {
      await move("invite", { seat });
      draft.invited = [...(draft.invited ?? []), seat];
      redraw();
    });
  };
  const hasRoom = !isFull(view);
  const itsCode = hasRoom && code && [": code ", h("b", { translate: "no" }, code)];
  return h(
    "details",
    { key: "arrivals" },
    h("summary", {}, "Add a player", itsCode),
    h(
      "div",
      { class: "card" },
      hasRoom ? invitation(view) : aside("The table is full. Anyone who left can still come back."),
      match.seats.map(back),
      hasRoom && isHost(match) && !ownSeat(match) && button("Take a seat", () => move("join")),
      hasRoom && guestForm(view),
    ),
  );
}
