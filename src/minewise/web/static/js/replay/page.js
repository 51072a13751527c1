// The replay viewer: a finished game, move by move, with its review.

/** @import { Options, Settings } from "../types.js" */
/** @import { Replay, Review } from "./types.js" */
import { call, Refusal } from "../api.js";
import { byId, setText, show } from "../dom.js";
import { acceptDrops } from "../drop.js";
import { watchConnection, watchForRefusals } from "../problems.js";
import { setUpAppearance } from "../settings.js";
import { Viewer } from "./viewer.js";

watchForRefusals();

/** @type {[Settings, Options]} */
const [settings, options] = await Promise.all([call("GET", "/settings"), call("GET", "/options")]);
const id = new URLSearchParams(location.search).get("game") || settings.game || "-";
const path = `/games/${encodeURIComponent(id)}`;
/** @type {Viewer | null} */
let viewer = null;

await setUpAppearance(settings, options, load);
watchConnection(options);
acceptDrops();
await load();
document.body.dataset.ready = "";

/** The server words the review, so it is asked again for each language. */
async function load() {
  try {
    /** @type {Review} */
    const review = await call("GET", `${path}/review`);
    if (viewer) return viewer.reword(review);
    /** @type {Replay} */
    const replay = await call("GET", `${path}/replay`);
    show("viewer", true);
    show("to-game", false);
    viewer = new Viewer({ id, path, replay, review, options });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("sentence"), error.message);
    byId("to-game", HTMLAnchorElement).href = `/?${new URLSearchParams({ game: id })}`;
    show("to-game", error.code === "game-in-play");
  }
}
