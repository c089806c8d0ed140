// The one rule for presses, by a finger, a mouse or the keyboard.
//
// A double press must not make a second move. So a control that has only just appeared, or come alive,
// at the spot of the last press is held for a moment: it ignores presses, and looks disabled. Every
// other press lands.
//
// For the keyboard, the spot is wherever the page moves the focus. A control whose `data-move` changes
// asks a new question, and so counts as having just appeared.

import { hold, isEnabled } from "./dom.js";

const CONTROLS = "button, a[href], input, select, label, summary";
// In milliseconds. The first is longer than a double tap, and shorter than two meant taps.
const SETTLING = 350;
const SETTLING_SLOWLY = 500; // For a mouse, after a dialog, and for a control marked `data-slow`.
const FINGER = 24; // Pixels by which the two taps of a double tap may differ.

/** @typedef {{x: number, y: number} | "focus"} Spot */

/** @type {Spot | null} */
let lastSpot = null;
/** @type {Map<Element | string, {until: number, move: string | null}>} The live controls there. */
let controlsAtSpot = new Map();
let wasInDialog = false;
let isByMouse = false;
let releaseTimer;

function isLive(/** @type {HTMLElement} */ control) {
  const dialog = document.querySelector("dialog[open]");
  const isBehindDialog = dialog !== null && !dialog.contains(control);
  return isEnabled(control) && !isBehindDialog;
}

function isAt(/** @type {Element} */ control, /** @type {Spot} */ spot) {
  if (spot === "focus") return control === document.activeElement;
  const { left, right, top, bottom, width } = control.getBoundingClientRect();
  const distance = Math.max(left - spot.x, spot.x - right, top - spot.y, spot.y - bottom);
  return width > 0 && distance <= FINGER;
}

function isSameSpot(/** @type {Spot} */ first, /** @type {Spot} */ second) {
  if (first === "focus" || second === "focus") return first === second;
  return Math.hypot(first.x - second.x, first.y - second.y) <= FINGER;
}

/** @param {boolean} holdsTheNew Whether a control that was not there before is held. */
function lookAtSpot(holdsTheNew) {
  const now = performance.now();
  const isInDialog = document.querySelector("dialog[open]") !== null;
  const before = controlsAtSpot;
  controlsAtSpot = new Map();
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(CONTROLS))) {
    let until = now;
    if (lastSpot && isAt(control, lastSpot) && isLive(control)) {
      // A button that is drawn afresh under the same key is still the same button.
      const identity = control.dataset.key ?? control;
      const move = control.getAttribute("data-move");
      const known = before.get(identity);
      const isSlow =
        (isByMouse && lastSpot !== "focus") || (wasInDialog && !isInDialog) || "slow" in control.dataset;
      if (known?.move === move) until = known.until;
      else if (holdsTheNew) until = now + (isSlow ? SETTLING_SLOWLY : SETTLING);
      controlsAtSpot.set(identity, { until, move });
    }
    hold(control, until > now);
  }
  wasInDialog = isInDialog;

  const waits = [...controlsAtSpot.values()].map(({ until }) => until - now).filter((wait) => wait > 0);
  clearTimeout(releaseTimer);
  if (waits.length) releaseTimer = setTimeout(() => lookAtSpot(true), Math.ceil(Math.min(...waits)));
}

/** Returns whether a press gets through to its target. */
function judgePress(/** @type {EventTarget} */ target, /** @type {Spot} */ spot) {
  const control = /** @type {HTMLElement} */ (target).closest(CONTROLS);
  const isRepeat = lastSpot !== null && isSameSpot(spot, lastSpot);
  lastSpot = spot;
  if (!isRepeat) controlsAtSpot.clear();
  lookAtSpot(false);
  return control?.getAttribute("aria-disabled") !== "true";
}

function stop(/** @type {Event} */ event) {
  event.preventDefault();
  event.stopPropagation();
}

function guardPointer() {
  let lands = true;
  // A tap sends mousedown too, and that is what opens a list or the keyboard.
  function onMouseDown(/** @type {MouseEvent} */ event) {
    lands = judgePress(event.target, { x: event.clientX, y: event.clientY });
    if (!lands) stop(event);
  }
  function onClick(/** @type {MouseEvent} */ event) {
    const isByPointer = event.detail > 0;
    if (isByPointer && !lands) stop(event);
    lands = true; // A screen reader may send a click with no press before it.
  }
  addEventListener("pointerdown", (event) => (isByMouse = event.pointerType === "mouse"), true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
}

function guardKeyboard() {
  let lands = true;
  const presses = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" || event.key === " ";
  function onKeyDown(/** @type {KeyboardEvent} */ event) {
    if (!presses(event)) return;
    const isHeldDown = event.repeat && event.key === "Enter";
    lands = judgePress(event.target, "focus") && !isHeldDown;
    if (!lands) stop(event);
  }
  // The space bar presses a button as it comes up.
  function onKeyUp(/** @type {KeyboardEvent} */ event) {
    if (presses(event) && !lands) stop(event);
  }
  addEventListener("keydown", onKeyDown, true);
  addEventListener("keyup", onKeyUp, true);
}

export function guardPresses() {
  guardPointer();
  guardKeyboard();
  const changes = new MutationObserver(() => lookAtSpot(true));
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open", "aria-disabled", "data-move"],
  });
  // The page moves the focus only as it changes. Otherwise a person has chosen the control.
  addEventListener("focusin", () => {
    const isByThePage = changes.takeRecords().length > 0;
    lookAtSpot(isByThePage);
  });
}
