// Logging moves with no camera: tap a card, then where it went.

import { complain, request } from "../api.js";
import { button, byId, fill, say } from "../dom.js";
import { latest, watch } from "../news.js";
import { edit, places } from "../table/editor.js";

const BREAKS_A_RULE = 422;
const felt = byId("felt");

let lifted = null;
let refused = null;

export const byHand = ({ log, board, origin }) => Boolean(log && board && origin !== "camera");
const moving = () => byHand(latest("table")) && byId("tap-to-move").checked;

/** Resolves once it has been logged or refused. */
export async function logMove(move) {
  offerAnyway(null);
  try {
    await request("POST", "/api/log/moves", move);
    complain("");
  } catch (error) {
    if (error.status === BREAKS_A_RULE && !move.regardless) offerAnyway(move, error.message);
    else complain(error.message);
  }
}

function offerAnyway(move, rule) {
  refused = move;
  say(byId("refused-rule"), rule);
  byId("refused-move").hidden = !move;
  if (move) byId("refused-move").scrollIntoView({ block: "nearest" });
}

function lift(card) {
  lifted = card;
  felt.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  if (card) felt.querySelector(`[data-key="${CSS.escape(`${card.source}:${card.depth}`)}"]`).setAttribute("aria-pressed", "true");
  explain();
}

function explain() {
  const moves = lifted ? "Now tap where it went, or tap it again to let go." : "Tap a card, then where it went.";
  say(byId("tap-help"), moving() ? moves : "Tap a card to correct it, or a pile’s label to add one.");
  byId("tap-help").hidden = !latest("table").board;
}

/** A card, or with the depth null a pile's label, has been tapped. */
export function tapped(name, depth) {
  if (!moving()) return edit(name, depth);
  if (lifted) {
    if (lifted.source !== name) logMove({ ...lifted, target: name });
    return lift(null);
  }
  const { cards } = places().find((place) => place.name === name);
  const at = depth ?? cards.length - 1;
  if (cards[at]?.known) lift({ source: name, depth: at });
  else if (cards[at]) edit(name, at);
}

// An empty place has no card to tap.
felt.addEventListener("click", ({ target }) => {
  if (lifted && target.matches(".pile, .needs, .needs *")) tapped(target.closest(".place").dataset.place, null);
});

byId("tap-modes").addEventListener("change", () => lift(null));
byId("log-anyway").addEventListener("click", () => logMove({ ...refused, regardless: true }));
byId("leave-move").addEventListener("click", () => offerAnyway(null));

watch("table", (table) => [byHand(table), table.position, table.legal], ([shown, , legal]) => {
  byId("tapping").hidden = !shown;
  lift(null);
  offerAnyway(null);
  const cardless = legal.filter((step) => step.depth === null);
  fill(byId("cardless"), cardless.map(({ move, text }) => button({ "data-key": move, onclick: () => logMove({ move }) }, text.replace(/\.$/, ""))));
});
