// House rules and facts, as the server describes them.

import { html } from "./dom.js";

export function settingField({ key, title, choices, value }, choose) {
  const options = choices.map((choice) => html("option", { value: choice.value, selected: choice.value === value }, choice.label));
  const onchange = async ({ target }) => {
    if (!(await choose(key, target.value))) target.value = value;
  };
  return html("label", { class: "field" }, html("span", {}, title), html("select", { "data-key": key, onchange }, options));
}
