// Building elements. Strings become text nodes, so a player's name can never be markup.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "line", "polyline", "circle", "text"]);

/**
 * `h("a", {href: "#/"}, "Home")`. Attributes and children that are null, undefined or false are
 * left out. A `key` tells `patch` which element is which from one drawing to the next.
 */
export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (isShown(value)) {
      element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
    }
  }
  // A screen's heading is given the focus on arrival.
  if (tag === "h1") element.tabIndex = -1;
  element.append(...children.flat(Infinity).filter(isShown));
  return element;
}

const isShown = (value) => value != null && value !== false;

/** `classes("die", {picked: true, small: false})` is "die picked". */
export const classes = (always, flags) =>
  [always, ...Object.keys(flags).filter((name) => flags[name])].join(" ");

/** Text for screen readers alone. */
export const spoken = (text) => h("span", { class: "spoken" }, text);
