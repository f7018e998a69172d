// A photograph: chosen, dropped or pasted, or one of the samples.

import { complain, tell } from "../api.js";
import { addPicture } from "../decks/spread.js";
import { byId, say } from "../dom.js";

const chooser = byId("photo-file");

async function read(path, body) {
  say(byId("busy"), "Reading the cards…");
  await tell(path, body);
  say(byId("busy"), "");
}

function upload(file) {
  // Asked here too, since a browser reports a refusal in mid-upload as a broken connection.
  if (file.size > Number(chooser.dataset.mostBytes)) complain(chooser.dataset.tooLarge);
  else if (byId("decks").open) addPicture(file);
  else read("/api/photo", file);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-chooses-photo]")) chooser.click();
  if (target.closest("[data-tries-sample]")) read("/api/sample");
});

chooser.addEventListener("change", () => {
  if (chooser.files.length) upload(chooser.files[0]);
  chooser.value = "";
});

function take(event, { files }) {
  if (!files.length) return;
  event.preventDefault();
  upload(files[0]);
}

document.addEventListener("paste", (event) => take(event, event.clipboardData));
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
document.addEventListener("dragover", (event) => event.preventDefault());
