// Seeded numbers and seeded play, the same on every run.
import { randomPlay } from "../../host/replay/random-play.js";

export { createRandom } from "../../host/replay/random-play.js";

export const randomInputs = (count, seed) => [...randomPlay(count, seed)];
