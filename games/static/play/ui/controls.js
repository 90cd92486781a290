// Buttons, fields and forms.

import { classes, h } from "./dom.js";
import { attempt } from "./notices.js";

const busyAt = new WeakMap();

/**
 * A double tap is one request. An element is free again when its action ends, or as soon as the
 * match around it moves on, since the stream can bring a move before its answer does.
 */
async function once(element, action) {
  const version = element.closest("[data-version]")?.dataset.version ?? "";
  if (busyAt.get(element) === version) return;
  busyAt.set(element, version);
  element.ariaBusy = true;
  await attempt(action);
  element.ariaBusy = null;
  if (busyAt.get(element) === version) busyAt.delete(element);
}

/** With no `action` it is disabled, in the way that lets it keep the focus. */
export function button(label, action, attributes = {}) {
  const onclick = action ? ({ currentTarget }) => once(currentTarget, action) : null;
  const key = attributes["aria-label"] ?? String(label);
  const state = { "aria-disabled": action ? null : true };
  return h("button", { type: "button", key, onclick, ...state, ...attributes }, label);
}

/** An action that asks first. */
export const confirmed = (question, action) => () => confirm(question) && action();

/** `submit` gets the named fields as an object. A field with `data-clears` is then emptied. */
export function form(attributes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    const sent = event.target;
    once(sent, async () => {
      await submit(Object.fromEntries(new FormData(sent)));
      if (sent.querySelector("[data-clears]")) sent.reset();
    });
  };
  return h("form", { ...attributes, onsubmit }, children);
}

export const field = (label, control) =>
  h("label", { class: "field", key: label }, h("span", {}, label), control);

/** One text field and its button. */
export const askFor = (label, attributes, verb, submit) =>
  form(
    { class: "ask", key: label },
    ({ text }) => submit(text.trim()),
    field(label, h("input", { name: "text", required: true, autocomplete: "off", ...attributes })),
    h("button", {}, verb),
  );

/** Text to be copied: a tap selects all of it. */
export const copyable = (label, value, attributes = {}) =>
  field(label, h("input", { readonly: true, value, onclick: selectAll, ...attributes }));

const selectAll = ({ target }) => target.select();

export const NAME = { maxlength: 40 };
export const CODE = {
  class: "code",
  maxlength: 64,
  autocapitalize: "characters",
  spellcheck: "false",
};

/** `choices` are `[value, label]`. */
export const select = (choices, chosen, choose, attributes = {}) =>
  h(
    "select",
    { ...attributes, onchange: ({ target }) => choose(target.value) },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const checkbox = (label, checked, choose) =>
  h(
    "label",
    { class: "check", key: label },
    h("input", { type: "checkbox", checked, onchange: ({ target }) => choose(target.checked) }),
    label,
  );

export const aside = (text) => h("p", { class: "aside" }, text);

export const card = (title, ...children) =>
  h("section", { class: "card", key: title }, h("h2", {}, title), children);

/** A table whose first cell in each row is that row's heading. */
export const grid = (label, headings, rows, { people = false } = {}) =>
  h(
    "div",
    { class: classes("scrolls", { people }), tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((heading) => h("th", { scope: "col" }, heading)),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map(([first, ...rest]) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, first),
            rest.map((cell) => h("td", {}, cell)),
          ),
        ),
      ),
    ),
  );

/** A grid with a row for each player. */
export const playersGrid = (label, headings, rows) =>
  grid(label, ["Player", ...headings], rows, { people: true });

/** Save JSON as a file. A plain link would not send the token. */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
