"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = new Map(data.dice.map((die) => [die.id, die]));
const find = (id) => document.getElementById(id);
let language = navigator.language.startsWith("ja") ? "ja" : "en";

/** The sentence called `key`, with each {0}, {1}... filled in. */
function words(key, ...values) {
  return data.words[language][key].replace(/\{(\d)\}/g, (_, place) => values[place]);
}

/** Strings among the children become text nodes, so no name is ever read as markup. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const hasTwin = (die) => die.mirrorId !== die.id;

// Dice

function faceView(number, className = "") {
  const pips = [...data.pips[number]].map((place) => {
    const pip = element("span", { class: "pip" });
    pip.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
    return pip;
  });
  return element("span", { class: `face ${className}` }, ...pips);
}

function netView(die) {
  const faces = data.faceNames.map((name, at) => {
    const face = faceView(die.faces[at], name);
    const [column, row] = data.net[name];
    face.style.gridArea = `${row + 1} / ${column + 1}`;
    return face;
  });
  return element("div", { class: "net", role: "img", "aria-label": words("netLabel", ...die.faces) }, ...faces);
}

/** A cube to drag, or to turn with the arrow keys. `onTurn` hears of each turn. */
function cubeView(die, facing, onTurn) {
  const faces = data.faceNames.map((name, at) => faceView(die.faces[at], name));
  const cube = element("div", { class: "cube" }, ...faces);
  const label = words("cubeLabel", die.name);
  const stage = element("div", { class: "stage", tabindex: 0, role: "application", "aria-label": label }, cube);
  let pose = new DOMMatrix();

  function turn(right, down) {
    pose = new DOMMatrix().rotate(-down, right, 0).multiply(pose);
    cube.style.transform = pose.toString();
  }
  function turnByHand(right, down) {
    turn(right, down);
    onTurn?.(right, down);
  }
  turn(-30 * facing, 0);
  turn(0, 24);

  let grip = null;
  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    grip = event;
  });
  stage.addEventListener("pointermove", (event) => {
    if (!grip) return;
    turnByHand(event.clientX - grip.clientX, event.clientY - grip.clientY);
    grip = event;
  });
  stage.addEventListener("lostpointercapture", () => (grip = null));
  stage.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] }[event.key];
    if (!step) return;
    event.preventDefault();
    turnByHand(...step);
  });
  return { stage, turn };
}

/** Each row is a label, a number of ways out of `whole`, and a class for its bar. */
function oddsView(rows, whole) {
  const cells = rows.flatMap(([label, ways, className = ""]) => {
    const bar = element("span", { class: `bar ${className}` });
    bar.style.width = percent(ways, whole);
    return [element("span", {}, label), bar, element("span", {}, `${ways}/${whole} · ${percent(ways, whole)}`)];
  });
  return element("div", { class: "odds" }, ...cells);
}

function cardView(die, stage) {
  const numbers = [...new Set(die.faces)].sort((a, b) => a - b);
  const rows = numbers.map((number) => [number, die.faces.filter((face) => face === number).length]);
  const twin = hasTwin(die) ? element("p", {}, words("twinOf", byId.get(die.mirrorId).name)) : "";
  return element(
    "article",
    { class: "card", "data-id": die.id },
    element("h3", {}, element("bdi", {}, die.name), element("code", {}, die.id)),
    stage,
    netView(die),
    oddsView(rows, 6),
    element("p", {}, die.isDwevo ? words("variance", die.variance) : words("notDwevo")),
    twin,
  );
}

function filterCards() {
  const fold = (text) => text.normalize("NFKC").trim().toLowerCase();
  const query = fold(find("search").value);
  const names = (die) => [die.name, die.asciiName].map(fold);
  // A whole name wins: "x" should find X, and not every id.
  const isName = data.dice.some((die) => names(die).includes(query));
  const matches = (die) =>
    isName ? names(die).includes(query) : [...names(die), die.id].some((text) => text.includes(query));
  const cards = [...find("cards").children];
  for (const card of cards) {
    const die = byId.get(card.dataset.id);
    const hasNumbers = ["", die.numbers].includes(find("numbers").value);
    card.hidden = !matches(die) || !hasNumbers || (find("twins").checked && !hasTwin(die));
  }
  find("shown").textContent = words("shown", cards.filter((card) => !card.hidden).length, cards.length);
}

/** Two cubes that turn as a die and its reflection do. */
function pairView(die) {
  const [top, bottom, front, back, right, left] = die.faces;
  const twin = byId.get(die.mirrorId);
  const cubes = [
    cubeView(die, 1, (right, down) => cubes[1].turn(-right, down)),
    cubeView({ ...twin, faces: [top, bottom, front, back, left, right] }, -1, (right, down) => cubes[0].turn(-right, down)),
  ];
  return element("div", { class: "pair" }, cardView(die, cubes[0].stage), cardView(twin, cubes[1].stage));
}

// Duel

