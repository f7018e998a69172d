// Choosing the game and its house rules.

import { tell } from "../api.js";
import { byId, fill } from "../dom.js";
import { watch } from "../news.js";
import { settingField } from "../settings.js";

byId("game").addEventListener("change", ({ target }) => tell("/api/game", { game: target.value }));

watch("table", (table) => table.game, (game) => {
  byId("game").value = game.name;
  for (const link of document.querySelectorAll("[data-guide]")) link.href = `/guide/${game.name}`;
  const rules = Object.fromEntries(game.house_rules.map(({ key, value }) => [key, value]));
  const choose = (key, value) => tell("/api/game", { game: game.name, house_rules: { ...rules, [key]: value } });
  fill(byId("house-rule-fields"), game.house_rules.map((rule) => settingField(rule, choose)));
});
