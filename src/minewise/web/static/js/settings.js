// The player's preferences: their dialog, their effect on the page, and saving them.

/** @import { Options, Settings } from "./types.js" */
import { call } from "./api.js";
import { drawTiles } from "./art.js";
import { byId, setParameter } from "./dom.js";
import { bestLanguage, speak, t } from "./words.js";

const CELL_SIZES = [16, 20, 24, 28, 32, 40, 48, 64];
const WANTS_CONTRAST = matchMedia("(prefers-contrast: more), (forced-colors: active)");
const WANTS_DARK = matchMedia("(prefers-color-scheme: dark)");

/** @type {Promise<unknown>} */
let saving = Promise.resolve();

/**
 * @param {Settings} settings
 * @param {Partial<Settings>} changes
 */
export function saveSettings(settings, changes) {
  Object.assign(settings, changes);
  // In turn, so that the last change is the one that stays.
  const save = () => call("PATCH", "/settings", changes);
  saving = saving.then(save, save);
  return saving;
}

/**
 * @param {Settings} settings
 * @param {Options} options
 * @param {() => void} onLanguage called when the words on the page must be written again
 */
export async function setUpSettings(settings, options, onLanguage) {
  const look = byId("look", HTMLSelectElement);
  look.value = settings.look;
  look.addEventListener("change", () => {
    saveSettings(settings, { look: look.value });
    applyLook(settings);
  });

  const cellSize = byId("cell-size", HTMLSelectElement);
  cellSize.addEventListener("change", () => {
    saveSettings(settings, { cell_size: Number(cellSize.value) });
    applyCellSize(settings);
  });

  for (const name of /** @type {const} */ (["click_chords", "question_marks"])) {
    const box = byId(name.replace("_", "-"), HTMLInputElement);
    box.checked = settings[name];
    box.addEventListener("change", () => saveSettings(settings, { [name]: box.checked }));
  }

  await setUpAppearance(settings, options, () => {
    applyCellSize(settings);
    onLanguage();
  });
  applyCellSize(settings);
}

/**
 * The look and the language, which every page has.
 * @param {Settings} settings
 * @param {Options} options
 * @param {() => void} onLanguage
 */
export async function setUpAppearance(settings, options, onLanguage) {
  for (const query of [WANTS_CONTRAST, WANTS_DARK]) {
    query.addEventListener("change", () => applyLook(settings));
  }
  applyLook(settings);
  for (const part of document.querySelectorAll("[data-hosted]")) {
    part.toggleAttribute("hidden", !options.hosted);
  }

  const language = byId("language", HTMLSelectElement);
  for (const [code, name] of Object.entries(options.languages)) {
    language.appendChild(new Option(name, code)).lang = code;
  }
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  language.value = bestLanguage([asked, settings.lang, ...navigator.languages], options);
  language.addEventListener("change", async () => {
    setParameter("lang", null);
    await saveSettings(settings, { lang: language.value });
    await speak(language.value);
    onLanguage();
  });
  await speak(language.value);
}

/** @param {Settings} settings */
function applyLook({ look }) {
  const system = WANTS_CONTRAST.matches ? "contrast" : WANTS_DARK.matches ? "dark" : "classic";
  document.documentElement.dataset.look = look === "auto" ? system : look;
  drawTiles();
}

/** @param {Settings} settings */
function applyCellSize({ cell_size: pixels }) {
  byId("frame").style.setProperty("--chosen-cell", pixels ? `${pixels}px` : null);
  const list = byId("cell-size", HTMLSelectElement);
  list.replaceChildren(
    new Option(t("web.settings.fit"), "0"),
    ...CELL_SIZES.map((count) => new Option(t("web.settings.pixels", { count }), String(count))),
  );
  list.value = String(pixels);
}
