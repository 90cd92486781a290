// Keeping part of a page in step with the server, for what players do on their own phones.

const REFRESH_MS = 4000;
/** Nothing moves under a finger. */
const AFTER_A_TOUCH_MS = 1500;

let touchedAt = -Infinity;
addEventListener("pointerdown", () => (touchedAt = performance.now()));

/** @param {Element} part */
const fingerprint = (part) =>
  part.textContent +
  [...part.querySelectorAll("input[data-watched]")].map((input) => input.value).join();

/**
 * While `part` has `data-live`, call `update` with each copy of it that differs.
 * @param {HTMLElement} part @param {(fresh: HTMLElement) => void} update
 */
export async function follow(part, update) {
  async function refresh() {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(5 * REFRESH_MS) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById(part.id);
    const isTouched = performance.now() - touchedAt < AFTER_A_TOUCH_MS;
    if (fresh && !isTouched && fingerprint(fresh) !== fingerprint(part)) update(fresh);
  }

  while ("live" in part.dataset) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    // With no signal, the page stays as it is until the next try.
    if (!document.hidden) await refresh().catch(() => {});
  }
}
