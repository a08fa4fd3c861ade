// Reads a `.tune` file, which docs/music.md describes, into a score. Each mistake is an error at its line and column.
import { FRAME_RATE } from "../../../../assembly/abi.js";
import { AssetError } from "../importer.js";
import { INSTRUMENTS, type Instrument } from "./instruments.js";
import { defineInstrument } from "./notation-instrument.js";
import { type Step, VoiceReader } from "./notation-voice.js";
import { MAX_FRAMES, MAX_MINUTES, type Note, type Score, VOICE_CHANNELS, type VoiceName } from "./score.js";
import { listOf, mistake, numberAfter, quoted, type Token, wordsOf } from "./words.js";

const MAX_LENGTH = 2 ** 20;
const VOICE_NAMES = Object.keys(VOICE_CHANNELS) as VoiceName[];
const KEYWORDS = [...VOICE_NAMES, "tempo", "steps", "instrument", "section", "loop"];

/** A stretch of the tune at one speed, whose voices start together. */
interface TuneSection {
  /** In beats a minute. */
  tempo: number;
  stepsPerBeat: number;
  /** The word that makes the loop start here. */
  loop?: Token;
  /** Those that begin with a voice's name. */
  lines: Token[][];
}

function readSections(text: string, instruments: Map<string, Instrument>): TuneSection[] {
  let section: TuneSection = { tempo: 120, stepsPerBeat: 4, lines: [] };
  const sections = [section];
  let hasLoop = false;
  for (const words of wordsOf(text)) {
    const [first] = words;
    if (first.text === "instrument") defineInstrument(words, instruments);
    else if (Object.hasOwn(VOICE_CHANNELS, first.text)) section.lines.push(words);
    else if (first.text === "section" || first.text === "loop") {
      if (words[1]) throw mistake(words[1], `"${first.text}" stands on a line by itself`);
      if (first.text === "loop" && hasLoop) throw mistake(first, 'a tune has only one "loop"');
      hasLoop ||= first.text === "loop";
      section = { ...section, loop: first.text === "loop" ? first : undefined, lines: [] };
      sections.push(section);
    } else if (first.text === "tempo" || first.text === "steps") {
      if (section.lines.length > 0) {
        throw mistake(first, `"${first.text}" must come before the voices. To change it, begin a new "section".`);
      }
      if (first.text === "tempo") section.tempo = numberAfter(words, 0, 10, 900);
      else section.stepsPerBeat = numberAfter(words, 0, 1, 48);
      if (words[2]) throw mistake(words[2], `"${first.text}" takes one number, on a line of its own`);
    } else throw mistake(first, `a line begins with ${listOf(KEYWORDS)}, not ${quoted(first)}`);
  }
  return sections;
}

/** Adds `count` steps to `notes`, going round `steps` as often as that takes. */
function addSteps(notes: Note[], steps: Step[], count: number, start: number, stepFrames: number): void {
  let held: Note | undefined;
  for (let index = 0; index < count; index++) {
    const step = steps[index % steps.length];
    const time = start + index * stepFrames;
    if (typeof step === "object") {
      const note = { ...step, start: time, end: Infinity };
      notes.push(note);
      held = step.isDrum ? undefined : note;
    } else if (step === "rest") held = undefined;
    if (held) held.end = time + stepFrames;
  }
}

/** Adds a section at the end of `score`. */
function addSection(score: Score, { tempo, stepsPerBeat, lines }: TuneSection, readers: VoiceReader[]): void {
  const voices = VOICE_NAMES.map((name, index) => {
    const own = lines.filter(([first]) => first.text === name);
    return {
      name,
      word: own.at(-1)?.[0] as Token,
      steps: readers[index].readSection(own.map((line) => line.slice(1))),
    };
  }).filter(({ steps }) => steps.length > 0);
  if (voices.length === 0) return;

  const longest = voices.reduce((a, b) => (b.steps.length > a.steps.length ? b : a));
  const count = longest.steps.length;
  const stepFrames = (60 * FRAME_RATE) / (tempo * stepsPerBeat);
  if (stepFrames < 1) {
    throw mistake(lines[0][0], `${stepsPerBeat} steps a beat at tempo ${tempo} is more than a step on each frame`);
  }
  if (score.end + count * stepFrames > MAX_FRAMES) {
    throw mistake(longest.word, `this takes the tune over the limit of ${MAX_MINUTES} minutes`);
  }
  for (const { name, word, steps } of voices) {
    if (count % steps.length !== 0) {
      const lengths = `"${name}" has ${steps.length} steps in this section, and "${longest.name}" has ${count}`;
      throw mistake(word, `${lengths}. A shorter voice repeats, so it must fit a whole number of times.`);
    }
    addSteps(score.channels[VOICE_CHANNELS[name]], steps, count, score.end, stepFrames);
  }
  score.beat ||= stepFrames;
  score.end += count * stepFrames;
}

/** Throws an `AssetError`. */
export function readNotation(text: string): Score {
  if (text.length > MAX_LENGTH) throw new AssetError(`the file is over the limit of ${MAX_LENGTH} characters`);
  const instruments = new Map<string, Instrument>(Object.entries(INSTRUMENTS));
  const sections = readSections(text, instruments);
  const readers = VOICE_NAMES.map((name) => new VoiceReader(name, instruments));
  const score: Score = { channels: [[], [], [], []], loopStart: 0, end: 0, beat: 0 };
  for (const section of sections) {
    if (section.loop) score.loopStart = score.end;
    addSection(score, section, readers);
  }
  if (score.end === 0) throw new AssetError('the tune has no notes. Begin with a line such as "melody c4 e g -".');
  const loop = sections.find((section) => section.loop)?.loop;
  if (loop && score.loopStart === score.end) throw mistake(loop, 'nothing follows "loop", which marks its start');
  return score;
}
