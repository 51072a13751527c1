// A hosted player's name, codes and data.

/** @import { Options, Settings } from "./types.js" */
/** @import { Player } from "./daily/types.js" */
import { call, Refusal } from "./api.js";
import { byId, setText, show } from "./dom.js";
import { watchConnection, watchForRefusals } from "./problems.js";
import { setUpAppearance } from "./settings.js";
import { t } from "./words.js";

watchForRefusals();

/** @type {[Settings, Options]} */
const [settings, options] = await Promise.all([call("GET", "/settings"), call("GET", "/options")]);
/** @type {Player} */
let player = await call("GET", "/me");

await setUpAppearance(settings, options, draw);
watchConnection(options);
fillIn();

onSubmit("name-form", async () => {
  player = await call("PATCH", "/me", { name: field("name").value });
  field("name").value = player.name ?? "";
  return "web.account.saved";
});
onSubmit("join-form", async () => {
  player = await call("POST", "/me/join", { code: field("join").value });
  field("name").focus();
  return "web.account.joined";
});
onSubmit("code-form", async () => {
  const { code } = await call("POST", "/me/recovery-code");
  player.has_recovery_code = true;
  field("code").value = code;
  show("code", true);
  field("code").select();
  return "web.account.keep-code";
});
byId("recover-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const go = () => attempt(byId("recover-form"), recover);
  // A new device, which is the usual case, has nothing to lose.
  if (player.has_recovery_code || !(player.name || player.joined)) go();
  else askFirst("no-way-back", "recover-button", go);
});
byId("sign-out").addEventListener("click", () => {
  const warning = player.has_recovery_code ? "sign-out-sure" : "no-way-back";
  askFirst(warning, "sign-out", () => attempt(byId("data"), signOut));
});
byId("erase").addEventListener("click", () =>
  askFirst("erase-sure", "erase", () => attempt(byId("data"), erase)),
);
byId("sure-no").addEventListener("click", () => byId("sure", HTMLDialogElement).close());
document.body.dataset.ready = "";

async function recover() {
  player = await call("POST", "/me/recover", { code: field("recover").value });
  fillIn();
  return "web.account.recovered";
}

async function signOut() {
  await call("POST", "/me/sign-out");
  player = await call("GET", "/me");
  fillIn();
  return "web.account.signed-out";
}

async function erase() {
  player = await call("DELETE", "/me");
  fillIn();
  return "web.account.erased";
}

/** For a player who may be another than before: no code of the last one stays on show. */
function fillIn() {
  for (const id of ["join", "code", "recover"]) field(id).value = "";
  field("name").value = player.name ?? "";
  show("code", false);
  show("join-form", !player.ranked);
  draw();
}

function draw() {
  show("joining", !player.joined);
  show("join-about", !player.joined);
  const making = player.has_recovery_code ? "web.account.replace-code" : "web.account.make-code";
  setText(byId("make-code"), t(making));
  setText(byId("join-about"), t("web.account.join-about"));
  for (const line of document.querySelectorAll(".said")) setText(line, "");
  if (player.joined) setText(byId("join-said"), t("web.account.joined"));
}

/** @param {string} id */
function field(id) {
  return byId(id, HTMLInputElement);
}

/**
 * @param {string} id of a form
 * @param {() => Promise<string>} act
 */
function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId(id), act);
  });
}

/**
 * @param {string} warning the name of a message
 * @param {string} yes and of another, for the button
 * @param {() => void} act what cannot be undone
 */
function askFirst(warning, yes, act) {
  const dialog = byId("sure", HTMLDialogElement);
  setText(byId("sure-text"), t(`web.account.${warning}`));
  setText(byId("sure-yes"), t(`web.account.${yes}`));
  byId("sure-yes").onclick = () => {
    dialog.close();
    act();
  };
  dialog.showModal();
}

/**
 * Say how it went, beside where it was asked for.
 * @param {HTMLElement} part
 * @param {() => Promise<string>} act gives the key of a message
 */
async function attempt(part, act) {
  if (part.ariaBusy) return; // A double click must not show one code and keep another.
  part.ariaBusy = "true";
  let words,
    refused = false;
  try {
    words = t(await act());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    [words, refused] = [error.message, true];
  } finally {
    part.ariaBusy = null;
  }
  draw();
  for (const line of part.querySelectorAll(".said")) {
    line.classList.toggle("refused", refused);
    setText(line, words);
  }
}
