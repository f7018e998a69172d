// A position typed in the notation.

import { tell } from "../api.js";
import { byId } from "../dom.js";
import { latest } from "../news.js";

const dialog = byId("typed");
const text = byId("position-text");
let offered = "";

dialog.addEventListener("open", () => {
  const { position, game } = latest("table");
  // What she typed and has not yet got accepted is kept.
  if (text.value === offered) text.value = offered = position ?? game.example;
});

byId("typed-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await tell("/api/position", { text: text.value }))) return;
  offered = text.value;
  dialog.close();
});
