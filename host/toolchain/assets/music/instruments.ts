// The built-in instruments and drums, and which of them stands in for each sound of General MIDI.

export interface Instrument {
  /** The console's volume at the end of the attack, from 0 to 100. */
  level: number;
  /** In frames, as are `decay` and `release`. */
  attack: number;
  decay: number;
  /** The percentage of `level` that the decay falls to. */
  sustain: number;
  release: number;
  /** The percentage of a pulse's cycle that is high: 12, 25 or 50. */
  duty: number;
  /** In hundredths of a semitone to each side. */
  vibrato: number;
  /** In semitones a second. */
  slide: number;
  pan: "left" | "both" | "right";
}

export const PLAIN: Instrument = {
  level: 22,
  attack: 0,
  decay: 0,
  sustain: 100,
  release: 2,
  duty: 50,
  vibrato: 0,
  slide: 0,
  pan: "both",
};

export const INSTRUMENTS = {
  square: PLAIN,
  lead: { ...PLAIN, level: 28, decay: 8, sustain: 70, duty: 25, vibrato: 20 },
  piano: { ...PLAIN, level: 32, decay: 30, sustain: 30, duty: 25 },
  pluck: { ...PLAIN, level: 34, decay: 12, sustain: 20, duty: 12 },
  bell: { ...PLAIN, level: 30, decay: 40, sustain: 0 },
  organ: { ...PLAIN, level: 20, duty: 25 },
  flute: { ...PLAIN, attack: 3, release: 3, vibrato: 20 },
  strings: { ...PLAIN, level: 20, attack: 6, release: 4, duty: 25, vibrato: 12 },
  brass: { ...PLAIN, level: 30, attack: 2, decay: 8, sustain: 75, duty: 12 },
  bass: { ...PLAIN, level: 30, decay: 12, sustain: 75 },
} satisfies Record<string, Instrument>;

/** General MIDI's programs come in sixteen families of eight. */
const FAMILIES: (keyof typeof INSTRUMENTS)[] = [
  ...(["piano", "bell", "organ", "pluck", "bass", "strings", "strings", "brass"] as const),
  ...(["lead", "flute", "lead", "strings", "bell", "pluck", "bell", "pluck"] as const),
];
const SQUARE_LEAD = 80;

export const instrumentForProgram = (program: number): Instrument =>
  INSTRUMENTS[program === SQUARE_LEAD ? "square" : FAMILIES[program >> 3]];

export interface Drum {
  instrument: Instrument;
  /** The higher the note, the brighter the noise. From 84 up it is white. */
  pitch: number;
}

const struck = (level: number, decay: number, slide = 0): Instrument => ({
  ...PLAIN,
  level,
  decay,
  sustain: 0,
  release: 1,
  slide,
});
const TOM = struck(44, 10, -45);

/** Of two that are struck together, the earlier here is heard. */
export const DRUMS = {
  snare: { instrument: struck(36, 9, -20), pitch: 77 },
  clap: { instrument: struck(34, 6), pitch: 73 },
  kick: { instrument: struck(60, 6, -180), pitch: 56 },
  crash: { instrument: struck(26, 45), pitch: 84 },
  lowtom: { instrument: TOM, pitch: 58 },
  tom: { instrument: TOM, pitch: 62 },
  hightom: { instrument: TOM, pitch: 66 },
  openhat: { instrument: struck(14, 14), pitch: 84 },
  click: { instrument: struck(26, 2), pitch: 70 },
  hat: { instrument: struck(14, 3), pitch: 84 },
} satisfies Record<string, Drum>;
export type DrumName = keyof typeof DRUMS;

/** The keys of General MIDI's drum channel. Every other key is a click. */
const DRUM_KEYS: Record<Exclude<DrumName, "click">, number[]> = {
  snare: [38, 40],
  clap: [39],
  kick: [35, 36],
  crash: [49, 52, 55, 57],
  lowtom: [41, 43, 64],
  tom: [45, 47, 61, 63, 66],
  hightom: [48, 50, 60, 62, 65],
  openhat: [46, 51, 53, 59],
  hat: [42, 44, 54, 69, 70, 82],
};

const DRUM_OF_KEY = new Map(Object.entries(DRUM_KEYS).flatMap(([name, keys]) => keys.map((key) => [key, name])));

export const drumForKey = (key: number): DrumName => (DRUM_OF_KEY.get(key) as DrumName) ?? "click";
