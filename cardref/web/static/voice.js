// The whistle and the spoken calls. Browsers allow sound only after a tap or a key.
import { inWords } from "./cards.js";
import { keyed } from "./keys.js";
import { onBoard } from "./link.js";
import { language, say } from "./words.js";

const VOICES = { en: /^en/, nb: /^(nb|no|nn)/, sv: /^sv/ };
let audio = null;
let heard = null; // the match, and the number of its last announcement

function setSound(on) {
  audio?.close();
  audio = on && window.AudioContext ? new AudioContext() : null;
  // An iPhone speaks later only if it has spoken in answer to a tap.
  speak(on ? " " : "", true);
  soundSwitch.firstChild.data = say(on ? "sound.off" : "sound.on");
}

export const soundSwitch = keyed("M", say("sound.on"), () => {
  localStorage.muted = audio ? "yes" : "";
  setSound(!audio);
});

function wake(event) {
  const atSwitch = soundSwitch.contains(event.target) || event.key?.toUpperCase() === "M";
  if (!audio && !localStorage.muted && !atSwitch && navigator.userActivation?.isActive !== false) setSound(true);
}
addEventListener("click", wake);
addEventListener("keydown", wake);

// A TV that nobody touches may have been started with leave to play sound.
if (!localStorage.muted && window.AudioContext) {
  const trial = new AudioContext();
  setTimeout(() => {
    if (trial.state === "running" && !audio && !localStorage.muted) setSound(true);
    trial.close();
  }, 500);
}

// Two close pitches beat against each other, as the pea in a whistle does.
function whistle() {
  const now = audio.currentTime;
  const gain = new GainNode(audio, { gain: 0.18 });
  gain.gain.setTargetAtTime(0, now + 0.28, 0.02);
  gain.connect(audio.destination);
  for (const frequency of [2600, 2635]) {
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(gain);
    tone.start();
    tone.stop(now + 0.4);
  }
}

function speak(text, urgent) {
  if (!window.speechSynthesis) return;
  if (urgent) speechSynthesis.cancel();
  // Other voices send the words, names and all, to a server.
  const voice = speechSynthesis.getVoices().find((each) => each.localService && VOICES[language].test(each.lang));
  if (voice && text) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(inWords(text)), { voice, lang: voice.lang }));
}

window.speechSynthesis?.getVoices(); // the list is loaded on first use

onBoard(({ match }) => {
  const all = match?.announcements ?? [];
  // What was said before the page opened is old news.
  const news = heard ? all.filter(({ number }) => heard.id !== match.id || number > heard.number) : [];
  heard = { id: match?.id, number: all.at(-1)?.number ?? 0 };
  if (!audio) return;
  for (const { kind, text } of news) {
    if (kind === "foul") whistle();
    speak(text, ["foul", "too-late", "win"].includes(kind));
  }
});
