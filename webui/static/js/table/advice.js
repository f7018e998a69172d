// The moves worth making: one shown large with its arrows, and chains of moves a step at a time.

import { complain, request } from "../api.js";
import { button, byId, fill, html, say } from "../dom.js";
import { byHand, logMove } from "../log/tapping.js";
import { latest, watch } from "../news.js";
import { showBoard } from "./felt.js";

const MOST_ARROWS = 3;
const UNSURE = "This rests on a card that I am unsure of.";

let shown = null;
let stepNumber = 0; // 0 is the whole line at once.

const lineOf = (hint) => hint?.steps.map((step) => step.move).join(" ");
const alone = (step) => ({ text: step.text, steps: [step] });

/** Puts any line of moves on the board: { text, steps, warning, note, unsure }, played from `position` if it has one. */
export function showHint(hint) {
  shown = hint;
  stepNumber = 0;
  draw();
}

/** Whether this line is on the board, and she has not begun to step through it. */
export const showing = (hint) => lineOf(hint) === lineOf(shown) && stepNumber === 0;

async function draw() {
  const table = latest("table");
  const steps = shown?.steps ?? [];
  const step = steps[stepNumber - 1];
  say(byId("headline"), step?.text ?? shown?.text ?? table.verdict);
  say(byId("note"), shown?.note);
  byId("log-shown").hidden = !shown || stepNumber > 1 || !byHand(table);
  byId("log-shown").textContent = steps.length > 1 ? "I played step 1" : "I played this";
  say(byId("warning"), shown?.warning);
  say(byId("rests-on-doubt"), shown?.unsure && UNSURE || "");
  byId("stepper").hidden = steps.length < 2;
  byId("step-count").textContent = step ? `Step ${stepNumber} of ${steps.length}` : `${steps.length} steps`;
  byId("step-back").setAttribute("aria-disabled", stepNumber === 0);
  byId("step-on").setAttribute("aria-disabled", stepNumber === steps.length);
  fill(byId("hints"), table.hints.map(listed));
  fill(byId("legal-moves"), table.legal.map(alone).map(listed));
  const untold = table.log && table.log.telling !== "move";
  say(byId("no-hints"), table.hints.length ? "" : untold ? "You have chosen not to be told." : "Nothing just now.");
  byId("legal-count").textContent = table.legal.length;
  for (const move of document.querySelectorAll(".move")) move.setAttribute("aria-pressed", move.dataset.key === lineOf(shown));

  if (!step) return showBoard(table.board, [...wayBack(table), ...steals(table, steps), ...numbered(steps)]);
  const [hint, number] = [shown, stepNumber];
  try {
    const line = steps.slice(0, number - 1).map((each) => each.move);
    const board = line.length ? await request("POST", "/api/preview", { line, position: hint.position }) : table.board;
    if (hint === shown && number === stepNumber) showBoard(board, [{ step, number }], line.length > 0);
  } catch (error) {
    complain(error.message);
  }
}

function numbered(steps) {
  return steps.slice(0, MOST_ARROWS).map((step, index) => ({ step, number: steps.length > 1 && index + 1 }));
}

function wayBack({ log }) {
  const step = log?.alarm?.step;
  return step ? [{ step: { source: step.target, target: step.source } }] : [];
}

/** Moves from one foundation to another are easily overlooked, so they always show, faintly. */
function steals({ board, legal, log }, steps) {
  if (log && (log.alarm || log.telling !== "move")) return [];
  const foundations = board.row.filter((place) => place.kind === "foundation").map((place) => place.name);
  return legal
    .filter((step) => foundations.includes(step.source) && foundations.includes(step.target) && step.move !== steps[0]?.move)
    .map((step) => ({ step, faint: true }));
}

export function listed(hint) {
  const onclick = () => {
    showHint(hint);
    byId("advice").scrollIntoView({ block: "nearest" });
  };
  const tags = [hint.steps.length > 1 && `${hint.steps.length} steps`, hint.warning && "take care", hint.unsure && "unsure"];
  return html(
    "li",
    {},
    button(
      { class: "move", "data-key": lineOf(hint), "aria-pressed": String(lineOf(hint) === lineOf(shown)), onclick },
      html("span", {}, hint.text),
      tags.map((tag) => tag && html("span", { class: "tag" }, tag)),
      hint.note && html("span", { class: "soft" }, hint.note),
    ),
  );
}

function stepBy(change) {
  stepNumber = Math.max(0, Math.min(shown.steps.length, stepNumber + change));
  draw();
}

byId("step-back").addEventListener("click", () => stepBy(-1));
byId("step-on").addEventListener("click", () => stepBy(1));
byId("log-shown").addEventListener("click", () => logMove({ move: shown.steps[0].move }));

const bearing = (table) => [table.board, table.hints, table.legal, table.verdict, table.log?.telling, byHand(table)];

watch("table", bearing, ([board, hints]) => {
  for (const part of document.querySelectorAll("[data-needs-board]")) part.hidden = !board;
  if (!board) return;
  // When she makes the first move of the chain that is showing, the rest of it stays.
  const rest = shown && lineOf({ steps: shown.steps.slice(1) });
  showHint(hints.find((hint) => [lineOf(shown), rest].includes(lineOf(hint)) && shown.steps.length > 1) ?? hints[0] ?? null);
});
