// `npm run gifs`: records each game's demo to docs/images/NAME.gif and ../replays/NAME.replay.
// Names after `--` choose among the games.
import { mkdirSync, writeFileSync } from "node:fs";
import { GifWriter } from "../../../host/media/gif.js";
import { formatReplay } from "../../../host/replay/text.js";
import { demoInputs, GAMES, replayFileOf } from "./demo.js";

/** Each picture lasts this many frames, which is smooth enough at a third of the size. */
const FRAMES_PER_PICTURE = 3;
const IMAGES = new URL("../../../docs/images/", import.meta.url);

mkdirSync(IMAGES, { recursive: true });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : GAMES) {
  const pieces = [];
  const gif = new GifWriter((piece) => pieces.push(piece));
  let picture;
  const inputs = await demoInputs(name, ({ frame, memory }) => {
    if (frame % FRAMES_PER_PICTURE === 1) picture = memory.slice();
    gif.add(picture);
  });
  writeFileSync(replayFileOf(name), formatReplay({ disk: new Uint8Array(), inputs }));
  gif.finish();
  const bytes = Buffer.concat(pieces);
  writeFileSync(new URL(`${name}.gif`, IMAGES), bytes);
  console.log(`docs/images/${name}.gif: ${bytes.length} bytes`);
}
