// The analysis page: paste, draw or link a position, and see its odds and a proof.

/** @import { Cell, Options, Settings } from "./types.js" */
import { call, Refusal } from "./api.js";
import { Board } from "./board.js";
import { byId, make, setParameter, setText, show } from "./dom.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { watchConnection, watchForRefusals } from "./problems.js";
import { setUpAppearance } from "./settings.js";
import { showLesson, showOdds, WHY } from "./teaching.js";
import { t } from "./words.js";

const SIGNS = [...".012345678F*"];
const EXAMPLE = { position: "........_........_.1122..._.1001..._.1001...", mines: "8" };
const TYPING_MS = 250;

watchForRefusals();

/** @type {[Settings, Options]} */
const [settings, options] = await Promise.all([call("GET", "/settings"), call("GET", "/options")]);
const board = new Board(options);
const textField = byId("text", HTMLTextAreaElement);
const minesField = byId("mines", HTMLInputElement);
/** What the board shows. It can be impossible, half-way through a drawing. */
let rows = ["..", ".."];
let brush = "1";
let latest = 0;

await setUpAppearance(settings, options, () => {
  board.forget();
  showBrushes();
  analyse();
});
watchConnection(options);

const address = new URLSearchParams(location.search);
textField.value = (address.get("position") ?? EXAMPLE.position).replaceAll("_", "\n");
minesField.value = address.get("mines") ?? (address.has("position") ? "" : EXAMPLE.mines);
showBrushes();
const [firstCell] = (await analyse())?.lesson.cells ?? [];
if (firstCell) board.bringIntoView(firstCell);
listen();
document.body.dataset.ready = "";

function listen() {
  let timer = 0;
  for (const field of [textField, minesField]) {
    field.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(analyse, TYPING_MS);
    });
  }
  // A size line brings its own count, which the old one would contradict.
  textField.addEventListener("input", () => {
    if (/\d\s*[x×]\s*\d+\s*[/x×]\s*\d/i.test(textField.value)) minesField.value = "";
  });
  for (const id of ["width", "height"]) byId(id).addEventListener("change", resize);
  byId("clear").addEventListener("click", () => redraw(rows.map((row) => ".".repeat(row.length))));
  byId("copy-link").addEventListener("click", async () => {
    await navigator.clipboard.writeText(location.href);
    setText(byId("link-note"), t("web.copied"));
  });

  board.element.addEventListener("click", (event) => {
    if (event.detail) paint(board.cellAt(event.target), brush);
  });
  board.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    paint(board.cellAt(event.target), ".");
  });
  const typing = SIGNS.map((sign) => [
    sign.toLowerCase(),
    /** @type {(moment: number, cell: Cell | null) => void} */ (_, cell) => paint(cell, sign),
  ]);
  listenToKeyboard({ board, act: (_, cell) => paint(cell, brush) }, Object.fromEntries(typing));
}

function showBrushes() {
  const buttons = SIGNS.map((sign) => {
    const [state, number] = options.looks[sign];
    const button = make("button", sign);
    button.title = t(`game.cell.${state}`, { number: number ?? "" });
    button.setAttribute("aria-pressed", String(sign === brush));
    button.addEventListener("click", () => {
      brush = sign;
      for (const one of buttons) one.setAttribute("aria-pressed", String(one === button));
    });
    return button;
  });
  byId("brushes").replaceChildren(...buttons);
}

/**
 * @param {Cell | null} cell
 * @param {string} sign
 */
function paint(cell, sign) {
  if (!cell) return;
  const [row, column] = cell;
  const painted = rows[row].slice(0, column) + sign + rows[row].slice(column + 1);
  redraw(rows.map((old, at) => (at === row ? painted : old)));
}

function resize() {
  const [width, height] = ["width", "height"].map((id) => {
    const wanted = Math.round(byId(id, HTMLInputElement).valueAsNumber) || 1;
    return Math.min(Math.max(wanted, 1), options.longest_side);
  });
  redraw(
    Array.from({ length: height }, (_, row) =>
      (rows[row] ?? "").slice(0, width).padEnd(width, "."),
    ),
  );
}

/** @param {string[]} drawn */
function redraw(drawn) {
  textField.value = drawn.join("\n");
  minesField.value ||= minesField.placeholder; // It may have come from a size line, now gone.
  showRows(drawn);
  analyse();
}

/** @param {string[]} shown */
function showRows(shown) {
  rows = shown;
  const [width, height] = [rows[0].length, rows.length];
  board.show({ width, height, looks: rows, status: "playing", notes: [], start: null });
  byId("width", HTMLInputElement).valueAsNumber = width;
  byId("height", HTMLInputElement).valueAsNumber = height;
}

async function analyse() {
  const turn = ++latest;
  const mines = minesField.value === "" ? null : minesField.valueAsNumber;
  let answer = null;
  let reason = "";
  try {
    answer = await call("POST", "/analysis", { text: textField.value, mines });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reason = error.message;
  }
  if (turn !== latest) return null; // The position has changed since.
  showRows(answer?.position ?? rows);
  showOdds(board, answer);
  showLesson(board, answer?.lesson ?? null, WHY);
  setText(byId("reason"), reason);
  show("reason", !answer);
  setText(byId("link-note"), "");
  if (!answer) return null;
  minesField.placeholder = answer.mines;
  setParameter("position", rows.join("_"));
  setParameter("mines", answer.mines);
  return answer;
}
