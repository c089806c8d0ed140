// The one rule for presses, by a finger, a mouse or the keyboard.
//
// A double press must not make a second move. So a press is ignored if its control has only just
// appeared, or come alive, at the spot of the last press. It is also ignored while the person keeps
// drumming on that spot. Every other press lands.
//
// For the keyboard, the spot is wherever the page moves the focus. A control whose `data-move` changes
// asks a new question, and so counts as having just appeared.

const CONTROLS = "button, a[href], input, select, label, summary";
const SETTLING = 350; // Milliseconds: longer than a double tap, and shorter than two meant taps.
const DRUMMING = 600; // Milliseconds: the longest pause between the presses of somebody who is drumming.
const FINGER = 24; // Pixels by which the two taps of a double tap may differ.
const LONG_AGO = -Infinity;

/** @typedef {{x: number, y: number} | "focus"} Spot */

/** @type {{spot: Spot, time: number, landed: boolean} | null} */
let lastPress = null;
/** @type {Map<Element, {since: number, move: string | null}>} The live controls at its spot. */
let controlsAtSpot = new Map();

function isLive(/** @type {Element} */ control) {
  const dialog = document.querySelector("dialog[open]");
  const isBehindDialog = dialog !== null && !dialog.contains(control);
  return control.getAttribute("aria-disabled") !== "true" && !isBehindDialog;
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

/** @param {number} now When the controls that were not there before are taken to have appeared. */
function lookAtSpot(now) {
  if (!lastPress) return;
  const before = controlsAtSpot;
  controlsAtSpot = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!isAt(control, lastPress.spot) || !isLive(control)) continue;
    const move = control.getAttribute("data-move");
    const known = before.get(control);
    controlsAtSpot.set(control, known?.move === move ? known : { since: now, move });
  }
}

/** Returns whether a press gets through to its target. */
function judgePress(/** @type {EventTarget} */ target, /** @type {Spot} */ spot) {
  const now = performance.now();
  const control = /** @type {Element} */ (target).closest(CONTROLS);
  const isRepeat = lastPress !== null && isSameSpot(spot, lastPress.spot);
  const since = (isRepeat ? controlsAtSpot.get(control)?.since : null) ?? LONG_AGO;

  const isSettling = now - since < SETTLING;
  const isDrumming = since !== LONG_AGO && !lastPress.landed && now - lastPress.time < DRUMMING;
  const isIgnored = isSettling || isDrumming;
  const landed = control !== null && isLive(control) && !isIgnored;

  lastPress = { spot, time: now, landed };
  if (!isIgnored) controlsAtSpot.clear();
  lookAtSpot(LONG_AGO);
  return landed || control === null;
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
  const changes = new MutationObserver(() => lookAtSpot(performance.now()));
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open", "aria-disabled", "data-move"],
  });
  // The page moves the focus only as it changes. Otherwise a person has chosen the control.
  addEventListener("focusin", () => {
    const isByThePage = changes.takeRecords().length > 0;
    lookAtSpot(isByThePage ? performance.now() : LONG_AGO);
  });
}
