// The night's page: two taps swap two people, and results that come from phones show by themselves.

const REFRESH_MS = 4000;
/** Nothing moves under a finger. */
const AFTER_A_TOUCH_MS = 1500;

const night = document.getElementById("night");
/** @param {Element} part */
const wordsOf = (part) => part.textContent + (part.querySelector("input[name=seen]")?.value ?? "");
const chosen = () => night.querySelectorAll("[name=swapped]:checked").length;
let touchedAt = -Infinity;

function hideSwapButton() {
  document.getElementById("swap")?.toggleAttribute("hidden", true);
}

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(5 * REFRESH_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("night");
  if (!fresh || wordsOf(fresh) === wordsOf(night)) return;
  if (chosen() || performance.now() - touchedAt < AFTER_A_TOUCH_MS) return;
  for (const { id } of night.querySelectorAll("details[open]"))
    page.getElementById(id)?.toggleAttribute("open", true);
  night.toggleAttribute("data-live", "live" in fresh.dataset);
  night.replaceChildren(...fresh.childNodes);
  hideSwapButton();
}

night.addEventListener("change", () => chosen() === 2 && document.getElementById("swap").click());
addEventListener("pointerdown", () => (touchedAt = performance.now()));
// Back may bring the last swap's ticks with it.
addEventListener("pageshow", () => document.querySelector("form#draft")?.reset());
hideSwapButton();

while ("live" in night.dataset) {
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  // With no signal, the page stays as it is until the next try.
  if (!document.hidden) await refresh().catch(() => {});
}
