// Choosing a camera by what it sees.

import { complain, tell } from "../api.js";
import { button, byId, fill, html } from "../dom.js";
import { startCapture, stopCapture } from "./capture.js";
import { PREVIEW_SIZE, closeCamera, cure, listCameras, openCamera, paint, player } from "./devices.js";
import { previewWhileOpen } from "./preview.js";

const SNAPSHOT_AFTER_MS = 600; // Time for the exposure to settle.
const dialog = byId("cameras");
const list = byId("camera-list");

let round = 0;
let live = null;

function endPreviews() {
  round += 1;
  closeCamera(live);
}

/** A phone runs one camera at a time, so each gives a snapshot in turn and only the last stays live. */
async function showPreviews() {
  endPreviews();
  const mine = round;
  fill(list);
  const cameras = await listCameras();
  const tiles = cameras.map((camera, index) =>
    button({ class: "camera-tile", onclick: () => choose(camera.deviceId) }, html("canvas"), html("span", {}, camera.label || `Camera ${index + 1}`)),
  );
  if (mine === round) fill(list, tiles);
  for (const [index, camera] of cameras.entries()) {
    const stream = mine === round && (await openCamera(camera.deviceId, PREVIEW_SIZE).catch(() => null));
    if (!stream) continue;
    if (mine !== round) return closeCamera(stream);
    live = stream;
    const [canvas, video] = [tiles[index].firstChild, player(stream)];
    canvas.replaceWith(video);
    if (index === cameras.length - 1) return;
    await new Promise((resolve) => setTimeout(resolve, SNAPSHOT_AFTER_MS));
    if (video.videoWidth) paint(canvas, video, PREVIEW_SIZE.width.ideal);
    video.replaceWith(canvas);
    closeCamera(stream);
  }
}

async function choose(deviceId) {
  // A preview that is still open would hold the camera at its small size.
  endPreviews();
  if (await startCapture(deviceId)) dialog.close();
}

async function switchTo(camera) {
  stopCapture();
  if (await tell("/api/camera", { camera })) dialog.close();
}

function offer() {
  complain("");
  showPreviews().catch((error) => dialog.open && complain(cure(error)));
}

dialog.addEventListener("open", offer);
dialog.addEventListener("close", endPreviews);
byId("look-again").addEventListener("click", offer);
byId("camera-off").addEventListener("click", () => switchTo("off"));

if (byId("source-camera")) {
  byId("source-camera").addEventListener("click", () => switchTo("source"));
  previewWhileOpen(dialog, byId("source-preview"), "source");
}
