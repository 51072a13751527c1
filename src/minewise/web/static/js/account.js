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
onSubmit("recover-form", async () => {
  player = await call("POST", "/me/recover", { code: field("recover").value });
  fillIn();
  return "web.account.recovered";
});
onceSure("sign-out", async () => {
  await call("POST", "/me/sign-out");
  player = await call("GET", "/me");
  fillIn();
  return "web.account.signed-out";
});
onceSure("erase", async () => {
  player = await call("DELETE", "/me");
  fillIn();
  return "web.account.erased";
});
byId("sure-no").addEventListener("click", () => byId("sure", HTMLDialogElement).close());
document.body.dataset.ready = "";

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
 * @param {string} id of a button whose work cannot be undone
 * @param {() => Promise<string>} act
 */
function onceSure(id, act) {
  const dialog = byId("sure", HTMLDialogElement);
  byId(id).addEventListener("click", () => {
    setText(byId("sure-text"), t(`web.account.${id}-sure`));
    setText(byId("sure-yes"), t(`web.account.${id}`));
    byId("sure-yes").onclick = () => {
      dialog.close();
      attempt(byId("data"), act);
    };
    dialog.showModal();
  });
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
