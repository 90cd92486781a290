document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

// The second click of a double click would leave the answer to the first unseen.
const DOUBLE_CLICK_MS = 2000;
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// With its key in its address, a form that Back loads afresh is still known as the same form.
const key = document.querySelector("input[name=form_key]");
if (key) {
  const address = new URL(location);
  address.searchParams.set(key.name, key.value);
  history.replaceState(history.state, "", address);
}

// `autofocus` would scroll a phone past the message that says what has just been saved.
document.querySelector("[data-focus]")?.focus({ preventScroll: true });
