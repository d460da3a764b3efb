// Soft sounds, made in the browser so that there is nothing to download.

import { isOn } from "./preferences.js";

/** @typedef {[hertz: number, startsAfterS: number, lastsS: number]} Note */

/** @satisfies {Record<string, Note[]>} */
const TUNES = {
  lift: [[520, 0, 0.04]],
  drop: [[330, 0, 0.1]],
  refusal: [
    [170, 0, 0.1],
    [140, 0.09, 0.14],
  ],
  count: [[440, 0, 0.14]],
  go: [[880, 0, 0.35]],
  overtake: [
    [659, 0, 0.08],
    [880, 0.07, 0.14],
  ],
  finish: [523, 659, 784].map((hertz, index) => [hertz, index * 0.09, 0.4]),
  triumph: [784, 1047, 1319, 1568].map((hertz, index) => [hertz, 0.25 + index * 0.08, 0.5]),
};
const VOLUME = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {keyof typeof TUNES} name
 * @param {number} [pitch] a factor on every note
 */
export function playSound(name, pitch = 1) {
  if (!isOn("sound") || !navigator.userActivation?.hasBeenActive) return;
  if (audio) return perform(audio, TUNES[name], pitch);
  // Opening the audio device is slow, so the frame that shows this input goes first.
  requestAnimationFrame(() =>
    setTimeout(() => perform((audio ??= new AudioContext()), TUNES[name], pitch)),
  );
}

/**
 * @param {AudioContext} context
 * @param {Note[]} notes
 * @param {number} pitch
 */
function perform(context, notes, pitch) {
  if (context.state !== "running") context.resume();
  for (const [hertz, startsAfter, lasts] of notes) {
    const start = context.currentTime + startsAfter;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: hertz * pitch });
    const loudness = new GainNode(context, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(0.0001, start + lasts);
    tone.connect(loudness).connect(context.destination);
    tone.start(start);
    tone.stop(start + lasts);
  }
}
