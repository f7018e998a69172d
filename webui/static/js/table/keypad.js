// Naming a card by touch or by key: a rank, and then a suit where the game has suits.

import { button, fill, html } from "../dom.js";
import { PIPS } from "./card.js";

const OTHER_KEYS = { T: "10", 0: "10", 1: "A" };

export function keypad(container, enter, { offersUnseen }) {
  let deck = null;
  let rank = null;

  function chooseRank(chosen) {
    if (!deck.suits.length) return enter(chosen);
    rank = chosen;
    draw();
  }

  const chooseSuit = (suit) => rank && enter(rank + suit);

  function draw() {
    const ranks = deck.ranks.map(({ code, name }) =>
      button({ "aria-label": name, "aria-pressed": deck.suits.length > 0 && String(code === rank), "data-key": code, onclick: () => chooseRank(code) }, code),
    );
    const suits = deck.suits.map(({ code, name }) =>
      button({ class: `suit-${code}`, "aria-label": name, disabled: !rank, onclick: () => chooseSuit(code) }, PIPS[code]),
    );
    const wild = deck.wild && button({ class: "word", onclick: () => enter("W") }, "★ Wild");
    const unseen = offersUnseen && button({ "aria-label": "A card that cannot be seen", onclick: () => enter("?") }, "?");
    fill(container, html("div", { class: "ranks" }, ranks, unseen), suits.length > 0 && html("div", { class: "suits" }, suits, wild));
  }

  return {
    /** `card` is the one being changed: its rank is chosen already, so that a wrong suit takes one tap. */
    reset(newDeck, card) {
      deck = newDeck;
      rank = card?.suit ? card.rank : null;
      draw();
    },
    press({ key, ctrlKey, metaKey, altKey }) {
      if (ctrlKey || metaKey || altKey) return;
      const code = OTHER_KEYS[key.toUpperCase()] ?? key.toUpperCase();
      // "1" may be the start of "10", so it is an Ace only where a suit has still to come.
      if (key === "1" && !deck.suits.length) return;
      if (deck.ranks.some((each) => each.code === code)) chooseRank(code);
      else if (deck.suits.some((each) => each.code === code)) chooseSuit(code);
      else if ((code === "?" && offersUnseen) || (code === "W" && deck.wild)) enter(code);
    },
  };
}
