/**
 * Views are plain data, made by `h` from the state. `render` makes the page match them, and keeps each element that it can, so
 * that neither the focus nor a press is lost. Text only ever becomes text nodes, never markup.
 */

import { changed } from "../core/changes.js";

/**
 * @typedef {Record<string, any>} Attributes a function listens for the event of that name. `key` tells siblings apart, and
 *   `mounted` is given the element once it is on the page
 * @typedef {{tag: string, attributes: Attributes, children: Child[], from?: unknown, make?: () => Child}} View
 * @typedef {View | string | number | boolean | null | undefined | Child[]} Child a boolean, like nothing, shows nothing
 */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["value", "checked"];
const MOVES = /^(pointer|touch|wheel)/; // these come too often to draw the page after each

/** @type {WeakMap<Node, {slot: string, view: View | string}>} */
const drawn = new WeakMap();

/** @param {string} selector such as "p#note.soft" @param {(Attributes | Child)[]} rest its attributes, if any, and its children @returns {View} */
export function h(selector, ...rest) {
  const [head, ...classes] = selector.split(".");
  const [tag, id] = head.split("#");
  const first = /** @type {any} */ (rest[0]);
  const given = first?.constructor === Object && !first.tag ? /** @type {Attributes} */ (rest.shift()) : {};
  const attributes = { id, ...given, class: [...classes, given.class].flat().filter(Boolean).join(" ") || null };
  return { tag, attributes, children: /** @type {Child[]} */ (rest) };
}

/** Its children are made again only when `from` differs, for parts that are slow to make. @param {View} view @param {unknown} from @param {() => Child} make @returns {View} */
export function lazy(view, from, make) {
  return { ...view, from: JSON.stringify(from), make };
}

/** @param {Element | ShadowRoot} parent @param {Child} content */
export function render(parent, content) {
  /** @type {(() => void)[]} */
  const mounts = [];
  fill(parent, content, mounts);
  for (const mount of mounts) mount();
}

/** A child's slot is its key, its id or else its place, which the children that show nothing keep too. @param {Child} child @returns {[string, View | string][]} */
function slots(child, place = "") {
  if (Array.isArray(child)) return child.flatMap((inner, index) => slots(inner, `${place}.${index}`));
  if (!child || child === true) return [];
  if (typeof child !== "object") return [[place, String(child)]];
  return [[`${child.tag} ${child.attributes.key ?? child.attributes.id ?? place}`, child]];
}

/** @param {Element | ShadowRoot} parent @param {Child} content @param {(() => void)[]} mounts */
function fill(parent, content, mounts) {
  const before = [...parent.childNodes];
  const old = new Map(before.map((node) => [drawn.get(node)?.slot, node]));
  const nodes = slots(content).map(([slot, view]) => {
    const node = old.get(slot) ?? created(parent, view, mounts);
    old.delete(slot);
    if (typeof view !== "string") update(/** @type {Element} */ (node), view, mounts);
    else if (node.nodeValue !== view) node.nodeValue = view;
    drawn.set(node, { slot, view });
    return node;
  });
  const kept = new Set(nodes);
  for (const node of before) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    // A node that has gone further down is passed over, so that the others need not move.
    if (node === next || node === next?.nextSibling) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Element | ShadowRoot} parent @param {View | string} view @param {(() => void)[]} mounts @returns {ChildNode} */
function created(parent, view, mounts) {
  if (typeof view === "string") return document.createTextNode("");
  const inSvg = view.tag === "svg" || /** @type {Element} */ (parent).namespaceURI === SVG;
  const element = inSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
  if (view.attributes.mounted) mounts.push(() => view.attributes.mounted(element));
  return element;
}

/** @this {Element} @param {Event} event */
function listener(event) {
  /** @type {View | undefined} */ (drawn.get(this)?.view)?.attributes[event.type]?.(event);
  if (!MOVES.test(event.type)) changed();
}

/** @param {Element} element @param {View} view @param {(() => void)[]} mounts */
function update(element, { attributes, children, from, make }, mounts) {
  const before = /** @type {View | undefined} */ (drawn.get(element)?.view);
  if (!make) fill(element, children, mounts);
  else if (from !== before?.from) fill(element, make(), mounts);
  for (const name of Object.keys({ ...before?.attributes, ...attributes })) {
    const value = attributes[name];
    if (value === before?.attributes[name] || name === "key" || name === "mounted") continue;
    if (typeof value === "function") element.addEventListener(name, listener, { passive: false });
    else if (PROPERTIES.includes(name)) Object.assign(element, { [name]: value ?? "" });
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
