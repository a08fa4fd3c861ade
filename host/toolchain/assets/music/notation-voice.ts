// Reads what follows a voice's name in a `.tune` file: notes, holds, rests, instruments, volumes, bars and repeats.
import { DRUMS, type DrumName, INSTRUMENTS, type Instrument } from "./instruments.js";
import { MAX_FRAMES, MAX_MINUTES, type Note, type VoiceName } from "./score.js";
import { listOf, mistake, quoted, type Token } from "./words.js";

export const NOTE = /^([a-g])([#b]?)(\d*)$/;
const SEMITONES: Record<string, number> = { c: 0, d: 2, e: 4, f: 5, g: 7, a: 9, b: 11 };
const FIRST_INSTRUMENTS = { melody: "lead", harmony: "piano", bass: "bass", drums: "bell" } as const;

/** What one step of a voice does. */
export type Step = (Omit<Note, "start" | "end"> & { isDrum: boolean }) | "hold" | "rest";

/** A voice keeps its octave, instrument and volume from one line and section to the next. */
export class VoiceReader {
  readonly #name: VoiceName;
  readonly #instruments: Map<string, Instrument>;
  #octave: number;
  #instrument: Instrument;
  #volume = 1;

  #steps: Step[] = [];
  #repeats: { word: Token; from: number; bar: number }[] = [];
  /** The steps that were written since the last bar line, and how many a bar of this section has. */
  #inBar = 0;
  #barLength = 0;
  /** Counts bars and lines, to tell a repeat within one bar from a repeat of several. */
  #bar = 0;

  constructor(name: VoiceName, instruments: Map<string, Instrument>) {
    this.#name = name;
    this.#instruments = instruments;
    this.#octave = name === "bass" ? 2 : 4;
    this.#instrument = INSTRUMENTS[FIRST_INSTRUMENTS[name]];
  }

  /** The steps of the voice in one section, where `lines` has the words after its name on each of its lines. */
  readSection(lines: Token[][]): Step[] {
    [this.#steps, this.#repeats, this.#barLength] = [[], [], 0];
    for (const words of lines) {
      this.#inBar = 0;
      this.#bar++;
      for (const word of words) this.#read(word);
      // The end of a line that has bar lines is one too.
      if (words.some(({ text }) => text === "|")) this.#endBar(words[words.length - 1]);
    }
    if (this.#repeats.length > 0) throw mistake(this.#repeats[0].word, 'this "(" has no ")" in its section');
    return this.#steps;
  }

  #read(word: Token): void {
    const { text } = word;
    if (text === "|") this.#endBar(word);
    else if (text === "(") this.#repeats.push({ word, from: this.#steps.length, bar: this.#bar });
    else if (text.startsWith(")")) this.#repeat(word);
    else if (this.#instruments.has(text)) this.#instrument = this.#instruments.get(text) as Instrument;
    else if (/^\d+%$/.test(text)) {
      this.#volume = Number.parseInt(text, 10) / 100;
      if (this.#volume > 1) throw mistake(word, "a volume is from 0% to 100%");
    } else {
      this.#steps.push(this.#stepOf(word));
      this.#inBar++;
    }
  }

  #stepOf(word: Token): Step {
    const { text } = word;
    if (text === ".") return "rest";
    if (text === "-") {
      if (this.#steps.length === 0) throw mistake(word, 'this "-" has no note to hold in its section. A rest is "."');
      return "hold";
    }
    if (Object.hasOwn(DRUMS, text)) {
      if (this.#name !== "drums") throw mistake(word, `${quoted(word)} is a drum, so it belongs on a line of drums`);
      return { ...DRUMS[text as DrumName], volume: this.#volume, isDrum: true };
    }
    const [, letter, sign, octave] = NOTE.exec(text) ?? [];
    if (!letter) throw mistake(word, `${quoted(word)} is not ${this.#describeChoices(text)}`);
    if (octave) this.#octave = Number(octave);
    const pitch = 12 * (this.#octave + 1) + SEMITONES[letter] + (sign === "#" ? 1 : sign === "b" ? -1 : 0);
    if (pitch < 12 || pitch > 127) throw mistake(word, `${quoted(word)} is outside the range from c0 to g9`);
    return { pitch, instrument: this.#instrument, volume: this.#volume, isDrum: false };
  }

  #describeChoices(text: string): string {
    if (/^([a-g][#b]?\d?){2,16}$/.test(text)) return "one note. Put a space between notes.";
    if (this.#name === "drums") return `a drum (${listOf(Object.keys(DRUMS))})`;
    const instruments = listOf(this.#instruments.keys());
    return `a note (such as c4, f#4 or bb3), a volume (such as 60%) or an instrument (${instruments})`;
  }

  #endBar(word: Token): void {
    if (this.#inBar === 0) return;
    this.#barLength ||= this.#inBar;
    if (this.#inBar !== this.#barLength) {
      const first = `the first of the ${this.#name} in this section has ${this.#barLength}`;
      throw mistake(word, `the bar that ends here has ${this.#inBar} step${this.#inBar > 1 ? "s" : ""}, but ${first}`);
    }
    this.#inBar = 0;
    this.#bar++;
  }

  #repeat(word: Token): void {
    const start = this.#repeats.pop();
    if (!start) throw mistake(word, 'this ")" has no "("');
    const times = Number(/\d+/.exec(word.text)?.[0]);
    if (!(times >= 1)) throw mistake(word, 'say how many times to play this, as in ")x2"');
    const length = this.#steps.length - start.from;
    const added = length && length * (times - 1);
    // A step lasts at least a frame.
    if (this.#steps.length + added > MAX_FRAMES) {
      throw mistake(word, `this takes the tune over the limit of ${MAX_MINUTES} minutes`);
    }
    for (let step = 0; step < added; step++) this.#steps.push(this.#steps[start.from + step]);
    if (start.bar === this.#bar) this.#inBar += added;
  }
}
