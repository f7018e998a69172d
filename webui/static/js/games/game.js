// One saved game: its record, move by move with its pictures, and her title and notes.

import "../awake.js";
import { open } from "../dialogs.js";
import { button, byId, capital, fill, html } from "../dom.js";
import { lineParts } from "../log/lines.js";
import { connect, watch } from "../news.js";
import { keypad } from "../table/keypad.js";
import { offerReview } from "./review.js";
import { actionsOn, ask, factsOf, titleOf } from "./saved.js";
import { follow, position } from "./stepper.js";

const id = Number(byId("table").dataset.game);
const path = `/api/games/${id}`;
const mending = byId("mending");
const pad = keypad(byId("keypad"), mend, { offersUnseen: false });

let game = null;
let misread = null;
let at = 0;

const goTo = (moves) => follow({ length: game.moves, choose, moment: (n) => ask("GET", `${path}/moves/${n}`) }, moves);

function show(saved) {
  if (!saved) return;
  if (!game) [byId("title").value, byId("game-notes").value] = [saved.title, saved.notes];
  game = saved;
  byId("game-title").textContent = titleOf(game);
  byId("game-facts").textContent = factsOf(game);
  const lines = game.lines.map((line, index) =>
    html("li", {}, button({ class: "move", "data-key": `line-${index}`, "data-moves": line.moves_made, onclick: () => goTo(line.moves_made) }, lineParts(line))),
  );
  fill(byId("record"), lines);
  fill(byId("game-actions"), actionsOn(game, () => location.assign("/games")));
  offerReview(game, goTo);
  goTo(at);
}

document.addEventListener("stepped", ({ detail }) => {
  if (detail.imagined) return;
  at = detail.at;
  const list = byId("record");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelector(`[data-moves="${at}"]`);
  current?.setAttribute("aria-current", "step");
  if (current && !list.contains(document.activeElement)) list.scrollTop = current.offsetTop - list.clientHeight / 2;
});

function choose(board, name, depth) {
  const place = [...board.row, ...board.columns].find((each) => each.name === name);
  misread = { after: position(), place: name, depth: depth ?? place.cards.length - 1 };
  const card = place.cards[misread.depth];
  if (!card) return;
  byId("mending-title").textContent = `${capital(place.title)}: what was the ${card.name} really?`;
  pad.reset(game.deck, card);
  open(mending);
}

async function mend(card) {
  const saved = await ask("POST", `${path}/corrections`, { ...misread, card });
  if (saved) mending.close();
  show(saved);
}

mending.addEventListener("keydown", pad.press);

byId("label").addEventListener("input", () => (byId("label-saved").textContent = ""));
byId("label").addEventListener("submit", async (event) => {
  event.preventDefault();
  const saved = await ask("POST", `${path}/label`, { title: byId("title").value, notes: byId("game-notes").value });
  if (saved) byId("label-saved").textContent = "Saved.";
  show(saved);
});

watch("table", ({ log }) => log?.id === id && log.recent, async () => show(await ask("GET", path)));
connect();
