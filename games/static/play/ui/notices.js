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
  fillNotice(h("p", {}, text), close);
}

export const dismiss = () => notice.firstChild && fillNotice();

/**
 * The notice lies over the top of the screen, so a prompt that is there is moved out from under it.
 * @param {...Node} nodes
 */
const fillNotice = (...nodes) =>
  withTapShields(() => {
    notice.replaceChildren(...nodes);
    const reach = nodes.length ? notice.getBoundingClientRect().bottom : 0;
    document.documentElement.style.setProperty("--notice", `${reach}px`);
    const prompt = document.querySelector(".prompt, .result")?.getBoundingClientRect();
    if (nodes.length && prompt?.top < reach && prompt.bottom > 0) {
      document.querySelector(".turn").scrollIntoView({ block: "start" });
    }
  });

/** For when the match has moved on, and what the notice says is out of date. */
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
