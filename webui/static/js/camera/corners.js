// The fallback when the table is not found: dragging its four corners, by pointer or by arrow keys.

import { tell } from "../api.js";
import { button, byId, fill } from "../dom.js";
import { latest } from "../news.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const START = [[0.12, 0.12], [0.88, 0.12], [0.88, 0.88], [0.12, 0.88]];
const NUDGES = { ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01], ArrowDown: [0, 0.01] };

const layer = byId("corners");
const handles = NAMES.map(handle);
let corners = START;

function place(index, point) {
  corners = corners.with(index, point.map((share) => Math.min(1, Math.max(0, share))));
  handles[index].style.left = `${corners[index][0] * 100}%`;
  handles[index].style.top = `${corners[index][1] * 100}%`;
  byId("corners-outline").setAttribute("points", corners.join(" "));
}

function handle(name, index) {
  const onpointermove = ({ currentTarget, pointerId, clientX, clientY }) => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const box = layer.getBoundingClientRect();
    place(index, [(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
  };
  const onkeydown = (event) => {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    place(index, corners[index].map((share, axis) => share + NUDGES[event.key][axis] * (event.shiftKey ? 5 : 1)));
  };
  const onpointerdown = (event) => event.currentTarget.setPointerCapture(event.pointerId);
  return button({ class: "handle", "aria-label": `${name} corner: drag, or use the arrow keys`, onpointerdown, onpointermove, onkeydown });
}

function marking(on) {
  layer.hidden = byId("corners-actions").hidden = !on;
  byId("mark-corners").hidden = on;
  if (on) (latest("table").corners ?? START).forEach((point, index) => place(index, point));
}

async function save(chosen) {
  if (await tell("/api/corners", { corners: chosen })) marking(false);
}

fill(byId("handles"), handles);
byId("mark-corners").addEventListener("click", () => {
  marking(true);
  handles[0].focus();
});
byId("use-corners").addEventListener("click", () => save(corners));
byId("forget-corners").addEventListener("click", () => save(null));
byId("setup").addEventListener("close", () => marking(false));
