/** Each sound is a run of notes, so that they differ in rhythm too, which carries over noise. */
const SOUNDS = {
  info: { hertz: [660, 880], seconds: 0.06, wave: 'triangle' },
  success: { hertz: [1320], seconds: 0.08, wave: 'triangle' },
  warning: { hertz: [520, 520], seconds: 0.14, wave: 'square' },
  danger: { hertz: [180], seconds: 0.5, wave: 'sawtooth' },
  done: { hertz: [1047, 1319, 1568, 2093], seconds: 0.08, wave: 'triangle' },
} as const;
const GAP_SECONDS = 0.03;

export type Sound = keyof typeof SOUNDS;

let audio: AudioContext | undefined;

/** For someone who is looking at a box and not at the screen. */
export function beep(sound: Sound): void {
  // A browser lets sound start only after a key or a touch, and would play what it held back all at once.
  const { userActivation } = navigator as Partial<Navigator>;
  if (userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(console.warn);

  const { hertz, seconds, wave } = SOUNDS[sound];
  for (const [index, frequency] of hertz.entries()) {
    const start = audio.currentTime + index * (seconds + GAP_SECONDS);
    const oscillator = new OscillatorNode(audio, { frequency, type: wave });
    oscillator.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }
}
