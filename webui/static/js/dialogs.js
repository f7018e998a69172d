// Any button with data-opens="ID" opens that dialog, which then gets an "open" event.

import { byId } from "./dom.js";

/** One that opens `over` another must come after it in the page, so that refusals are shown in it. */
export function open(dialog, { over = false } = {}) {
  if (!over) for (const other of document.querySelectorAll("dialog[open]")) other.close();
  dialog.querySelector(".refusal").hidden = true;
  dialog.showModal();
  dialog.dispatchEvent(new Event("open"));
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) open(byId(opener.dataset.opens));
  target.closest("[data-closes]")?.closest("dialog").close();
});
