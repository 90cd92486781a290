// Getting people to a table: before it starts, or during play if it takes late arrivals.

import { orSignIn } from "../account/forms.js";
import { signUp } from "../account/signing-in.js";
import { session } from "../api/session.js";
import { linkTo, reopen } from "../router.js";
import { aside, askFor, button, card, CODE, copyable, NAME } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/names.js";
import { announce, explain, notify } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { isHost } from "./held.js";
import { mayEnd, ownSeat, seatsIn } from "./powers.js";

const pathTo = (match, code) =>
  `match/${match.id}${code ? `?code=${encodeURIComponent(code)}` : ""}`;

export function invitation({ match, code, draft, redraw }) {
  const url = linkTo(pathTo(match, code));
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

export const guestForm = ({ code, move }) =>
  askFor("Seat a guest on this device", { ...NAME, "data-clears": true }, "Seat", (guest) =>
    move("join", { guest, code: code ?? undefined }),
  );

export function wayIn({ match, code, move, league }, title) {
  const join = (typed) => move("join", { code: typed ?? undefined });
  const mayJoin = code || match.listed || isHost(match);
  const joinByLink = async () => {
    const refusal = await join(code).catch((problem) => problem);
    if (!refusal) return reopen();
    // The link's code may be out of date. The next try is with one that is typed.
    if (refusal.status === 403) history.replaceState(null, "", linkTo(pathTo(match, null)));
    await reopen();
    notify(explain(refusal));
  };
  const arrive = async (name) => {
    await signUp(name);
    await (mayJoin ? joinByLink() : reopen());
  };
  const offer = (...controls) => card(title, controls);
  if (league && !league.membership) {
    const link = h("a", { class: "button", href: `#/league/${league.slug}` }, "Join the league");
    return offer(aside("This is a league’s match, for its members."), link);
  }
  if (!session.player) return offer(askFor("Your name", NAME, "Take a seat", arrive), orSignIn());
  if (mayJoin) return offer(button("Take a seat", joinByLink, { class: "primary main" }));
  return offer(askFor("The host’s code", CODE, "Take a seat", join));
}

/** For someone who is not in a match that has begun, and could be. */
export function lateWayIn(view) {
  const { match, held, events, move } = view;
  if (!match.late_arrivals || seatsIn(view).length > 0) return null;
  if (!held.length) return !isHost(match) && !isFull(view) && wayIn(view, "You can still join");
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

const isFull = ({ match, game }) => match.seats.length === game.mostSeats;

const wasRemoved = (events, seat) =>
  events.findLast((event) => event.type === "left" && event.seat === seat)?.removed;

/** The code and its QR code, at hand during play. */
export function lateInvitation(view) {
  const { match, held, code, events, move, draft, redraw } = view;
  if (!match.late_arrivals || !(isHost(match) || seatsIn(view).length > 0)) return null;
  const back = ({ seat, status }) => {
    if (status !== "left") return null;
    const name = nameOf(match, seat);
    if (held.includes(seat)) return button(`${name} is back`, () => move("join", { seat }));
    if (!mayEnd(view) || !wasRemoved(events, seat)) return null;
    if (draft.invited?.includes(seat)) return aside(`${name} can come back, on their own phone.`);
    return button(`Let ${name} back in`, async () => {
      await move("invite", { seat });
      redraw((draft.invited = [...(draft.invited ?? []), seat]));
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
