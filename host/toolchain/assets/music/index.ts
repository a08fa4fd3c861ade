// Imports music: a MIDI file, or a `.tune` file that a person typed. Either gives the `Tune` of assembly/sdk/tune/.
//
// Each is first read into a score (score.ts), which has one note at a time on each of the console's four channels.
// notation.ts does that for text. For MIDI, midi-events.ts reads the bytes, midi-song.ts finds the notes and their times,
// and arrange.ts shares out the channels. encode.ts then writes the score as the player reads it.
//
// Nothing here makes a sound: the game's own code plays the tune through `tone`, so it runs on any WASM-4.
import type { AssetModule, Importer } from "../importer.js";
import { dataLiteral } from "../source-text.js";
import { arrange } from "./arrange.js";
import { encodeScore } from "./encode.js";
import { describeLosses } from "./losses.js";
import { readMidi } from "./midi-events.js";
import { readSong } from "./midi-song.js";
import { readNotation } from "./notation.js";
import type { Score } from "./score.js";

const tuneModule = (score: Score): AssetModule => ({
  code: `import { Tune } from "cartwheel/sdk/tune/tune";
@lazy const tune = changetype<Tune>(${dataLiteral(encodeScore(score), 4)});
export default tune;`,
});

export const importTune: Importer = (file) => tuneModule(readNotation(file.text()));

export const importMidi: Importer = (file, { warn }) => {
  const song = readSong(readMidi(file.bytes));
  const { score, losses } = arrange(song);
  const module = tuneModule(score);
  for (const message of describeLosses(song, losses)) warn(message);
  return module;
};
