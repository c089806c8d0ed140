// Faces, nets and cubes.

import { data, numbersOf } from "../data.js";
import { button, element } from "../dom.js";
import { dieName, playerName, seatName, widthOf, words } from "../words.js";

/** In play a blank face shows a 0, so that it cannot pass for a die that has not landed. */
export function faceView(number, className = "", showsZero = false) {
  const pips = [...data.pips[number]].map(Number).map((place) => {
    const pip = element("span", { class: "pip" });
    pip.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
    return pip;
  });
  const zero = showsZero && !number ? [element("span", { class: "nought" }, "0")] : [];
  return element("span", { class: `face ${className}` }, ...pips, ...zero);
}

/** Lays out as a net the six faces that `faceAt(name, at)` makes. */
export function netOf(attributes, faceAt) {
  const faces = data.faceNames.map((name, at) => {
    const face = faceAt(name, at);
    const [column, row] = data.net[name];
    face.style.gridArea = `${row + 1} / ${column + 1}`;
    return face;
  });
  return element("div", { class: "net", ...attributes }, ...faces);
}

export function netView(die) {
  const attributes = { role: "img", "aria-label": words("netLabel", ...die.faces) };
  return netOf(attributes, (name, at) => faceView(die.faces[at], name));
}

export function cubeView(die, showsZero = false) {
  return element(
    "div",
    { class: "cube" },
    ...data.faceNames.map((name, at) => faceView(die.faces[at], name, showsZero)),
  );
}

// In the order of the faces: the turn that brings each towards the viewer.
const TO_THE_FRONT = [
  "rotateX(-90deg)",
  "rotateX(90deg)",
  "rotateY(0deg)",
  "rotateY(180deg)",
  "rotateY(-90deg)",
  "rotateY(90deg)",
];

/** A cube that shows `face`, after tumbling for `time` milliseconds. */
export function landedCube(die, face, time = 0) {
  const cube = cubeView(die, true);
  const side = die.faces.indexOf(face);
  const pose = (lift, x, y) =>
    `translateY(${lift}px) rotateX(${x}deg) rotateY(${y}deg) ${TO_THE_FRONT[side]}`;
  cube.children[side].classList.add("landed");
  const inTheAir = pose(-28, -460, -282);
  const atRest = pose(0, -10, -12); // A slight tilt shows that it is a cube.
  cube.style.transform = atRest;
  if (time) cube.animate({ transform: [inTheAir, atRest] }, { duration: time, easing: "ease-out" });
  return cube;
}

// How far each key turns a cube to the right, and down.
const DEGREES_BY_KEY = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] };

/**
 * A cube to drag, or to turn with the arrow keys. `facing` is -1 for a reflection.
 * `partner` gives its mirror image, if one is to turn along with it.
 */
export function turnableCube(die, facing, partner = () => null) {
  const cube = cubeView(die);
  const label = words("cubeLabel", dieName(die));
  const stage = element(
    "div",
    { class: "stage", tabindex: 0, role: "application", "aria-label": label },
    cube,
  );
  const resetButton = button(
    { class: "reset", "aria-label": words("reset", dieName(die)) },
    () => {
      stage.focus();
      own.reset();
      partner()?.reset();
    },
    "↺",
  );
  let pose;
  let grip = null;

  const own = {
    view: element("div", { class: "turnable" }, stage, resetButton),
    turn(right, down) {
      pose = new DOMMatrix().rotate(-down, right, 0).multiply(pose);
      cube.style.transform = pose.toString();
      resetButton.hidden = false;
    },
    reset() {
      pose = new DOMMatrix().rotate(0, -30 * facing, 0);
      own.turn(0, 24);
      resetButton.hidden = true;
    },
  };
  function turnByHand(right, down) {
    own.turn(right, down);
    partner()?.turn(-right, down);
  }
  own.reset();

  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    grip = event;
  });
  stage.addEventListener("pointermove", (event) => {
    if (!grip) return;
    const right = event.clientX - grip.clientX;
    const down = event.clientY - grip.clientY;
    // A finger that sets off up or down is scrolling.
    if (grip.type === "pointerdown" && event.pointerType === "touch" && Math.abs(right) <= Math.abs(down)) {
      return;
    }
    turnByHand(right, down);
    grip = event;
  });
  stage.addEventListener("lostpointercapture", () => (grip = null));
  stage.addEventListener("keydown", (event) => {
    const step = DEGREES_BY_KEY[event.key];
    if (!step) return;
    event.preventDefault();
    turnByHand(...step);
  });
  return own;
}

/** A die in a row of many: its name or else its numbers, and its face once it has one. */
export function tokenView(/** @type {import("../data.js").Die} */ die, face = null, byNumbers = false) {
  const name = element("bdi", {}, byNumbers ? numbersOf(die).filter(Boolean).join("") || "0" : dieName(die));
  if (face === null) return element("li", { class: "token", title: dieName(die) }, name);
  return element(
    "li",
    { class: `token rolled ${face ? "" : "zero"}`, title: dieName(die) },
    name,
    " ",
    element("b", {}, face),
  );
}

/** A die's name with its numbers under it. */
export const numberedView = (/** @type {import("../data.js").Die} */ die) =>
  element(
    "li",
    { class: "token" },
    element("bdi", {}, dieName(die)),
    " ",
    element("small", {}, numbersOf(die).join("")),
  );

/** Each row is a label, a number of ways out of `whole`, and a class for its bar. */
export function oddsView(rows, whole) {
  const cells = rows.flatMap(([label, ways, className = ""]) => {
    const bar = element("span", { class: `bar ${className}` });
    const share = `${((100 * ways) / whole).toFixed(1)}%`;
    bar.style.width = share;
    return [
      element("span", { class: "label" }, label),
      bar,
      element("span", {}, `${ways}/${whole} · ${share}`),
    ];
  });
  return element("div", { class: "odds" }, ...cells);
}

/** The mark on a seat that the computer plays, whatever that seat is called. */
export const computerMark = (
  /** @type {import("../rules/game.js").Game} */ game,
  /** @type {number} */ seat,
) =>
  game.players[seat] === "human" ? "" : element("span", { class: "computer-mark" }, words("computerMark"));

/** A seat's name, in smaller type if that lets it fit. */
export function nameView(/** @type {import("../rules/game.js").Game} */ game, /** @type {number} */ seat) {
  const name = seatName(game, seat);
  const view = element("bdi", { class: "name", title: playerName(game, seat) }, element("span", {}, name));
  view.style.setProperty("--ems", String(widthOf(name)));
  return view;
}
