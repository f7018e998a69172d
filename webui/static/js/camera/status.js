// Whether a camera is watching, and how it is getting on.

import { byId, say } from "../dom.js";
import { watch } from "../news.js";

watch("camera", ({ camera, status }) => [camera, status], ([camera, status]) => {
  byId("camera-status").hidden = byId("camera-off").hidden = camera === "off";
  byId("camera-status").textContent = status;
});

watch("camera", (news) => news.trouble, (trouble) => {
  say(byId("camera-lost"), trouble);
  byId("camera-status").classList.toggle("lost", Boolean(trouble));
});

watch("reader", (news) => news.trouble, (trouble) => say(byId("reader-trouble"), trouble));
