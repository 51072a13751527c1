// A red seven-segment display.

import { makeShape, setAttribute } from "./dom.js";

// The usual names: a is the top, b to f go on clockwise, and g is the middle.
const SEGMENTS = {
  a: "M1.7 1h9.6l-2.6 2.6H4.3z",
  b: "M12 1.7v9.1l-.4.4-2.2-1.7V4.3z",
  c: "M12 21.3v-9.1l-.4-.4-2.2 1.7v5.2z",
  d: "M1.7 22h9.6l-2.6-2.6H4.3z",
  e: "M1 21.3v-9.1l.4-.4 2.2 1.7v5.2z",
  f: "M1 1.7v9.1l.4.4 2.2-1.7V4.3z",
  g: "m2.4 11.5 1.7-1.3h4.8l1.7 1.3-1.7 1.3H4.1z",
};

/** @type {Record<string, string>} */
const LIT = {
  0: "abcdef",
  1: "bc",
  2: "abdeg",
  3: "abcdg",
  4: "bcfg",
  5: "acdfg",
  6: "acdefg",
  7: "abc",
  8: "abcdefg",
  9: "abcdfg",
  "-": "g",
};

/**
 * Three digits, or more if the value needs them.
 * @param {HTMLElement} display
 * @param {number} value
 * @param {string} label
 */
export function showValue(display, value, label) {
  setAttribute(display, "aria-label", label);
  const text = value < 0 ? `-${String(-value).padStart(2, "0")}` : String(value).padStart(3, "0");
  if (display.dataset.value === text) return;
  display.dataset.value = text;
  while (display.children.length < text.length) display.append(makeDigit());
  while (display.children.length > text.length) display.lastChild?.remove();
  [...text].forEach((symbol, place) => {
    const paths = display.children[place].children;
    Object.keys(SEGMENTS).forEach((name, index) => {
      paths[index].classList.toggle("lit", LIT[symbol].includes(name));
    });
  });
}

function makeDigit() {
  const digit = makeShape("svg", { viewBox: "0 0 13 23", "aria-hidden": "true" });
  digit.append(...Object.values(SEGMENTS).map((d) => makeShape("path", { d })));
  return digit;
}
