// Buttons, fields, forms, cards, grids and QR codes.

import { pageRequest, session } from "../api/session.js";
import { classes, h } from "./dom.js";
import { attempt } from "./notices.js";

const busyAt = new WeakMap();

/**
 * A double tap is one request. An element is free again when its action ends, or as soon as the
 * match around it moves on, since the stream can bring a move before its answer does.
 * @param {Element} element @param {Action} action
 */
async function once(element, action) {
  const version = element.closest("[data-version]")?.getAttribute("data-version") ?? "";
  if (busyAt.get(element) === version) return;
  busyAt.set(element, version);
  element.ariaBusy = "true";
  await attempt(action);
  element.ariaBusy = null;
  if (busyAt.get(element) === version) busyAt.delete(element);
}

/**
 * With no `action` it is disabled, in the way that lets it keep the focus.
 * @param {Content} label @param {Action | false} action @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  /** @type {Attributes["onclick"]} */
  const onclick = action ? ({ currentTarget }) => once(currentTarget, action) : null;
  const key = attributes["aria-label"] ?? String(label);
  const state = { "aria-disabled": action ? null : true };
  return h("button", { type: "button", key, onclick, ...state, ...attributes }, label);
}

/**
 * An action that asks first.
 * @param {string} question @param {Action} action
 */
export const confirmed = (question, action) => () => confirm(question) && action();

/**
 * `submit` gets the named fields as an object. A field with `data-clears` is then emptied.
 * @param {Attributes} attributes
 * @param {(fields: Record<string, string>) => unknown} submit
 * @param {...Content} children
 */
export function form(attributes, submit, ...children) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const sent = event.target;
    once(sent, async () => {
      await submit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(sent))));
      if (sent.querySelector("[data-clears]")) sent.reset();
    });
  };
  return h("form", { ...attributes, onsubmit }, children);
}

// A browser sends no form with a wrong field in it, and can say so only at a field that shows.
addEventListener(
  "invalid",
  ({ target }) => {
    for (const details of document.querySelectorAll("details")) {
      if (target instanceof Node && details.contains(target)) details.open = true;
    }
  },
  true,
);

/** @param {string} label @param {Content} control */
export const field = (label, control) =>
  h("label", { class: "field", key: label }, h("span", {}, label), control);

/**
 * One text field and its button.
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} verb
 * @param {(text: string) => unknown} submit
 */
export const textForm = (label, attributes, verb, submit) =>
  form(
    { class: "ask", key: label },
    ({ text }) => submit(text.trim()),
    field(label, h("input", { name: "text", required: true, autocomplete: "off", ...attributes })),
    h("button", {}, verb),
  );

/**
 * Text to be copied: a tap selects all of it.
 * @param {string} label @param {string} value @param {Attributes} attributes
 */
export const copyable = (label, value, attributes = {}) =>
  field(label, h("input", { readonly: true, value, onclick: selectAll, ...attributes }));

/** @param {FieldEvent} event */
const selectAll = ({ target }) => target.select();

export const NAME = { maxlength: 40 };
export const CODE = {
  class: "code",
  maxlength: 64,
  autocapitalize: "characters",
  spellcheck: "false",
};

/**
 * `choices` are `[value, label]`.
 * @param {string[][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @param {Attributes} attributes
 */
export const select = (choices, chosen, choose, attributes = {}) =>
  h(
    "select",
    { ...attributes, onchange: ({ target }) => choose(target.value) },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} choose */
export const checkbox = (label, checked, choose) =>
  h(
    "label",
    { class: "check", key: label },
    h("input", { type: "checkbox", checked, onchange: ({ target }) => choose(target.checked) }),
    label,
  );

/** @param {string} text */
export const aside = (text) => h("p", { class: "aside" }, text);

/** @param {string} title @param {...Content} children */
export const card = (title, ...children) =>
  h("section", { class: "card", key: title }, h("h2", {}, title), children);

/**
 * A table whose first cell in each row is that row's heading.
 * @param {string} label @param {string[]} headings @param {Content[][]} rows
 */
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

/**
 * A grid with a row for each player.
 * @param {string} label @param {string[]} headings @param {Content[][]} rows
 */
export const playersGrid = (label, headings, rows) =>
  grid(label, ["Player", ...headings], rows, { people: true });

/**
 * Save a Blob as it is, or anything else as JSON. A plain link would not send the token.
 * @param {string} name @param {object} data
 */
export function download(name, data) {
  const blob =
    data instanceof Blob ? data : new Blob([JSON.stringify(data)], { type: "application/json" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const MARGIN = 4;
/** @type {Map<string, string[]>} Each link's rows of squares, or null while they are asked for. */
const known = new Map();

/**
 * Nothing until the squares have come, when it calls `redraw`. The link is always shown too.
 * @param {string} link @param {string} label @param {() => void} redraw
 */
export function qrCode(link, label, redraw) {
  if (!known.has(link) && session.player) {
    known.set(link, null);
    pageRequest("qr", { body: link }).then(
      ({ rows }) => {
        known.set(link, rows);
        redraw();
      },
      () => known.delete(link),
    );
  }
  const rows = known.get(link);
  if (!rows) return h("div", { class: "qr" });
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index + MARGIN} ${y + MARGIN}h${length}v1h${-length}z`,
    ),
  );
  return h(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    h("path", { d: runs.join("") }),
  );
}

/** @param {string} summary @param {...Content} children */
export const fold = (summary, ...children) =>
  h("details", { key: summary }, h("summary", {}, summary), h("div", { class: "stack" }, children));