function showDuel() {
  const [first, second] = ["first", "second"].map((id) => byId.get(find(id).value));
  const [rows, columns] = [first, second].map((die) => [...die.faces].sort((a, b) => a - b));
  const result = (a, b) => (a > b ? "win" : a < b ? "lose" : "tie");
  const results = rows.flatMap((a) => columns.map((b) => result(a, b)));
  const labels = { win: words("wins", first.name), tie: words("tie"), lose: words("wins", second.name) };
  const odds = Object.entries(labels).map(([kind, label]) => [label, results.filter((r) => r === kind).length, kind]);
  find("duel-odds").replaceChildren(oddsView(odds, results.length));

  const cell = (a, b) => element("td", { class: result(a, b) }, { win: ">", tie: "=", lose: "<" }[result(a, b)]);
  find("duel-grid").replaceChildren(
    element("caption", {}, words("gridCaption", first.name, second.name)),
    element("tr", {}, element("td"), ...columns.map((b) => element("th", { scope: "col" }, b))),
    ...rows.map((a) => element("tr", {}, element("th", { scope: "row" }, a), ...columns.map((b) => cell(a, b)))),
  );
}

// Bag

/** The dice drawn so far, each with its face (null until rolled) and its owner (0 for nobody). */
let tray = [];
const pick = (items) => items[Math.floor(Math.random() * items.length)];

function diceInBag() {
  const isOut = (die) => !find("replace").checked && tray.some((drawn) => drawn.die === die);
  return data.dice.filter((die) => (die.isDwevo || find("blank").checked) && !isOut(die));
}

function draw(rolls) {
  const die = pick(diceInBag());
  if (!die) return;
  tray.push({ die, face: rolls ? pick(die.faces) : null, owner: 0, isForSale: !rolls });
  showBag();
}

function trayView(drawn) {
  const { die, face } = drawn;
  const shown = face === null ? element("span", { class: "face unrolled" }, "?") : faceView(face);
  const name = element("b", {}, element("bdi", {}, die.name), face === null ? "" : `: ${face}`);
  const item = element("li", {}, shown, name, element("small", {}, die.numbers.replaceAll("-", " ")));
  if (drawn.isForSale) {
    const choices = [words("nobody"), words("player", 1), words("player", 2)];
    const owner = element("select", { "aria-label": words("owner", die.name) }, ...choices.map((text) => new Option(text)));
    owner.selectedIndex = drawn.owner;
    owner.addEventListener("change", () => {
      drawn.owner = owner.selectedIndex;
      showBagStatus();
    });
    item.append(owner);
  }
  return item;
}

function showBagStatus() {
  const total = (dice) => sum(dice.map((drawn) => drawn.face ?? 0));
  const last = tray.at(-1);
  const parts = last ? [last.face === null ? words("drew", last.die.name) : words("rolled", last.die.name, last.face)] : [];
  if (tray.some((drawn) => drawn.owner)) {
    for (const player of [1, 2]) {
      const hand = tray.filter((drawn) => drawn.owner === player);
      parts.push(words("hand", player, hand.length, total(hand)));
    }
  } else {
    parts.push(words("total", total(tray)));
  }
  find("bag-status").textContent = parts.join(" ");
}

function showBag() {
  const left = diceInBag();
  const faces = left.flatMap((die) => die.faces);
  const zeros = faces.filter((face) => face === 0).length;
  find("tray").replaceChildren(...tray.map(trayView));
  find("left").textContent = left.length
    ? words("left", left.length, left.map((die) => die.name).join(" "), percent(zeros, faces.length))
    : words("empty");
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  for (const id of ["roll", "draw"]) find(id).setAttribute("aria-disabled", !left.length);
  for (const id of ["roll-all", "refill"]) find(id).setAttribute("aria-disabled", !tray.length);
  showBagStatus();
}

function refill() {
  tray = [];
  showBag();
}

// The page

function showAll() {
  document.documentElement.lang = language;
  for (const slot of document.querySelectorAll("[data-words]")) slot.textContent = words(slot.dataset.words);
  for (const list of document.querySelectorAll("[data-list]")) {
    list.replaceChildren(...data.words[language][list.dataset.list].map((rule) => element("li", {}, rule)));
  }
  find("language").lang = language === "en" ? "ja" : "en";
  find("letters").textContent = data.customLetters ?? words("provisional");
  find("numbers").options[0].text = words("anyNumbers");
  find("cards").replaceChildren(...data.dice.map((die) => cardView(die, cubeView(die, 1).stage)));
  find("pairs").replaceChildren(...data.dice.filter((die) => die.id > die.mirrorId).map(pairView));
  filterCards();
  showDuel();
  showBag();
}

const kinds = [...new Set(data.dice.map((die) => die.numbers))].sort();
find("numbers").append(new Option("", ""), ...kinds.map((numbers) => new Option(numbers)));
for (const id of ["first", "second"]) {
  find(id).append(...data.dice.map((die) => new Option(`${die.name} (${die.numbers})`, die.id)));
  find(id).addEventListener("change", showDuel);
}
find("second").selectedIndex = data.dice.length >> 1;
for (const id of ["search", "numbers", "twins"]) find(id).addEventListener("input", filterCards);
for (const id of ["replace", "blank"]) find(id).addEventListener("change", refill);
find("refill").addEventListener("click", refill);
find("roll").addEventListener("click", () => draw(true));
find("draw").addEventListener("click", () => draw(false));
find("roll-all").addEventListener("click", () => {
  for (const drawn of tray) drawn.face = pick(drawn.die.faces);
  showBag();
});
find("language").addEventListener("click", () => {
  language = language === "en" ? "ja" : "en";
  showAll();
});
showAll();
