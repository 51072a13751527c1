// The history and statistics page: fetches what has been chosen, and has its parts show it.

/** @import { Options, Settings } from "../types.js" */
/** @import { Entry, Page, Stats } from "./types.js" */
import { call, Refusal } from "../api.js";
import { byId, make, setText, show } from "../dom.js";
import { acceptDrops } from "../drop.js";
import { showProblem, watchConnection, watchForRefusals } from "../problems.js";
import { setUpAppearance } from "../settings.js";
import { t } from "../words.js";
import { chosen, gamesQuery, listenToChoices, offerLevels, press, setupQuery } from "./choices.js";
import { GameList } from "./list.js";
import { lossesByGame, lossesByMonth } from "./losses.js";
import { progressByGame, progressByMonth } from "./progress.js";
import { showLevels, showTotals } from "./summary.js";
import { number } from "./writing.js";

const PLOTTED_GAMES = 200;
const ASK_AGAIN_MS = 1500;

watchForRefusals();

/** @type {[Settings, Options]} */
const [settings, options] = await Promise.all([call("GET", "/settings"), call("GET", "/options")]);
const list = new GameList(options);
/** @type {{source: string, stats: Stats, wins: Entry[], finished: Entry[]} | null} */
let shown = null;
let [latest, timer, plotWidth] = [0, 0, 0];

await setUpAppearance(settings, options, () => {
  showSummary();
  list.show();
});
watchConnection(options);
acceptDrops();
listenToChoices({ games: load, list: () => list.load(gamesQuery()), plots: showPlots });
try {
  await load();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  history.replaceState(null, "", location.pathname); // The address asked for what there is not.
  await load();
  showProblem(error.message);
}
new ResizeObserver(() => {
  if (byId("progress").clientWidth !== plotWidth) requestAnimationFrame(showPlots);
}).observe(byId("progress"));
addEventListener("imported", load);
addEventListener("pageshow", (event) => event.persisted && load());
document.body.dataset.ready = "";

async function load() {
  const [turn, query] = [++latest, setupQuery()];
  clearTimeout(timer);
  /** @type {Stats} */
  const stats = await call("GET", `/stats?${query}`); // First: it brings the figures up to date.
  const [wins, finished] = await Promise.all([
    latestGames(query, "won"),
    latestGames(query, "finished"),
    list.load(gamesQuery()),
  ]);
  if (turn !== latest) return; // Something else has been asked for since.
  shown = { source: query.get("source")?.trim().toLowerCase() ?? "", stats, wins, finished };
  showSummary();
  if (stats.waiting) timer = setTimeout(load, ASK_AGAIN_MS);
}

/**
 * The oldest first.
 * @param {URLSearchParams} query
 * @param {string} status
 */
async function latestGames(query, status) {
  /** @type {Page} */
  const page = await call("GET", `/history?${query}&status=${status}&limit=${PLOTTED_GAMES}`);
  return page.games.reverse();
}

function showSummary() {
  if (!shown) return;
  const { source, stats } = shown;
  press("source", source);
  offerLevels(stats.setups, options);
  setText(byId("waiting"), t("web.history.waiting", { count: number(stats.waiting) }));
  setText(byId("empty"), t(`web.history.empty.${source}`));
  show("waiting", stats.waiting > 0);
  show("empty", stats.games === 0);
  show("summary", stats.games > 0);
  for (const id of ["level", "to-list", "list", "csv"]) show(id, stats.setups.length > 0);
  if (!stats.games) return;
  showTotals(stats);
  showLevels(stats, options);
  showPlots();
}

function showPlots() {
  if (!shown?.stats.games) return;
  const { stats, wins, finished } = shown;
  // Times on different boards cannot be compared.
  const isOneLevel = stats.levels.length === 1;
  byId("measure").querySelector("[value=time]")?.toggleAttribute("hidden", !isOneLevel);
  const asked = chosen("measure");
  const usual = isOneLevel ? "time" : "speed";
  const measure = asked === "speed" || asked === "win-rate" ? asked : usual;
  const isMonthly = chosen("span") === "monthly";
  press("measure", measure);
  press("span", isMonthly ? "monthly" : "latest");

  plotWidth = byId("progress").clientWidth;
  if (isMonthly) {
    showPlot("progress", progressByMonth(measure, stats.months, plotWidth));
    showPlot("losses", lossesByMonth(stats.months, plotWidth));
  } else {
    const games = measure === "win-rate" ? finished : wins;
    showPlot("progress", progressByGame(measure, games, plotWidth));
    showPlot("losses", lossesByGame(finished, plotWidth));
  }
}

/**
 * @param {string} id
 * @param {{parts: Element[], table: HTMLElement | null}} plot
 */
function showPlot(id, { parts, table }) {
  const wasOpen = byId(id).querySelector("details")?.open ?? false;
  byId(id).replaceChildren(...parts);
  if (!table) return;
  const scroller = Object.assign(make("div", table), { tabIndex: 0 });
  const numbers = make("details", make("summary", t("web.history.plots.numbers")), scroller);
  byId(id).append(Object.assign(numbers, { open: wasOpen }));
}
