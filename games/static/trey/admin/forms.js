document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

// The second click of a double click would leave the answer to the first unseen.
const DOUBLE_CLICK_MS = 2000;
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || /** @type {HTMLFormElement} */ (event.target).method !== "post")
    return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// With its key in its address, a form that Back loads afresh is still known as the same form.
const key = document.querySelector("input[data-in-address]");
const address = new URL(location.href);
if (key) address.searchParams.set(key.name, key.value);
// This also makes Back to the answer to a POST load its address, and not offer to send it again.
history.replaceState(history.state, "", address);

// A large league has no menu of members. A box suggests those whose names hold what is typed.
for (const box of document.querySelectorAll("input[data-suggestions]")) {
  const list = Object.assign(document.createElement("datalist"), { id: `${box.id}_list` });
  document.body.append(list);
  box.setAttribute("list", list.id);
  box.addEventListener("input", async () => {
    const q = box.value;
    const asked = fetch(`${box.dataset.suggestions}?${new URLSearchParams({ q })}`);
    // A whole name needs no suggestion, so a poor connection stops nobody.
    /** @type {{labels?: string[]}} */
    const { labels = [] } = await asked.then((answer) => answer.json()).catch(() => ({}));
    if (q === box.value) list.replaceChildren(...labels.map((label) => new Option(label)));
  });
}

// `autofocus` would scroll a phone past the message that says what has just been saved.
const first = /** @type {HTMLElement} */ (document.querySelector("[data-focus]"));
first?.focus({ preventScroll: true });

// Browsers allow copying only on a secure page. Elsewhere, a tap selects the text.
const copy = document.querySelector("button[data-copy]");
if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(copy.dataset.copy).textContent);
    copy.textContent = "Copied";
  });
}

// On a phone a list's rows are cards, where each cell needs its column's heading.
const headings = [...document.querySelectorAll("#result_list thead th")].map((cell) =>
  cell.querySelector(".text").textContent.trim(),
);
for (const cell of document.querySelectorAll("#result_list tbody td:not(.action-checkbox)")) {
  cell.classList.toggle("blank", !cell.children.length && /^-?$/.test(cell.textContent.trim()));
  if (cell.cellIndex > 0 && headings[cell.cellIndex]) cell.dataset.label = headings[cell.cellIndex];
}

// A new league's weeks and seasons start from the organiser's own clock.
const zones = document.querySelector("select[data-browsers-zone]");
if (zones instanceof HTMLSelectElement && !zones.value) {
  zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// Django labels its search box with a picture alone.
document.getElementById("searchbar")?.setAttribute("aria-label", "Search");
