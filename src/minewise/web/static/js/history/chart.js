// Axes and marks in SVG, drawn at the size that they are shown at, so that words stay legible.

import { make, makeShape } from "../dom.js";

const HEIGHT = 200;
const [TOP, RIGHT, BOTTOM, LEFT] = [10, 6, 24, 46];
const TICKS = 4;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const texts = Object.entries(attributes).map(([name, value]) => [name, String(value)]);
  const element = makeShape(tag, Object.fromEntries(texts));
  element.append(...children);
  return element;
}

/** Evenly spaced places across, and a scale of round values up. */
export class Chart {
  /**
   * @param {object} plan
   * @param {number} plan.width
   * @param {string} plan.description for those who cannot see it
   * @param {string[]} plan.labels one for each place; only a few are written
   * @param {number} plan.least
   * @param {number} plan.most
   * @param {(value: number, places: number) => string} plan.tickText
   */
  constructor({ width, description, labels, least, most, tickText }) {
    this.svg = shape("svg", { width, height: HEIGHT, role: "img", "aria-label": description });
    this.slot = (width - LEFT - RIGHT) / labels.length;
    if (least === most) [least, most] = [0, 1.2 * most || 1]; // One value makes no scale.
    const step = roundStep((most - least) / TICKS);
    const first = Math.floor(least / step);
    const last = Math.max(Math.ceil(most / step), first + 1);
    this.low = first * step;
    this.high = last * step;

    const places = Math.max(0, -Math.floor(Math.log10(step)));
    for (let tick = first; tick <= last; tick++) {
      const y = Math.round(this.y(tick * step)) + 0.5;
      this.add("line", { class: "rule", x1: LEFT, x2: width - RIGHT, y1: y, y2: y });
      const words = tickText(tick * step, places);
      this.add("text", { x: LEFT - 6, y: y + 4, "text-anchor": "end" }, words);
    }
    this.#label(labels, width);
  }

  /** @param {number} place */
  x(place) {
    return LEFT + (place + 0.5) * this.slot;
  }

  /** @param {number} value */
  y(value) {
    return TOP + ((HEIGHT - TOP - BOTTOM) * (this.high - value)) / (this.high - this.low);
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {...(Node | string)} children
   */
  add(tag, attributes, ...children) {
    return this.svg.appendChild(shape(tag, attributes, ...children));
  }

  /**
   * The first and the last, and the middle one if it says something more.
   * @param {string[]} labels
   * @param {number} width
   */
  #label(labels, width) {
    const y = HEIGHT - 6;
    const [first, last] = [labels[0], labels[labels.length - 1]];
    const middle = Math.floor(labels.length / 2);
    if (first === last) {
      this.add("text", { x: (LEFT + width - RIGHT) / 2, y, "text-anchor": "middle" }, first);
      return;
    }
    this.add("text", { x: LEFT, y }, first);
    this.add("text", { x: width - RIGHT, y, "text-anchor": "end" }, last);
    if (width > 420 && labels.length > 4 && ![first, last].includes(labels[middle])) {
      this.add("text", { x: this.x(middle), y, "text-anchor": "middle" }, labels[middle]);
    }
  }
}

/** @param {[kind: string, words: string][]} keys */
export function legend(keys) {
  const items = keys.map(([kind, words]) =>
    make("li", Object.assign(make("i"), { className: kind }), words),
  );
  return Object.assign(make("ul", ...items), { className: "legend" });
}

/**
 * The next of 1, 2, 5, 10, 20 and so on, or of their tenths.
 * @param {number} rough
 */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}
