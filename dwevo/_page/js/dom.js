// Small helpers for the document.

import { words } from "./words.js";

/** @type {(id: string) => any} The page's own markup says which kind of element each is. */
export const find = (id) => document.getElementById(id);

/**
 * Strings among the children become text nodes, so no name is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export const enable = (control, isEnabled) => control.setAttribute("aria-disabled", !isEnabled);

export function onPress(control, action) {
  control.addEventListener("click", () => {
    if (control.getAttribute("aria-disabled") !== "true") action();
  });
  return control;
}

export const button = (attributes, action, ...children) =>
  onPress(element("button", { type: "button", ...attributes }, ...children), action);

/** Replaces the children that have changed, and of an item in a list only the parts that have. */
function updateChildren(/** @type {Element} */ parent, /** @type {Element[]} */ children) {
  const before = [...parent.children];
  children.forEach((child, at) => {
    const old = before[at];
    if (!old) parent.append(child);
    else if (old.isEqualNode(child)) return;
    else if (isSameItem(old, child)) updateChildren(old, [...child.children]);
    else old.replaceWith(child);
  });
  for (const surplus of before.slice(children.length)) surplus.remove();
}

const isSameItem = (/** @type {Element} */ old, /** @type {Element} */ item) =>
  old.matches("li") && old.cloneNode().isEqualNode(item.cloneNode());

/**
 * Gives an element new children, and keeps the controls that have not changed: a new control ignores
 * presses for a moment. If one that is replaced had the focus, its successor or the first gets it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function refill(parent, children) {
  const focused = document.activeElement;
  const hadFocus = parent.contains(focused);
  updateChildren(parent, children);
  const keptFocus = focused !== parent && focused.isConnected;
  if (!hadFocus || keptFocus) return;
  const controls = [...parent.querySelectorAll("button"), ...parent.querySelectorAll("select")];
  const successor = controls.find((control) => control.dataset.key === focused.getAttribute("data-key"));
  (successor ?? controls[0] ?? parent).focus({ preventScroll: true });
}

/** A sentence that starts with a name. If it is too long for its line, only the name gives way. */
export function nameFirst(/** @type {string} */ sentence, /** @type {string} */ name) {
  if (!sentence.startsWith(name)) return sentence ? [element("span", {}, sentence)] : [];
  return [element("bdi", {}, name), element("span", {}, sentence.slice(name.length))];
}

export const announce = (sentence) => find("announcer").replaceChildren(element("p", {}, sentence));

/** @returns {Promise<boolean>} */
export function confirmed(/** @type {string} */ question, /** @type {string} */ yes, ...values) {
  const dialog = find("question");
  find("question-text").textContent = words(question, ...values);
  find("question-yes").textContent = words(yes, ...values);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }),
  );
}
