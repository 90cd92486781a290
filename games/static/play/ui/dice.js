// Dice. The pips and the tumble are in css/table.css.

import { classes, h } from "./dom.js";

/** @param {number} face */
const side = (face) => h("span", { class: "face", "data-face": face });

/**
 * A cube with `face` to the front. It tumbles in whenever it is new to the page.
 * @param {number} face
 */
export function cube(face) {
  const around = [1, 2, 3].filter((low) => low !== face && low !== 7 - face);
  const faces = [face, ...around].flatMap((each) => [each, 7 - each]);
  return h("span", { class: "cube", "aria-hidden": true }, faces.map(side));
}

/**
 * A die lying still. With no face, it is the empty place for one.
 * @param {number} face
 */
export const flatDie = (face, { zero = false } = {}) =>
  h("span", { class: classes("face flat", { zero, empty: !face }), "data-face": face });

/**
 * Dice in a row, read out as their numbers, with empty places up to `places`.
 * @param {number[]} faces @param {{places?: number, zeroFace?: number}} options
 */
export function diceRow(faces, { places = 0, zeroFace } = {}) {
  const label = faces.length ? { role: "img", "aria-label": faces.join(", ") } : {};
  return h(
    "span",
    { class: "dice", ...label },
    Array.from({ length: Math.max(places, faces.length) }, (_, index) =>
      flatDie(faces[index], { zero: index < faces.length && faces[index] === zeroFace }),
    ),
  );
}

/**
 * A throw that is only to be looked at. A new `key` throws the dice again.
 * @param {number[]} faces
 * @param {string | number} key
 * @param {(face: number, position: number) => Record<string, boolean>} flagsOf
 */
export const thrown = (faces, key, flagsOf = () => ({})) =>
  h(
    "div",
    { class: "throw", key, role: "img", "aria-label": `Thrown: ${faces.join(", ")}` },
    faces.map((face, position) =>
      h("span", { class: classes("die", flagsOf(face, position)) }, cube(face)),
    ),
  );
