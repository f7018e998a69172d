// A broken rule, its cure, and her choices.

import { tell } from "../api.js";
import { byId, say } from "../dom.js";
import { latest, watch } from "../news.js";
import { edit, places } from "../table/editor.js";

watch("table", (table) => table.log?.alarm, (alarm) => {
  byId("alarm").hidden = !alarm;
  if (!alarm) return byId("misread").close();
  say(byId("alarm-rule"), alarm.rule);
  say(byId("alarm-cure"), alarm.cure);
  say(byId("misread-step"), alarm.step && `I saw this: ${alarm.step.text}`);
  byId("misread-card").hidden = !alarm.step;
});

for (const choice of document.querySelectorAll("[data-choice]")) {
  choice.addEventListener("click", () => tell("/api/log/alarm", { choice: choice.dataset.choice }));
}

byId("misread-card").addEventListener("click", () => {
  const { target } = latest("table").log.alarm.step;
  edit(target, places().find((place) => place.name === target).cards.length - 1);
});
