// Ticking who is here: a running count, last time's players at one tap, and finding a name.

const form = document.getElementById("entrants");
const boxes = [...form.querySelectorAll("[name=here]")];
const typed = form.querySelector("[name=name]");
const regulars = document.getElementById("regulars");

function count() {
  document.getElementById("count").value = `${boxes.filter((box) => box.checked).length} here`;
}

function showMatches() {
  const wanted = typed.value.trim().toLowerCase();
  const plain = wanted.normalize("NFKD").replace(/\p{M}/gu, "");
  for (const { parentElement: label } of boxes)
    label.hidden = !label.dataset.key.includes(plain) && !label.textContent.toLowerCase().includes(wanted);
}

typed.placeholder = "Find or add a name";
typed.addEventListener("input", showMatches);
form.addEventListener("change", (event) => {
  // What was typed found a member, so it is not a walk-in's name.
  if (event.target.name === "here") {
    typed.value = "";
    showMatches();
  }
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
