import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { frames, nextFrame, refresh, setHidden, usePlayer } from "./harness.js";
import { probe, put } from "./probe.js";

describe.skipIf(lacks("browser"))("timing", () => {
  const server = useServer(["play", put(scratchFolder(), "probe.wasm", probe())]);
  const open = usePlayer();
  const counts = async (page, intervals) => (await refresh(page, intervals)).map((lines) => lines.length);

  test("any display gets 60 updates a second, and one of about 60 Hz gets one for each refresh", async () => {
    const page = await open(server.url);
    await nextFrame(page);
    const jittery = Array.from({ length: 600 }, (_, i) => 1000 / 59.94 + 3 * (Math.sin(i + 1) - Math.sin(i)));
    expect(new Set(await counts(page, jittery))).toEqual(new Set([1]));

    for (const hz of [30, 50, 60, 120, 144]) {
      const total = (await counts(page, Array(5 * hz).fill(1000 / hz))).reduce((sum, count) => sum + count);
      expect(Math.abs(total - 300), `${hz} Hz`).toBeLessThanOrEqual(2);
    }
  });

  test("a hidden tab pauses, and comes back without a burst", async () => {
    const page = await open(server.url);
    const { frame } = await nextFrame(page);
    await setHidden(page, true);
    expect(await frames(page, 3)).toEqual([]);
    await setHidden(page, false);
    expect(await counts(page, [200, 16, 17])).toEqual([1, 1, 1]);
    expect((await nextFrame(page)).frame).toBe(frame + 4);
  });
});
