const SOUNDS = {
  success: { hertz: 1320, seconds: 0.08 },
  warning: { hertz: 520, seconds: 0.25 },
  danger: { hertz: 180, seconds: 0.4 },
};

let audio: AudioContext | undefined;

/** For someone who is looking at a box and not at the screen. */
export function beep(tone: keyof typeof SOUNDS): void {
  audio ??= new AudioContext();
  const { hertz, seconds } = SOUNDS[tone];
  const oscillator = new OscillatorNode(audio, { frequency: hertz, type: 'triangle' });
  oscillator.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
  oscillator.start();
  oscillator.stop(audio.currentTime + seconds);
}
