// Ticking who is here: a running count, last time's players at one tap, and finding a name.

const form = document.querySelector("form#entrants");
const boxes = [...form.querySelectorAll("input[name=here]")];
const typed = form.querySelector("input[name=name]");
const regulars = document.getElementById("regulars");

function count() {
  document.querySelector("output#count").value =
    `${boxes.filter((box) => box.checked).length} here`;
}

function showMatches() {
  const wanted = typed.value.trim().toLowerCase();
  const plain = wanted.normalize("NFKD").replace(/\p{M}/gu, "");
  for (const { parentElement: label } of boxes)
    label.hidden =
      !label.dataset.key.includes(plain) && !label.textContent.toLowerCase().includes(wanted);
}

/** The boxes of the members whom the typed letters find. */
const found = () => (typed.value.trim() ? boxes.filter((box) => !box.parentElement.hidden) : []);

function endSearch() {
  typed.value = "";
  showMatches();
}

typed.placeholder = "Find or add a name";
typed.addEventListener("input", showMatches);
// Letters that find a member are a search. They become a walk-in's name only by a tap on Add.
typed.addEventListener("keydown", (event) => {
  const [first, second] = found();
  if (event.key !== "Enter" || !first) return;
  event.preventDefault();
  if (second) return;
  first.checked = true;
  endSearch();
  count();
});
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("name") !== "_add" && found().length) endSearch();
});
form.addEventListener("change", (event) => {
  if (boxes.some((box) => box === event.target)) endSearch();
  count();
});
addEventListener("pageshow", count);
count();

if (regulars) {
  regulars.hidden = false;
  regulars.addEventListener("click", () => {
    for (const box of boxes) box.checked ||= "regular" in box.dataset;
    count();
  });
}
