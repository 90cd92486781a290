// The night's page: two taps swap two people, and results that come from phones show by themselves.

import { follow } from "./live.js";

const night = document.getElementById("night");
const chosen = () => night.querySelectorAll("[name=chosen]:checked").length;

function hideSwapButton() {
  document.getElementById("swap")?.toggleAttribute("hidden", true);
}

night.addEventListener("change", () => chosen() === 2 && document.getElementById("swap").click());
// Back may bring the last swap's ticks with it.
addEventListener("pageshow", () => document.querySelector("form#draft")?.reset());
hideSwapButton();

follow(night, (fresh) => {
  if (chosen()) return;
  for (const { id } of night.querySelectorAll("details[open]"))
    fresh.querySelector(`#${id}`)?.toggleAttribute("open", true);
  night.toggleAttribute("data-live", "live" in fresh.dataset);
  night.replaceChildren(...fresh.childNodes);
  hideSwapButton();
});
