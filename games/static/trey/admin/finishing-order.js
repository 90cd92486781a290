// Tapping a table's players in finishing order. The taps fill in the form's own number fields.

const form = document.getElementById("order");
const undo = document.querySelector("button#undo");
const tie = document.querySelector("button#tie");
const save = document.querySelector("button#save");

/** @typedef {{field: HTMLInputElement, button: HTMLElement, badge: HTMLElement, name: string}} Choice */

/** @type {Choice[]} The players who have a place, in the order of their taps. */
let placed = [];
/** @type {Choice[]} */
let players = [];

/** @param {Element} label */
function asButton(label) {
  const [field, name] = [label.querySelector("input"), label.children[1]];
  const button = document.createElement("button");
  const badge = document.createElement("b");
  Object.assign(button, { type: "button", className: "choice" });
  button.append(badge, name);
  field.type = "hidden";
  label.replaceWith(button, field);
  const player = { field, button, badge, name: name.textContent };
  button.addEventListener("click", () => place(player));
  return player;
}

/** @param {Choice} player */
function place(player) {
  // A second tap on a name changes nothing, so a double tap is harmless.
  if (placed.includes(player)) return;
  player.field.value =
    tie.ariaPressed === "true" ? placed.at(-1).field.value : `${placed.length + 1}`;
  placed.push(player);
  show();
}

function show() {
  for (const { field, button, badge } of players) {
    badge.textContent = field.value;
    button.ariaPressed = String(field.value !== "");
  }
  const left = players.filter((player) => !placed.includes(player)).map((player) => player.name);
  tie.ariaPressed = "false";
  // Nobody shares first place.
  tie.disabled = placed.length < 2 || !left.length;
  undo.disabled = !placed.length;
  save.disabled = placed.length < 2;
  save.textContent =
    left.length && !save.disabled ? `Save, leaving out ${left.join(", ")}` : "Save result";
  save.classList.toggle("first", !left.length);
}

if (form) {
  players = [...form.querySelectorAll("[data-place]")].map(asButton);
  placed = players
    .filter(({ field }) => field.value)
    .sort((a, b) => Number(a.field.value) - Number(b.field.value));
  undo.addEventListener("click", () => {
    placed.pop().field.value = "";
    show();
  });
  tie.addEventListener("click", () => (tie.ariaPressed = String(tie.ariaPressed !== "true")));
  document.getElementById("mending").hidden = false;
  show();
}
