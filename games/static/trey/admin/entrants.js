// Ticking who is here: a running count, last time's players at one tap, finding a name, and
// following those who check in or ask to join on their phones.

import { follow } from "./live.js";

const form = document.querySelector("form#entrants");
const list = document.getElementById("members");
const typed = form.querySelector("input[name=name]");
const regulars = document.getElementById("regulars");
const boxes = () => [...list.querySelectorAll("input[name=here]")];

function count() {
  document.querySelector("output#count").value =
    `${boxes().filter((box) => box.checked).length} here`;
}

/**
 * Without case, accents, or apostrophes of any shape, like the key that each name comes with.
 * @param {string} text
 */
const plain = (text) =>
  text
    .replace(/['`´ʹʻʼ‘’‛′＇]/g, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase();

function showMatches() {
  const words = plain(typed.value).split(/\s+/);
  for (const { parentElement: label } of boxes()) {
    const name = `${label.dataset.key} ${plain(label.textContent)}`;
    label.hidden = !words.every((word) => name.includes(word));
  }
}

/** The boxes of the members whom the typed letters find. */
const found = () => (typed.value.trim() ? boxes().filter((box) => !box.parentElement.hidden) : []);

function endSearch() {
  typed.value = "";
  showMatches();
}

typed.placeholder = "Find or add a name";
typed.addEventListener("input", showMatches);
// Typed letters are a search. They become a walk-in's name only by a tap on Add.
typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const [first, second] = found();
  if (!first || second) return;
  first.checked = true;
  endSearch();
  count();
});
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("name") !== "_add" && found().length) endSearch();
});
form.addEventListener("change", (event) => {
  if (boxes().some((box) => box === event.target)) endSearch();
  count();
});
addEventListener("pageshow", count);
count();

if (regulars) {
  regulars.hidden = false;
  regulars.addEventListener("click", () => {
    for (const box of boxes()) box.checked ||= "regular" in box.dataset;
    count();
  });
}

follow(list, (fresh) => {
  const saved = new Set(list.querySelector("input[name=was_here]").value.split(" "));
  const changed = boxes().filter((box) => box.checked !== saved.has(box.value));
  const unsaved = new Map(changed.map((box) => [box.value, box.checked]));
  list.replaceChildren(...fresh.childNodes);
  for (const box of boxes()) box.checked = unsaved.get(box.value) ?? box.checked;
  showMatches();
  count();
});
