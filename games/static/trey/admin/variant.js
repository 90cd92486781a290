// A variant's form: each roll's card says what it holds, and the rule sheet follows every change.
// The form can be filled in and saved without this.
const preview = document.getElementById("preview");
const form = preview.closest("form");

/** @param {HTMLInputElement} input */
const countOf = (input) =>
  input.type === "checkbox" ? Number(input.checked) : Number(input.value) || 0;
/** @param {HTMLInputElement} input */
const labelOf = (input) => input.labels[0].querySelector("b").textContent;

/** @param {HTMLInputElement} input @param {number} count */
function setCount(input, count) {
  if (input.type === "checkbox") input.checked = count > 0;
  else input.value = String(Math.min(Math.max(count, 0), Number(input.max)));
}

/**
 * A button that changes inputs, and then tells the card and the form as typing would.
 * @param {string} text @param {string} label @param {() => void} change
 */
function button(text, label, change) {
  const made = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: text,
    ariaLabel: label,
  });
  made.addEventListener("click", () => {
    change();
    made.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return made;
}

for (const card of form.querySelectorAll(".roll")) {
  const inputs = [...card.querySelectorAll("input[data-usual]")];
  const note = card.querySelector("input[type=text]");

  const describe = () => {
    const held = inputs
      .filter(countOf)
      .map((input) => labelOf(input) + (countOf(input) > 1 ? ` ×${countOf(input)}` : ""));
    if (note.value.trim()) held.push(`“${note.value.trim()}”`);
    card.querySelector(".says").textContent = held.join(", ") || "Nothing: throw again";
    card.classList.toggle(
      "changed",
      note.value !== "" || inputs.some((input) => countOf(input) !== Number(input.dataset.usual)),
    );
  };

  for (const input of inputs.filter((each) => each.type === "number")) {
    input.before(
      button("−", `${labelOf(input)}: one fewer`, () => setCount(input, countOf(input) - 1)),
    );
    input.after(
      button("+", `${labelOf(input)}: one more`, () => setCount(input, countOf(input) + 1)),
    );
  }
  card.append(
    button("Put back the usual", null, () => {
      for (const input of inputs) setCount(input, Number(input.dataset.usual));
      note.value = "";
      card.querySelector("summary").focus();
    }),
  );
  card.addEventListener("input", ({ target }) => {
    const ticked = inputs.find((input) => input === target && input.checked);
    const excluded = ticked?.dataset.excludes?.split(" ") ?? [];
    for (const input of inputs) if (excluded.includes(input.dataset.effect)) setCount(input, 0);
    describe();
  });
  describe();
  // After Back, a browser puts what was typed into the inputs only once the page has loaded.
  addEventListener("pageshow", describe);
}

const PAUSE_MS = 400;
let timer = 0;
let asked = 0;

async function showTheSheet() {
  const mine = ++asked;
  const body = new URLSearchParams([...new FormData(form)].map((entry) => entry.map(String)));
  const answer = await fetch(preview.dataset.url, { method: "POST", body }).catch(Response.error);
  // A sign-in that has run out is redirected to the sign-in page.
  const sheet = answer.ok && !answer.redirected ? await answer.text() : null;
  if (mine !== asked) return;
  if (sheet) preview.innerHTML = sheet;
  else
    preview.textContent =
      "The rule sheet could not be fetched. It is tried again at your next change.";
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showTheSheet, PAUSE_MS);
});
addEventListener("pageshow", showTheSheet);
