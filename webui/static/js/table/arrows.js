// Arrows from card to place, laid over a drawn board.

import { svg } from "../dom.js";

const drawn = new WeakMap();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) drawArrows(target, drawn.get(target));
});

/** Each arrow is { step, number, faint }. */
export function drawArrows(felt, arrows) {
  if (!drawn.has(felt)) resizes.observe(felt);
  drawn.set(felt, arrows);
  felt.querySelector(".arrows")?.remove();
  for (const element of felt.querySelectorAll(".moving")) element.classList.remove("moving");
  if (!felt.clientWidth) return;
  const shapes = arrows.map((arrow) => drawArrow(felt, arrow));
  felt.append(svg("svg", { class: "arrows", "aria-hidden": "true" }, shapes));
}

function drawArrow(felt, { step, number, faint }) {
  const pileOf = (name) => felt.querySelector(`[data-place="${CSS.escape(name)}"] .pile`);
  const [source, target] = [pileOf(step.source), pileOf(step.target)];
  if (!source || !target) return null;
  const card = source.querySelector(`[data-depth="${step.depth}"]`) ?? source.lastElementChild ?? source;
  if (!faint) card.classList.add("moving");
  if (source === target) return null;

  const width = source.clientWidth;
  const [fromRow, toRow] = [source, target].map((pile) => Boolean(pile.closest(".row")));
  const covered = card !== source && card !== source.lastElementChild;
  const from = pointOn(felt, card, covered || !fromRow ? 0.84 : 0.5, covered || (toRow && !fromRow) ? 0.14 : 0.92);
  const to = pointOn(felt, target.lastElementChild ?? target, 0.5, toRow || !fromRow ? 0.94 : 0.3);
  // Within one line of piles the arrow swings out beneath them, clear of the cards between.
  const swing = width * 0.45 + Math.abs(to.x - from.x) * 0.11;
  const bend = fromRow === toRow
    ? { x: (from.x + to.x) / 2, y: Math.max(from.y, to.y) + swing }
    : { x: from.x + (to.x - from.x) * 0.8 + width * 0.2, y: (from.y + to.y) / 2 };
  return shape(from, bend, to, width * (faint ? 0.6 : 1), number, faint);
}

function pointOn(felt, element, across, down) {
  const [origin, box] = [felt.getBoundingClientRect(), element.getBoundingClientRect()];
  return { x: box.left - origin.left + box.width * across, y: box.top - origin.top + box.height * down };
}

function shape(from, bend, to, size, number, faint) {
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const head = Math.max(9, size * 0.24);
  const neck = { x: to.x - Math.cos(angle) * head * 0.8, y: to.y - Math.sin(angle) * head * 0.8 };
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`;
  const middle = { x: (from.x + 2 * bend.x + neck.x) / 4, y: (from.y + 2 * bend.y + neck.y) / 4 };
  const radius = Math.max(10, size * 0.17);
  return svg(
    "g",
    { class: ["arrow", faint && "faint"], "--stroke": `${Math.max(2, size * 0.065)}px` },
    svg("path", { class: "edge", d }),
    svg("path", { class: "line", d }),
    svg("path", {
      class: "head",
      d: `M0 0L${-head} ${head * 0.55}V${-head * 0.55}Z`,
      transform: `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
    number && [svg("circle", { cx: middle.x, cy: middle.y, r: radius }), svg("text", { ...middle, "font-size": radius * 1.3 }, number)],
  );
}
