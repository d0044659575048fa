// The whistle and the spoken calls. Browsers allow sound only after a tap.
import { byId } from "./dom.js";

const SPOKEN = ["foul", "too-late", "deadlock", "win"];
const WORDS = { A: "ace", J: "jack", Q: "queen", K: "king", "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
let audio = null;
let said = "";

byId("sound").onclick = ({ target }) => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  target.ariaPressed = String(Boolean(audio));
  target.textContent = audio ? "Turn sound off" : "Turn sound on";
};

function whistle() {
  const tone = new OscillatorNode(audio, { frequency: 2300 });
  tone.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.25);
}

export function announce({ kind, title, text }) {
  const call = kind === "win" ? title : `${title} ${text}`;
  const isNew = call !== said;
  said = call;
  if (!isNew || !audio || !SPOKEN.includes(kind)) return;
  if (kind === "foul") whistle();
  const speech = new SpeechSynthesisUtterance(
    call.replace(/(10|\w)([♠♥♦♣])/g, (_, rank, suit) => `the ${WORDS[rank] ?? rank} of ${WORDS[suit]}`),
  );
  // Other voices send the words, names and all, to a server.
  speech.voice = speechSynthesis.getVoices().find((v) => v.localService && v.lang.startsWith("en")) ?? null;
  speechSynthesis.cancel();
  if (speech.voice) speechSynthesis.speak(speech);
}

speechSynthesis.getVoices(); // the list is loaded on first use
