// The page's language. Messages come from the catalogues that every front end shares.

/** @import { Options, Setup } from "./types.js" */
import { call } from "./api.js";

/** @type {Record<string, string>} */
let messages = {};
/** @type {Intl.NumberFormat} */
let secondsFormat;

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
  // Made now: the first one takes longer than a frame, and would hold up a winning click.
  secondsFormat = new Intl.NumberFormat(language, { minimumFractionDigits: 3, useGrouping: false });
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.getAttribute("data-label") ?? ""));
  }
}

/**
 * A time, and the errors where the rules count them.
 * @param {{setup: Setup, elapsed_ms: number, errors: number}} result
 * @param {Options} options
 */
export function resultText({ setup, elapsed_ms, errors }, options) {
  const time = t("game.seconds", { seconds: secondsFormat.format(elapsed_ms / 1000) });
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
