// Telling the player things: aloud, through the live region, or in a notice when something fails.

import { Problem } from "../api/client.js";
import { h } from "./dom.js";
import { withTapShields } from "./taps.js";

const READING_MS = 4000;
let shownAt = 0;
let timer = 0;

const narrator = document.querySelector("#narrator");
const notice = document.querySelector("#notice");

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  narrator.append(h("p", {}, text));
  if (narrator.children.length > 5) narrator.firstChild.remove();
}

/** @param {string} text */
export function notify(text) {
  shownAt = Date.now();
  clearTimeout(timer);
  const close = h("button", { class: "quiet", onclick: dismiss }, "Dismiss");
  withTapShields(() => notice.replaceChildren(h("p", {}, text), close));
}

export const dismiss = () => notice.firstChild && withTapShields(() => notice.replaceChildren());

/** A notice lies over the top of the screen, where the next prompt may be. */
export function dismissOnceRead() {
  clearTimeout(timer);
  if (notice.firstChild) timer = setTimeout(dismiss, shownAt + READING_MS - Date.now());
}

/** @param {Error} error */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  reportError(error);
  return "Something went wrong on this page. Reload it to carry on.";
}

/**
 * Run something that the player asked for, and tell them if it fails.
 * @param {Action} action
 */
export async function attempt(action) {
  dismiss();
  try {
    await action();
  } catch (error) {
    notify(explain(error));
  }
}
