// Undo and redo.

import { tell } from "../api.js";
import { byId, typing } from "../dom.js";
import { watch } from "../news.js";

for (const action of ["undo", "redo"]) {
  byId(action).addEventListener("click", () => tell(`/api/${action}`));
  watch("table", (table) => table[`can_${action}`], (can) => (byId(action).disabled = !can));
}

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || typing(event)) return;
  event.preventDefault();
  byId(event.shiftKey ? "redo" : "undo").click();
});
