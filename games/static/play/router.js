// Addresses look like #/match/<id>?code=ABC234. A fragment is never sent, so no log holds a code.

import { orSignIn } from "./account/forms.js";
import { session } from "./api/session.js";
import { button } from "./ui/controls.js";
import { h } from "./ui/dom.js";
import { dismiss, explain } from "./ui/notices.js";
import { patch } from "./ui/patch.js";
import { shielding } from "./ui/taps.js";

let open;

/** Both are done once the screen is drawn. */
export function go(path) {
  if (location.hash !== `#/${path}`) history.pushState(null, "", `#/${path}`);
  return open();
}

export const reopen = () => open();

export const linkTo = (path) => new URL(`#/${path}`, location.href).href;

/**
 * A screen is a function of a stage: the `id` and `query` of its address, `show(title, ...nodes)`
 * to draw with as often as it likes, and a `signal` that aborts when the player goes elsewhere.
 */
export function startRouter(root, screens) {
  let visit;

  open = async () => {
    visit?.abort();
    visit = new AbortController();
    dismiss();
    const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
    const [name, id = ""] = path.split("/");
    const stage = {
      id: encodeURIComponent(id),
      query: new URLSearchParams(query),
      signal: visit.signal,
      show: painter(root, visit.signal),
    };
    if (!session.player) await session.sync();
    if (stage.signal.aborted) return;
    const hadToken = Boolean(session.player);
    try {
      await screens[Object.hasOwn(screens, name) ? name : ""](stage);
    } catch (error) {
      // The client has dropped the token that was refused, so the screen may open without it.
      if (hadToken && !session.player) return reopen();
      stage.show("Not available", failure(error));
    }
  };

  addEventListener("hashchange", open);
  // Another tab has signed in or out.
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const idIn = (stored) => JSON.parse(stored)?.id;
    if (key === "trey.player" && idIn(oldValue) !== idIn(newValue)) open();
  });
  open();
}

function painter(root, signal) {
  let arrived = false;
  let revealed;

  function paint(nodes) {
    if (!arrived) root.replaceChildren();
    patch(root, h("div", {}, nodes));
    if (!arrived) {
      scrollTo(0, 0);
      root.querySelector("h1").focus();
    }
    arrived = true;
    // An element with `data-reveal` is brought into view whenever that changes.
    const wanted = root.querySelector("[data-reveal]");
    if (wanted && wanted.dataset.reveal !== revealed) {
      wanted.scrollIntoView({ block: wanted.offsetHeight > innerHeight ? "start" : "nearest" });
    }
    revealed = wanted?.dataset.reveal;
  }

  return (title, ...nodes) => {
    if (signal.aborted) return;
    document.title = `${title} · Trey`;
    shielding(() => paint(nodes));
  };
}

const failure = (error) =>
  h(
    "div",
    { class: "column" },
    h("h1", {}, "That could not be opened"),
    h("p", {}, explain(error)),
    h(
      "div",
      { class: "row" },
      button("Try again", reopen),
      h("a", { class: "button", href: "#/" }, "Your matches"),
    ),
    // A member of a private league may be on a phone that does not know them yet.
    error.status === 404 && !session.player && orSignIn(),
  );
