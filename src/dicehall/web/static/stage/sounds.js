// Quiet sounds, made on the spot from tones and noise.
import { loud } from "./settings.js";

const VOLUME = 0.09;
const SOONEST_AGAIN = 0.09;

// Each is a list of [wave, first pitch, last pitch, seconds, delay]. Noise is filtered at its pitch.
const taps = (count, gap, ...note) => Array.from({ length: count }, (_, n) => [...note, n * gap]);
const SOUNDS = {
  order: [["triangle", 520, 660, 0.06, 0]],
  roll: taps(4, 0.07, "noise", 3200, 1800, 0.03),
  move: taps(2, 0.18, "sine", 95, 50, 0.12),
  beam: [["sawtooth", 1300, 240, 0.28, 0]],
  bullets: taps(6, 0.05, "noise", 1700, 600, 0.04),
  shell: [["noise", 900, 120, 0.25, 0]],
  missiles: taps(3, 0.07, "noise", 500, 2600, 0.3),
  blow: [["square", 150, 50, 0.12, 0.2]],
  shot: [["triangle", 700, 300, 0.15, 0]],
  loss: [["sine", 170, 55, 0.22, 0]],
  gain: [["sine", 440, 880, 0.2, 0]],
  mishap: taps(2, 0.14, "square", 240, 200, 0.08),
  eject: [["sine", 260, 1300, 0.45, 0]],
  fall: [["sawtooth", 420, 70, 0.8, 0]],
  blast: [["noise", 1100, 50, 0.9, 0], ["sine", 90, 30, 0.6, 0]],
  out: [["triangle", 330, 110, 0.5, 0]],
};

const lastHeard = new Map();
let audio, hiss;

function source(wave, output) {
  if (wave !== "noise") {
    const tone = new OscillatorNode(audio, { type: wave });
    tone.connect(output);
    return [tone, tone.frequency];
  }
  const [noise, filter] = [new AudioBufferSourceNode(audio, { buffer: hiss }), new BiquadFilterNode(audio)];
  noise.connect(filter).connect(output);
  return [noise, filter.frequency];
}

export function sound({ kind, effect }) {
  if (!loud() || audio?.state !== "running") return;
  const name = effect in SOUNDS ? effect : kind;
  if (audio.currentTime < lastHeard.get(name) + SOONEST_AGAIN) return;
  lastHeard.set(name, audio.currentTime);
  for (const [wave, first, last, seconds, delay] of SOUNDS[name] ?? []) {
    const [start, level] = [audio.currentTime + delay, new GainNode(audio)];
    const [voice, pitch] = source(wave, level);
    level.connect(audio.destination);
    level.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + seconds);
    pitch.setValueAtTime(first, start).exponentialRampToValueAtTime(last, start + seconds);
    voice.start(start);
    voice.stop(start + seconds);
  }
}

// A browser lets sound begin only with a tap.
document.addEventListener("click", () => {
  if (!loud()) return;
  if (!audio) {
    audio = new AudioContext();
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, n, samples) => (samples[n] = Math.random() * 2 - 1));
  }
  audio.resume();
});
