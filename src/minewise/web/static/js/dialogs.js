import { byId } from "./dom.js";

/** Give each dialog its opener, its close button, and closing by a click outside it. */
export function setUpDialogs() {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    const dialog = byId(opener.getAttribute("data-opens") ?? "", HTMLDialogElement);
    opener.setAttribute("aria-haspopup", "dialog");
    opener.addEventListener("click", () => dialog.showModal());

    dialog.append(byId("close-button", HTMLTemplateElement).content.cloneNode(true));
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());

    // Both ends of the click must be outside: a drag that selects text may end there.
    let pressedOutside = false;
    dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(dialog, event)));
    dialog.addEventListener("click", (event) => {
      if (pressedOutside && isOutside(dialog, event)) dialog.close();
    });
  }
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {MouseEvent} event
 */
function isOutside(dialog, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}
