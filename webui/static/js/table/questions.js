// One question at a time, answered with one tap.

import { tell } from "../api.js";
import { button, byId, fill, say } from "../dom.js";
import { latest, watch } from "../news.js";
import { smallCard } from "./card.js";
import { crop } from "./crop.js";
import { keypad } from "./keypad.js";

const keys = byId("question-keypad");
const pad = keypad(keys, (card) => tell("/api/answer", { question: latest("table").questions[0].id, card }), { offersUnseen: false });

function showKeypad() {
  pad.reset(latest("table").game.deck);
  keys.hidden = false;
}

function offerKeypad({ currentTarget }) {
  showKeypad();
  currentTarget.remove();
  keys.querySelector("button").focus();
}

keys.addEventListener("keydown", pad.press);

watch("table", ({ questions }) => [questions[0]?.id, questions.length], (_, { questions: [question, ...later] }) => {
  byId("question").hidden = !question;
  keys.hidden = true;
  if (!question) return;
  say(byId("question-text"), question.text);
  const asides = [!question.matters && "It does not change the advice.", later.length && `${later.length} more after this.`];
  say(byId("question-aside"), asides.filter(Boolean).join(" "));
  const answers = question.answers.map(({ label, card }, answer) =>
    button(
      { class: "answer", "data-key": `answer-${answer}`, onclick: () => tell("/api/answer", { question: question.id, answer }) },
      card && smallCard(card),
      label,
    ),
  );
  if (!answers.length) showKeypad();
  const other = question.about_card && answers.length > 0 && button({ class: "quiet", onclick: offerKeypad }, "Another card…");
  fill(byId("answers"), answers, other);
});

watch("table", ({ questions, picture }) => [questions[0]?.spot, picture?.url], ([spot], { picture }) => {
  fill(byId("question-crop"), spot && crop(picture, spot));
});
