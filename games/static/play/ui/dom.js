// Building elements, and patching them into the page. Strings become text nodes, so a player's name
// can never be markup.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "line", "polyline", "circle", "text"]);

/**
 * `h("a", {href: "#/"}, "Home")`. Attributes and children that are null, undefined or false are
 * left out. A `key` tells `patch` which element is which from one drawing to the next.
 * @param {string} tag @param {Attributes} attributes @param {...Content} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, `${value}`);
    else if (isShown(value)) {
      element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : `${value}`);
    }
  }
  // A screen's heading is given the focus on arrival.
  if (tag === "h1") element.tabIndex = -1;
  element.append(...children.flatMap(nodesOf));
  return element;
}

/** @type {(content: Content) => (Node | string)[]} */
const nodesOf = (content) => {
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (!isShown(content)) return [];
  return [content instanceof Node ? content : `${content}`];
};

/** @param {unknown} value */
const isShown = (value) => value != null && value !== false;

/**
 * `classes("die", {picked: true, small: false})` is "die picked".
 * @param {string} always @param {Record<string, unknown>} flags
 */
export const classes = (always, flags) =>
  [always, ...Object.keys(flags).filter((name) => flags[name])].join(" ");

/**
 * Text for screen readers alone.
 * @param {string} text
 */
export const spoken = (text) => h("span", { class: "spoken" }, text);

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/**
 * Make the children of `root` like those of `wanted`. Screens draw themselves afresh on every
 * change. Only the differences reach the page, so the focus, half-typed text and running
 * animations all survive an update.
 * @param {Element} root @param {Element} wanted
 */
export function patch(root, wanted) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  patchChildren(root, wanted);
  if (!focused || focused === document.activeElement) return;
  // If the focused control has gone, move to the one that the screen marks as next.
  const heir = root.querySelector("[data-next]") ?? root.querySelector("h1");
  /** @type {HTMLElement} */ (focused.isConnected ? focused : heir).focus({ preventScroll: true });
}

/** @param {Node} parent @param {Node} wanted */
function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const index = spare.findIndex((old) => identity(old) === identity(child));
    return index < 0 ? child : patchNode(spare.splice(index, 1)[0], child);
  });
  for (const old of spare) old.remove();
  children.forEach((child, index) => {
    const there = parent.childNodes[index] ?? null;
    if (child !== there) parent.insertBefore(child, there);
  });
}

/**
 * With no key, an element is known by its tag and its first class.
 * @param {Node} node
 */
const identity = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`
    : node.nodeName;

/** @param {ChildNode} node @param {ChildNode} wanted */
function patchNode(node, wanted) {
  if (node instanceof Element) patchElement(node, /** @type {Element} */ (wanted));
  else if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
  return node;
}

/**
 * @typedef {Element & {value?: string, checked?: boolean}} MaybeField
 * @param {MaybeField} node @param {MaybeField} wanted
 */
function patchElement(node, wanted) {
  const { value, checked } = wanted;
  const setsValue =
    node.tagName === "SELECT" || node.getAttribute("value") !== wanted.getAttribute("value");
  patchAttributes(node, wanted);
  patchChildren(node, wanted);
  for (const name of HANDLERS) Reflect.set(node, name, Reflect.get(wanted, name));
  if (setsValue && node.value !== value) node.value = value;
  if (node.tagName === "INPUT") node.checked = checked;
}

/** @param {Element} node @param {Element} wanted */
function patchAttributes(node, wanted) {
  for (const name of node.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice.
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}
