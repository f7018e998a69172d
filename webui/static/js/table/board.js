// Draws a board as the server describes it. Nothing here knows a rule.

import { button, capital, fill, html } from "../dom.js";
import { PIPS, cardClasses, cardFace, shortName } from "./card.js";

const BACKS_FOR_SOME = 2;
const MOST_BACKS = 4;

/** With `choose(placeName, depth)`, cards and labels are buttons; a label gives the depth null. */
export function drawBoard(felt, board, choose) {
  const line = (name, label, places) =>
    html("div", { class: name, role: "group", "aria-label": label }, places.map((place) => drawPlace(place, board, choose)));
  felt.style.setProperty("--longest", Math.max(1, ...board.columns.map((place) => shownDepths(place).length)));
  fill(felt, line("row", "The far row", board.row), line("columns", "The columns", board.columns));
}

function shownDepths({ cards, fanned, base_shows }) {
  const depths = [...cards.keys()];
  return fanned ? depths : depths.filter((depth) => depth === cards.length - 1 || (depth === 0 && base_shows));
}

function drawPlace(place, board, choose) {
  const part = (depth, name, classes, ...children) => {
    const attributes = { class: classes, "aria-label": name, "data-depth": depth };
    if (!choose) return html("span", { ...attributes, role: "img" }, ...children);
    const key = `${place.name}:${depth ?? "label"}`;
    return button({ ...attributes, "data-key": key, tabindex: -1, onclick: () => choose(place.name, depth) }, ...children);
  };
  const cards = shownDepths(place).map((depth) => {
    const card = place.cards[depth];
    const role = card.code === "W" && board.wild_role ? ` as the ${board.wild_role.name}` : "";
    const name = `${card.name}${role}${card.unsure ? ", unsure" : ""}${card.corrected ? ", corrected" : ""}`;
    const badge = (card.unsure || card.corrected) && html("span", { class: "badge", "aria-hidden": "true" }, card.unsure ? "?" : "✓");
    return part(depth, name, [...cardClasses(card), card.unsure && "unsure"], cardFace(card, board.wild_role), badge);
  });
  const squared = !place.fanned && place.cards.length > cards.length;
  return html(
    "div",
    { class: ["place", `place-${place.kind}`, place.dealt_next && "dealt-next"], "--cards": Math.max(2, cards.length), "data-place": place.name, role: "group", "aria-label": capital(place.title) },
    place.kind === "foundation" && drawNeeds(place),
    part(null, `${label(place)}: ${describe(place)}`, "label", label(place)),
    html("div", { class: ["pile", squared && "squared"] }, drawBacks(place), cards),
  );
}

function label({ name, kind, dealt_next }) {
  if (dealt_next) return `${name} · deal`;
  if (kind === "foundation") return PIPS[name] ?? name;
  return capital(name);
}

function describe({ title, cards, face_down, dealt_next }) {
  const backs = face_down === 0 ? "" : `, ${face_down ?? "some"} face down`;
  return `${title}${cards.length || backs ? "" : ", empty"}${backs}${dealt_next ? ", dealt next" : ""}`;
}

function drawNeeds({ needs: [next, ...rest] }) {
  const spoken = next ? `Needs: ${[next.name, ...rest.map((card) => card.rank)].join(", ")}` : "Complete";
  return html(
    "div",
    { class: "needs", role: "img", "aria-label": spoken },
    html("span", { class: "next" }, next ? shortName(next) : "✓"),
    html("span", { class: "rest" }, next ? rest.map((card) => card.rank).join(" ") : "complete"),
  );
}

function drawBacks({ face_down, fanned, cards }) {
  const count = Math.min(face_down ?? BACKS_FOR_SOME, fanned ? MOST_BACKS : 1);
  return Array.from({ length: count }, (_, index) => {
    const counted = index === count - 1 && !cards.length && face_down;
    return html("span", { class: "card back", "aria-hidden": "true" }, counted && html("span", { class: "count" }, face_down));
  });
}
