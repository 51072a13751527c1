// Today's boards and the streak. On a server, the leaderboards too.

/** @import { Options, Settings } from "../types.js" */
/** @import { Day, Player, Try } from "./types.js" */
import { call } from "../api.js";
import { byId, make, setText, show } from "../dom.js";
import { watchConnection, watchForRefusals } from "../problems.js";
import { setUpAppearance } from "../settings.js";
import { dayText, secondsText, t } from "../words.js";
import { Leaders } from "./leaders.js";
import { placeText } from "./result.js";

const MINUTE_MS = 60_000;
const REFRESH_MS = 20_000;

watchForRefusals();

/** @type {[Settings, Options]} */
const [settings, options] = await Promise.all([call("GET", "/settings"), call("GET", "/options")]);
const leaders = options.hosted ? new Leaders(options) : null;

await setUpAppearance(settings, options, load);
watchConnection(options);
await load();
document.body.dataset.ready = "";
addEventListener("pageshow", (event) => event.persisted && load());
// It may be left up on a classroom's screen.
(function refresh() {
  setTimeout(() => (document.hidden ? refresh() : load().finally(refresh)), REFRESH_MS);
})();

async function load() {
  /** @type {[Day, Player | null]} */
  const [today, player] = await Promise.all([
    call("GET", "/daily"),
    options.hosted ? call("GET", "/me") : null,
  ]);
  const mayPlay = player?.ranked ?? true;
  const [cards] = await Promise.all([
    Promise.all(today.tries.map((one) => card(one, today.day, mayPlay))),
    leaders?.load(today.day),
  ]);
  const minutes = Math.ceil(today.ends_in_ms / MINUTE_MS);
  const left = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
  const count = today.streak;
  setText(byId("today"), dayText(today.day));
  setText(byId("next"), t("web.daily.next", left));
  setText(byId("streak-text"), t(count ? "game.daily.streak" : "web.daily.no-streak", { count }));
  byId("streak").toggleAttribute("data-lit", count > 0);
  show("needs-code", !mayPlay);
  // Replacing cards that have not changed would take the focus from a keyboard player.
  const list = byId("tries");
  if (!cards.every((one, at) => one.isEqualNode(list.children[at]))) list.replaceChildren(...cards);
}

/**
 * @param {Try} attempt
 * @param {string} day
 * @param {boolean} mayPlay
 */
async function card({ level, status, elapsed_ms }, day, mayPlay) {
  const name = t(`game.sizes.${level}`);
  const size = make("span", options.sizes[level].replace("x", "×"));
  const result = status === "won" ? secondsText(elapsed_ms ?? 0, 3) : t(`web.daily.${status}`);
  const place = options.hosted && status === "won" ? await placeText(level, day) : "";
  const item = make(
    "li",
    make("h3", name, " ", Object.assign(size, { className: "muted" })),
    make("p", make("strong", result), " ", make("span", place)),
  );
  item.className = "card";
  Object.assign(item.dataset, { level, status });
  if (status === "spent" || !mayPlay) return item;
  const isOpen = status === "ready" || status === "playing";
  const action = t(`web.daily.${isOpen ? (status === "ready" ? "play" : "go-on") : "look"}`);
  item.append(
    Object.assign(make("a", action), {
      href: `/?daily=${level}`,
      className: isOpen ? "button primary" : "button",
      ariaLabel: `${action}: ${name}`,
    }),
  );
  return item;
}
