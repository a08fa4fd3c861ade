// Reads a `.tune` file's own instrument, such as `instrument chime bell decay 90 duty 25`.
import { DRUMS, type Instrument, PLAIN } from "./instruments.js";
import { NOTE } from "./notation-voice.js";
import { listOf, mistake, numberAfter, quoted, type Token } from "./words.js";

const RANGES = {
  level: [0, 100],
  attack: [0, 255],
  decay: [0, 255],
  sustain: [0, 100],
  release: [0, 255],
  vibrato: [0, 200],
  slide: [-240, 240],
};
const CHOICES = { duty: [12, 25, 50], pan: ["left", "both", "right"] };

/** Adds it to `instruments`. `words` is the whole line. */
export function defineInstrument(words: Token[], instruments: Map<string, Instrument>): void {
  const name = words[1];
  if (!name || !/^\p{L}[\p{L}\d_]*$/u.test(name.text)) {
    throw mistake(name ?? words[0], 'an instrument needs a name, as in "instrument chime decay 90 sustain 0"');
  }
  if (NOTE.test(name.text) || Object.hasOwn(DRUMS, name.text) || instruments.has(name.text)) {
    throw mistake(name, `${quoted(name)} is already a note, a drum or an instrument`);
  }
  const base = instruments.get(words[2]?.text);
  const instrument = { ...(base ?? PLAIN) };
  for (let index = base ? 3 : 2; index < words.length; index += 2) {
    const { text } = words[index];
    if (Object.hasOwn(RANGES, text)) {
      const [least, most] = RANGES[text as keyof typeof RANGES];
      Object.assign(instrument, { [text]: Math.round(numberAfter(words, index, least, most)) });
    } else if (Object.hasOwn(CHOICES, text)) {
      const choices: (number | string)[] = CHOICES[text as keyof typeof CHOICES];
      const choice = choices.find((choice) => `${choice}` === words[index + 1]?.text.replace(/(\.5)?%?$/, ""));
      if (!choice) throw mistake(words[index + 1] ?? words[index], `"${text}" takes ${listOf(choices.map(String))}`);
      Object.assign(instrument, { [text]: choice });
    } else {
      const settings = listOf(Object.keys({ ...RANGES, ...CHOICES }));
      throw mistake(words[index], `${quoted(words[index])} is not a setting of an instrument (${settings})`);
    }
  }
  instruments.set(name.text, instrument);
}
