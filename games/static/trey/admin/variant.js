// A variant's form: each roll's card says what it holds, and the rule sheet follows every change.
// The form can be filled in and saved without this.
const preview = document.getElementById("preview");
const form = preview.closest("form");

const countOf = (input) => (input.type === "checkbox" ? Number(input.checked) : Number(input.value) || 0);
const labelOf = (input) => input.labels[0].querySelector("b").textContent;

function setCount(input, count) {
  if (input.type === "checkbox") input.checked = count > 0;
  else input.value = Math.min(Math.max(count, 0), input.max);
}

/** A button that changes inputs, and then tells the card and the form as typing would. */
function button(text, label, change) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: text, ariaLabel: label });
  made.addEventListener("click", () => {
    change();
    made.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return made;
}

for (const card of form.querySelectorAll(".roll")) {
  const inputs = [...card.querySelectorAll("[data-usual]")];
  const note = card.querySelector(".with-text input");

  const describe = () => {
    const held = inputs.filter(countOf).map((input) => labelOf(input) + (countOf(input) > 1 ? ` ×${countOf(input)}` : ""));
    if (note.value.trim()) held.push(`“${note.value.trim()}”`);
    card.querySelector(".says").textContent = held.join(", ") || "Nothing: throw again";
    card.classList.toggle("changed", note.value !== "" || inputs.some((input) => countOf(input) !== Number(input.dataset.usual)));
  };

  for (const input of inputs.filter((each) => each.type === "number")) {
    input.before(button("−", `${labelOf(input)}: one fewer`, () => setCount(input, countOf(input) - 1)));
    input.after(button("+", `${labelOf(input)}: one more`, () => setCount(input, countOf(input) + 1)));
  }
  card.append(
    button("Put back the usual", null, () => {
      for (const input of inputs) setCount(input, Number(input.dataset.usual));
      note.value = "";
      card.querySelector("summary").focus();
    }),
  );
  card.addEventListener("input", ({ target }) => {
    const excluded = (target.checked && target.dataset.excludes?.split(" ")) || [];
    for (const input of inputs) if (excluded.includes(input.dataset.effect)) setCount(input, 0);
    describe();
  });
  describe();
  // After Back, a browser puts what was typed into the inputs only once the page has loaded.
  addEventListener("pageshow", describe);
}

const PAUSE_MS = 400;
let timer;
let asked = 0;

async function showTheSheet() {
  const mine = ++asked;
  const answer = await fetch(preview.dataset.url, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(() => null);
  // A sign-in that has run out is redirected to the sign-in page.
  const sheet = answer?.ok && !answer.redirected ? await answer.text() : null;
  if (mine !== asked) return;
  if (sheet) preview.innerHTML = sheet;
  else preview.textContent = "The rule sheet could not be fetched. It is tried again at your next change.";
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showTheSheet, PAUSE_MS);
});
addEventListener("pageshow", showTheSheet);
