// What a recording of our games holds, and how long a seek in it takes.
import { loadCartridge } from "../../../host/timeline/cartridge.js";
import { Timeline } from "../../../host/timeline/timeline.js";
import { GAMES } from "../../games/support/demo.js";
import { romOf } from "../../games/support/game.js";
import { createRandom, randomInputs } from "../../support/random.js";
import { median, table } from "../report.js";

const SEEKS = 300;

/** Each seek starts far from its frame. Its best of `rounds` counts. */
async function timeSeeks(timeline, rounds) {
  const random = createRandom(1);
  const seeks = Array.from({ length: SEEKS }, () => ({ frame: random(timeline.recording.last), best: Infinity }));
  for (let round = 0; round < rounds; round++) {
    for (const seek of seeks) {
      const start = performance.now();
      await timeline.seek(seek.frame);
      seek.best = Math.min(seek.best, performance.now() - start);
    }
  }
  return seeks.map(({ best }) => best);
}

export default async function measure({ rounds }) {
  const rows = [];
  for (const name of GAMES) {
    for (const minutes of [6, 60]) {
      const timeline = await Timeline.open(loadCartridge({ bytes: romOf(name) }));
      for (const input of randomInputs(minutes * 3600)) timeline.step(input);
      const times = await timeSeeks(timeline, rounds);
      rows.push([name, minutes, timeline.recording.size / 1024, median(times), Math.max(...times)]);
    }
  }
  return table(["Game", "Minutes", "Size, KiB", "Median seek, ms", "Slowest seek, ms"], rows);
}
