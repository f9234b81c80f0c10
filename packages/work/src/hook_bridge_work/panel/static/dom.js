// Builds elements from text alone, and updates the page in place so that focus survives.

// Controls, and the marks that reorder text, could make one command look like another.
const HIDDEN = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const isGiven = (value) => value !== null && value !== undefined && value !== false;
const TOAST_MS = 4000;
let fading;

/** `tag` may have classes, as in "p.muted". A string among `children` is only ever text. */
export function element(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  if (classes.length) made.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "style") Object.assign(made.style, value);
    else if (isGiven(value)) made.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity).filter(isGiven)) {
    made.append(child instanceof Node ? child : String(child).replace(HIDDEN, escaped));
  }
  return made;
}

/** Make the children of the element with this id look like `children`. */
export function show(id, ...children) {
  const parent = document.getElementById(id);
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  patchChildren(parent, element("div", {}, children));
  if (focused && !focused.isConnected) {
    parent.closest("section")?.querySelector("h2").focus({ preventScroll: true });
  }
}

/** Say something briefly, at the foot of the window. */
export function toast(text) {
  clearTimeout(fading);
  show("toast", text);
  fading = setTimeout(() => show("toast"), TOAST_MS);
}

export function patchChildren(parent, model) {
  const old = keyed(parent);
  const wanted = [...keyed(model)].map(([key, node]) => (old.has(key) ? patch(old.get(key), node) : node));
  const kept = new Set(wanted);
  for (const node of old.values()) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    // Moving an element drops its focus, so the others move around it.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function keyed(parent) {
  const keyOf = (node, index) => `${node.nodeName} ${node.dataset?.key ?? index}`;
  return new Map([...parent.childNodes].map((node, index) => [keyOf(node, index), node]));
}

function patch(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue; // `open` is the user's
    if (name === "style")
      node.style.cssText = model.style.cssText; // the CSP bars the attribute
    else if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  patchChildren(node, model);
  return node;
}
