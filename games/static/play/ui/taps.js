// A tap does only what was under the finger when it was aimed.
//
// A finger is on its way for some tenths of a second, and may come down twice. So a control that
// goes, moves or comes to mean something else leaves an unseen shield where it was, which swallows
// taps for a moment. Everywhere else, and for the keyboard, a new control works at once.
//
// A control means what its label says. `data-means` overrides that, and the `data-moment` of an
// element round it adds to it: "Roll" after another throw is another control.

const SHIELD_MS = 450;
const CONTROLS = "button, a[href], summary, label, input, select";

/** @param {Element} control */
function meaningOf(control) {
  const moment = control.closest("[data-moment]")?.getAttribute("data-moment");
  const label =
    control.getAttribute("data-means") ?? control.getAttribute("aria-label") ?? control.textContent;
  return JSON.stringify([moment, label, control.getAttribute("href")]);
}

/** @param {Element} control */
const isLive = (control) =>
  control.getAttribute("aria-disabled") !== "true" &&
  !control.closest("details:not([open]) > :not(summary)");

/**
 * Whatever changes the page does so through here.
 * @param {() => void} change
 */
export function withTapShields(change) {
  const before = [...document.querySelectorAll(CONTROLS)].filter(isLive).map((control) => ({
    control,
    meaning: meaningOf(control),
    was: control.getBoundingClientRect(),
  }));
  change();
  for (const { control, meaning, was } of before) {
    if (!was.width || was.bottom < 0 || was.top > innerHeight) continue;
    const same = control.isConnected && meaningOf(control) === meaning;
    const now = same ? control.getBoundingClientRect() : null;
    if (!now || !covers(now, was)) raiseShield(was, now);
  }
}

/** @param {DOMRect} outer @param {DOMRect} inner */
const covers = (outer, inner) =>
  outer.left <= inner.left + 1 &&
  outer.top <= inner.top + 1 &&
  outer.right >= inner.right - 1 &&
  outer.bottom >= inner.bottom - 1;

/**
 * Over `box`, but for the `hole` where the same control still is.
 * @param {DOMRect} box @param {DOMRect} hole
 */
function raiseShield(box, hole) {
  const shield = document.createElement("div");
  shield.className = "shield";
  const { left, top, width, height } = box;
  Object.assign(shield.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  if (hole) {
    /** @param {DOMRect} box */
    const outline = ({ x, y, width, height }) =>
      `M${x - box.x} ${y - box.y}h${width}v${height}h${-width}z`;
    shield.style.clipPath = `path(evenodd, "${outline(box)}${outline(hole)}")`;
  }
  document.body.append(shield);
  setTimeout(() => shield.remove(), SHIELD_MS);
}

// A finger may also rest on the glass while the control changes, or while a shield goes.
/** @type {string} */
let pressed = null;

/** @param {Event} event */
function meaningAt({ target }) {
  if (!(target instanceof Element)) return null;
  const control = target.closest("button, a[href], summary");
  return target.matches(".shield") ? "shield" : control && meaningOf(control);
}

addEventListener("pointerdown", (event) => (pressed = meaningAt(event)), true);
addEventListener("pointercancel", () => (pressed = null), true);
addEventListener(
  "click",
  (event) => {
    // A click from the keyboard or from a screen reader has no `detail`.
    const changed = event.detail > 0 && pressed && pressed !== meaningAt(event);
    pressed = null;
    if (!changed) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// Folding something away can shorten the page, which slides other controls under the finger.
addEventListener("click", (event) => {
  const fold =
    event.target instanceof Element &&
    event.target.closest("details[open] > summary")?.parentElement;
  if (!(fold instanceof HTMLDetailsElement)) return;
  event.preventDefault();
  withTapShields(() => (fold.open = false));
});
