// What a search solves that chance does not, and what it keeps while it runs. Each is limited by frames, so it repeats.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Search } from "../../host/explore/search.js";
import { DebugInfo } from "../../host/symbols/debug-info.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { lacks } from "../setup/tools.js";
import { playByChance } from "./chance.js";
import { buildPuzzle } from "./puzzles.js";

const searchOf = (bytes, options = {}) => new Search(loadCartridge({ bytes }), new DebugInfo(bytes), options);

describe.skipIf(lacks("clang"))("a search solves what chance does not in as many frames", () => {
  test.each([
    ["code", "counted"],
    ["code", "last_twelve"],
    ["maze", "by_presses"],
    ["maze", "counting_steps"],
    ["counter", "against_the_clock"],
    ["counter", "clicks_on_a_second_button"],
  ])("%s: %s", async (kind, name) => {
    const bytes = buildPuzzle(kind, name);
    const search = searchOf(bytes);
    await search.run({ frames: 5_000_000, isOver: () => search.stops.size > 0 });
    expect(search.stops.size).toBe(1);
    expect((await playByChance(bytes, (frames) => frames >= search.frames)).crashes).toBe(0);
  });
});

test("a search drops states when its capacity is full, and goes on finding code", async () => {
  const jumper = readFileSync(new URL("../../roms/jumper.wasm", import.meta.url));
  async function roundsWith(capacity) {
    const [search, rounds] = [searchOf(jumper, { capacity }), []];
    const onRound = () => rounds.push({ moves: search.chainCount, reached: search.reached.reached });
    await search.run({ frames: 200_000, onRound });
    return rounds;
  }
  const [roomy, tight] = [await roundsWith(undefined), await roundsWith(100_000)];
  const mostMoves = (rounds) => Math.max(...rounds.map(({ moves }) => moves));
  expect(mostMoves(tight)).toBeLessThan(mostMoves(roomy) / 2);
  expect(tight.at(-1).reached).toBeGreaterThan(tight[tight.length >> 1].reached);
});
