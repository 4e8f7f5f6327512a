// Two soft notes that mark the caller's turn.

import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { persistentStore } from "../store.js";
import { Check } from "../widgets/form.js";

const sound = persistentStore("tatami.sound", true);
const HERTZ = [587, 880];
const LOUDNESS = 0.07;

let audio;

export function chime() {
  // A browser plays nothing on a page that has not been touched.
  if (!sound.get() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  HERTZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

export function SoundCheck() {
  function change(on) {
    sound.set(on);
    chime();
  }
  return html`<${Check} label="Play a sound at my turn" checked=${useStore(sound)} onChange=${change} />`;
}
