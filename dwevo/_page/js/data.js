// What the package put into the page.

/**
 * @typedef {{id: string, name: string, faces: number[]}} Die
 * @typedef {Die & {asciiName: string, numbers: string, variance: string, mirrorId: string,
 *   isDwevo: boolean, atRest: number[]}} Listed A die of the catalogue.
 */

/**
 * @type {{dice: Listed[], faceNames: string[], rotations: number[][], net: Record<string, number[]>,
 *   pips: string[], authors: Record<string, string>, lettersBy: string | null, maxName: number,
 *   log: {name: string, version: number, maxBytes: number}, auction: any, variants: Record<string, any>,
 *   values: Record<string, any>, automata: Record<string, any>, words: Record<string, any>}}
 */
export const data = JSON.parse(document.getElementById("data").textContent);
export const diceById = new Map(data.dice.map((die) => [die.id, die]));
export const theSet = data.dice.filter((die) => die.isDwevo);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const range = (from, to) => Array.from({ length: Math.max(to - from + 1, 0) }, (_, at) => from + at);
/** @param {Die} die */
export const numbersOf = (die) => [...die.faces].sort((a, b) => b - a);
/** @param {Die} die */
export const zeroShareOf = (die) => die.faces.filter((face) => face === 0).length / 6;
export const letThePageDraw = () => new Promise((resume) => setTimeout(resume));
/** @param {string} text */
export const folded = (text) => text.normalize("NFKC").trim().toLowerCase();
export const spellingsOf = (die) => [folded(die.name), folded(die.asciiName)];
