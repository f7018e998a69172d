// The board is one stop for the Tab key; the arrow keys walk from card to card.

const stops = (place) => [...place.querySelectorAll("button")];

/** To be called after each drawing. */
export function keepTabStop(felt) {
  const all = stops(felt);
  const current = all.includes(document.activeElement) ? document.activeElement : all[0];
  for (const stop of all) stop.tabIndex = stop === current ? 0 : -1;
}

export function walkWithArrows(felt) {
  felt.addEventListener("focusin", () => keepTabStop(felt));
  felt.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    neighbour(felt, event.target, event.key)?.focus();
  });
}

function neighbour(felt, stop, key) {
  const place = stop.closest(".place");
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const places = [...felt.querySelectorAll(".place")];
    const beside = places[places.indexOf(place) + (key === "ArrowLeft" ? -1 : 1)];
    return beside && stops(beside).at(-1);
  }
  const down = key === "ArrowDown";
  const within = stops(place)[stops(place).indexOf(stop) + (down ? 1 : -1)];
  const line = down ? place.parentElement.nextElementSibling : place.parentElement.previousElementSibling;
  if (within || !line?.matches("div")) return within;
  const across = line.children[[...place.parentElement.children].indexOf(place)] ?? line.lastElementChild;
  return stops(across).at(down ? 0 : -1);
}
