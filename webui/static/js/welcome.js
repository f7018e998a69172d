// The welcome gives way to the table as soon as there is anything to show.

import { byId } from "./dom.js";
import { latest, watch } from "./news.js";

function choose() {
  const [table, camera] = [latest("table"), latest("camera")];
  if (!table || !camera) return;
  const begun = Boolean(table.board || table.picture || table.log || camera.camera !== "off");
  byId("welcome").hidden = begun;
  byId("table").hidden = !begun;
}

watch("table", (table) => Boolean(table.board || table.picture || table.log), choose);
watch("camera", (news) => news.camera, choose);
