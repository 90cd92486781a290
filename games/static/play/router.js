// Addresses look like #/match/<id>?code=ABC234. A fragment is never sent, so no log holds a code.

import { session } from "./api/session.js";

import { h, patch } from "./ui/dom.js";
import { dismiss } from "./ui/notices.js";
import { withTapShields } from "./ui/taps.js";

/** @type {() => Promise<void>} */
let open;

/**
 * The promises of `go` and `reopen` resolve once the screen is drawn.
 * @param {string} path
 */
export function go(path) {
  if (location.hash !== `#/${path}`) history.pushState(null, "", `#/${path}`);
  return open();
}

export const reopen = () => open();

/** @param {string} path */
export const linkTo = (path) => new URL(`#/${path}`, location.href).href;

/**
 * Opens the screen that the address names, now and whenever the address changes.
 * @param {HTMLElement} root
 * @param {Record<string, ScreenFunction>} screens
 * @param {(stage: Stage, error: Error) => void} failureScreen
 */
export function startRouter(root, screens, failureScreen) {
  /** @type {AbortController} */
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
      failureScreen(stage, error);
    }
  };

  addEventListener("hashchange", open);
  // Another tab has signed in or out.
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    /** @param {string} stored */
    const idIn = (stored) => JSON.parse(stored)?.id;
    if (key === "trey.player" && idIn(oldValue) !== idIn(newValue)) open();
  });
  open();
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
function painter(root, signal) {
  let arrived = false;
  /** @type {string} */
  let revealed;

  /** @param {Content[]} nodes */
  function paint(nodes) {
    if (!arrived) root.replaceChildren();
    patch(root, h("div", {}, nodes));
    if (!arrived) {
      scrollTo(0, 0);
      root.querySelector("h1").focus();
    }
    arrived = true;
    // An element with `data-reveal` is brought into view whenever that changes.
    const wanted = /** @type {HTMLElement} */ (root.querySelector("[data-reveal]"));
    if (wanted && wanted.dataset.reveal !== revealed) {
      wanted.scrollIntoView({ block: wanted.offsetHeight > innerHeight ? "start" : "nearest" });
    }
    revealed = wanted?.dataset.reveal;
  }

  /** @type {Stage["show"]} */
  return (title, ...nodes) => {
    if (signal.aborted) return;
    document.title = `${title} · Trey`;
    withTapShields(() => paint(nodes));
  };
}
