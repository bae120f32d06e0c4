// Synthesised sounds, vibration and the voice.
import { notify, WORDS } from "./net.js";

const CUES = { // wave, seconds to a note, pitches, vibration
  throw: ["triangle", 0.06, [320, 240, 410, 280, 370, 220, 300], [15, 50, 15, 50, 15]],
  ask: ["sine", 0.11, [523, 698]],
  miss: ["sine", 0.16, [294, 220]],
  tapped: ["square", 0.07, [196, 392], [60]],
  knocked_out: ["sawtooth", 0.09, [523, 392, 262, 131], [150]],
  killshot: ["sawtooth", 0.08, [262, 392, 523, 784, 1047, 784, 1047, 1568], [90, 40, 90, 40, 300]],
  win: ["triangle", 0.15, [523, 659, 784, 1047, 784, 1047, 1319], [100, 60, 100, 60, 400]],
  shielded: ["triangle", 0.07, [1568, 1175, 1568, 2093], [40, 30, 40]],
  bell: ["sine", 0.4, [784, 659, 523]],
  slide: ["sine", 0.06, [440, 587]],
  undo: ["sine", 0.06, [587, 440]],
};
const isOn = (name) => document.body.dataset[name] !== "off";
const voice = window.speechSynthesis;
let audio, tapped;

// The pages offer only what this device has.
const abilities = { "has-sound": window.AudioContext, "has-voice": voice, "has-buzz": navigator.vibrate };
for (const [name, has] of Object.entries(abilities)) document.documentElement.classList.toggle(name, Boolean(has));

// iOS allows the first use only inside a tap, and suspends audio again after a lock.
addEventListener("click", () => {
  if (isOn("sound") && window.AudioContext) (audio ??= new AudioContext()).resume().catch(() => {});
  if (!tapped && isOn("voice")) voice?.speak(new SpeechSynthesisUtterance(""));
  tapped = true;
}, true);
document.addEventListener("device", () => {
  if (isOn("voice")) return;
  voice?.cancel();
  sessionStorage.removeItem("silentIn");
});
voice?.getVoices(); // Chrome begins to list them only when it is asked

export function play(cue) {
  if (!CUES[cue] || !tapped) return;
  const [type, length, pitches, vibration] = CUES[cue];
  if (vibration && isOn("buzz")) navigator.vibrate?.(vibration);
  if (!audio || !isOn("sound")) return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * length;
    const note = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + length * 2);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length * 2);
  });
}

// Only a voice on the device will do, which keeps the players' names off the network.
function bestOf(voices, language) {
  const tagOf = (each) => each.lang.replace("_", "-");
  const local = voices.filter((each) => each.localService && tagOf(each).split("-")[0] === language);
  // The phone's own accent comes first, since Safari calls every voice the default.
  const withAccent = (accent) => local.filter((each) => tagOf(each) === accent);
  const best = [...navigator.languages.map(withAccent), local].find((found) => found.length) ?? [];
  return best.find((each) => each.default) ?? best[0];
}

// Once in a tab, and again after the voice was switched off.
function sayWhySilent() {
  if (sessionStorage.silentIn === document.documentElement.lang) return;
  sessionStorage.silentIn = document.documentElement.lang;
  notify(WORDS.noVoice);
}

export function speak(text) {
  if (!voice || !isOn("voice")) return;
  voice.cancel();
  const language = document.documentElement.lang;
  const voices = voice.getVoices();
  const best = bestOf(voices, language);
  // Some browsers list no voices at first, and can only be asked for the language.
  if (voices.length && !best) return sayWhySilent();
  const line = new SpeechSynthesisUtterance(text);
  line.voice = best ?? null;
  line.lang = best?.lang ?? language;
  line.onerror = ({ error }) => /^(language|voice)-unavailable/.test(error) && sayWhySilent();
  voice.speak(line);
}
