// The game that is being logged: its start and end, and the latest moves.

import { tell } from "../api.js";
import { open } from "../dialogs.js";
import { byId, fill, html, say } from "../dom.js";
import { latest, watch } from "../news.js";
import { lineParts } from "./lines.js";

const MOST_LINES = 3;

watch("table", (table) => [table.log, Boolean(table.board)], ([log, board]) => {
  for (const part of document.querySelectorAll("[data-in-game]")) part.hidden = !log;
  byId("start-game").hidden = byId("log-invitation").hidden = Boolean(log);
  byId("game").disabled = Boolean(log);
  byId("log-title").textContent = log ? `${log.moves} ${log.moves === 1 ? "move" : "moves"} logged` : "Keep a record";
  say(byId("missed"), log?.missed);
  say(byId("unsaved-text"), log?.unsaved && `${log.unsaved} I am still following, and will show the moves once they are saved.`);
  byId("unsaved").hidden = !log?.unsaved;
  if (!log) return;
  byId("ended").hidden = true;
  byId("log-waiting").hidden = board;
  say(byId("log-trouble"), log.trouble);
  byId("start-again").className = log.trouble && log.outcome === "open" ? "primary" : "quiet";
  byId("end-game").classList.toggle("primary", log.outcome !== "open");
  byId("take-back").disabled = !log.can_take_back;
  byId("telling").value = log.telling;
  fill(byId("recent"), log.recent.slice(-MOST_LINES).reverse().map((line) => html("li", {}, lineParts(line))));
});

watch("table", (table) => table.not_resumed, (trouble) => say(byId("not-resumed"), trouble));

byId("telling").addEventListener("change", ({ target }) => tell("/api/log/telling", { telling: target.value }));

byId("start-again").addEventListener("click", () => (latest("table").picture ? tell("/api/log/again") : open(byId("typed"))));

byId("end-game").addEventListener("click", async () => {
  const { id, unsaved } = latest("table").log;
  if (unsaved && !confirm("The latest moves have not been saved, and will be lost. End the game?")) return;
  if (!(await tell("/api/log/end")) || !id) return;
  byId("ended-link").href = `/games/${id}`;
  byId("ended").hidden = false;
  byId("ended-link").focus();
});
