// The page's language. Messages come from the catalogues that every front end shares.

/** @import { Options, Setup } from "./types.js" */
import { call } from "./api.js";

/** @type {Record<string, string>} */
let messages = {};
/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] `count` picks the singular or plural
 */
export function t(key, values = {}) {
  const singular = values.count === 1 ? messages[`${key}.one`] : undefined;
  const message = messages[key] ?? singular ?? messages[`${key}.other`];
  if (message === undefined) throw new Error(`There is no message ${key}`);
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * The first of `tags`, such as "es-MX", that names one of our languages.
 * @param {readonly string[]} tags
 * @param {Options} options
 */
export function bestLanguage(tags, options) {
  const languages = tags.map((tag) => tag.toLowerCase().split(/[-_]/)[0]);
  return languages.find((language) => Object.hasOwn(options.languages, language)) ?? "en";
}

/** @param {string} language */
export async function speak(language) {
  messages = await call("GET", `/messages/${language}`);
  document.documentElement.lang = language;
  decimal(0, 3); // A first use takes longer than a frame, and would hold up a winning click.
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.getAttribute("data-label") ?? ""));
  }
}

/**
 * @param {number} value
 * @param {number} places
 */
export function decimal(value, places) {
  const { lang } = document.documentElement;
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const format =
    formats.get(lang + places) ?? new Intl.NumberFormat(lang, { ...digits, useGrouping: false });
  formats.set(lang + places, format);
  return format.format(value);
}

/**
 * @param {number} ms
 * @param {number} places
 */
export function secondsText(ms, places) {
  return t("game.seconds", { seconds: decimal(ms / 1000, places) });
}

/**
 * What is not certain never rounds to what is.
 * @param {number} risk
 */
export function percent(risk) {
  return risk === 0 || risk === 1 ? 100 * risk : Math.min(Math.max(Math.round(100 * risk), 1), 99);
}

/** @param {number} risk */
export function riskText(risk) {
  return t("web.percent", { percent: percent(risk) });
}

/**
 * A time, and the errors where the rules count them.
 * @param {{setup: Setup, elapsed_ms: number, errors: number}} result
 * @param {Options} options
 */
export function resultText({ setup, elapsed_ms, errors }, options) {
  const time = secondsText(elapsed_ms, 3);
  if (!options.rules[setup.rules].claims) return time;
  return `${t("game.errors", { count: errors })} · ${time}`;
}

/**
 * @param {Setup} setup
 * @param {Options} options
 */
export function levelText({ size, difficulty, boards }, options) {
  if (boards === options.evil.boards && size === options.evil.size) return t("game.sizes.evil");
  const kind = boards === "random" ? "" : t("game.comma") + t(`game.boards.${boards}.name`);
  const name = Object.keys(options.sizes).find((one) => options.sizes[one] === size);
  if (name) return t(`game.sizes.${name}`) + kind;
  const figures = size.replace("x", "×");
  return difficulty === null
    ? figures + kind
    : `${figures} · ${t("game.difficulty")} ${difficulty}`;
}

/** @param {string} day YYYY-MM-DD */
export function dayText(day) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeZone: "UTC" });
  return new Date(day).toLocaleDateString(document.documentElement.lang, style);
}
