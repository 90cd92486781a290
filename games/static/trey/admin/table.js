// Shows one spare menu in each row of Three Man's table, and marks a row as it is changed.
// The form works without this.
for (const row of document.querySelectorAll(".roll-grid .roll")) {
  const menus = [...row.querySelectorAll("select")];
  const usual = row.getAttribute("data-usual").split(" ");
  const chosen = () => menus.map((menu) => menu.value).filter(Boolean);

  /** @param {string[]} effects */
  /** @param {string[]} effects */
  const show = (effects) => {
    menus.forEach((menu, index) => {
      menu.value = effects[index] ?? "";
      if (index > 0) menu.options[0].text = menu.value ? "Remove" : "and…";
      menu.hidden = index > effects.length;
      menu.classList.toggle("spare", index > 0 && index === effects.length);
    });
    row.classList.toggle("changed", String([...effects].sort()) !== String([...usual].sort()));
  };

  const putBack = row.querySelector("button");
  putBack.hidden = false;
  putBack.addEventListener("click", () => {
    show(usual);
    menus[0].focus();
  });
  row.addEventListener("change", () => show(chosen()));
  show(chosen());
}
