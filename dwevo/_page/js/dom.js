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

export const isEnabled = (/** @type {HTMLElement} */ control) =>
  (control.dataset.afterHold ?? control.getAttribute("aria-disabled")) !== "true";

/** Unlike `disabled`, this leaves the keyboard's focus where it is. A hold outlasts it. */
export function enable(/** @type {HTMLElement} */ control, /** @type {boolean} */ isOn) {
  if ("afterHold" in control.dataset) control.dataset.afterHold = String(!isOn);
  else control.setAttribute("aria-disabled", String(!isOn));
}

/** Disables a control for a moment, and then gives it back the state that it should have by then. */
export function hold(/** @type {HTMLElement} */ control, /** @type {boolean} */ isHeld) {
  const { afterHold } = control.dataset;
  if (isHeld && afterHold === undefined) {
    control.dataset.afterHold = control.getAttribute("aria-disabled") ?? "false";
    control.setAttribute("aria-disabled", "true");
  } else if (!isHeld && afterHold !== undefined) {
    delete control.dataset.afterHold;
    control.setAttribute("aria-disabled", afterHold);
  }
}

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
 * Gives an element new children, and keeps the controls that have not changed, since a press may be
 * under way on one. If one that is replaced had the focus, its successor or the first gets it.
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
