// Speech and sounds, since her eyes are on the cards. Each device has its own choice of them.

import { byId } from "../dom.js";
import { watch } from "../news.js";

const TUNES = { move: [880], missed: [660, 550], question: [550, 740], alarm: [220, 165, 220], won: [523, 659, 784, 1047], stuck: [392, 330, 262] };
const NOTE_SECONDS = 0.13;

let audio = null;
let before = null;

function play(tune) {
  if (!byId("sounds").checked) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(tune === "move" ? 0.08 : 0.25, at).exponentialRampToValueAtTime(0.001, at + NOTE_SECONDS * 1.8);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + NOTE_SECONDS * 2);
  }
}

function speak(text) {
  // Other voices send the words to their maker's servers.
  const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en")) ?? [];
  const voice = voices.find((each) => each.default) ?? voices[0];
  byId("no-voice").hidden = !byId("speech").checked || Boolean(voice);
  if (!byId("speech").checked || !voice) return;
  speechSynthesis.cancel();
  if (text) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** The one thing most worth saying, and its tune. */
function remark({ log, questions, hints, verdict }) {
  if (log.unsaved) return ["The game cannot be saved. Look at the screen.", "alarm"];
  if (log.alarm) return [`${log.alarm.rule} ${log.alarm.cure}`, "alarm"];
  if (log.outcome !== "open") return [verdict, log.outcome];
  if (log.trouble) return [log.trouble, "question"];
  if (log.missed) return [log.missed, "missed"];
  if (questions.length) return [questions[0].text, "question"];
  return [hints[0]?.text ?? (log.nudge ? verdict : "")];
}

watch("table", (table) => table.log && [table.log.moves, ...remark(table)], (now) => {
  if (now && before) {
    const [moves, text, tune] = now;
    const news = text !== before[1];
    if (news) speak(text);
    if (news && tune) play(tune);
    else if (moves !== before[0]) play("move");
  }
  before = now;
});

for (const [id, test] of [["speech", () => speak("I will speak up.")], ["sounds", () => play("move")]]) {
  byId(id).checked = localStorage.getItem(`kibitzer-${id}`) === "true";
  byId(id).addEventListener("change", () => {
    localStorage.setItem(`kibitzer-${id}`, byId(id).checked);
    test();
  });
}

// A browser loads its voices only once it has been asked for them.
window.speechSynthesis?.getVoices();
