import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { choose, click, frames, nextFrame, refresh, setHidden, until, usePlayer } from "./harness.js";
import { probe, put } from "./probe.js";

const HUM = "(call $tone (i32.const 440) (i32.const 2) (i32.const 100) (i32.const 2))";

/** Runs in the page. It says when sound is first asked for, and listens to what goes to the speaker. */
function tapSpeaker() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      console.info("speaker");
      window.tap = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
    }
    return connect.call(this, target);
  };
}

const loudestPitch = (page) =>
  page.evaluate(() => {
    if (!window.tap) return 0;
    const levels = new Float32Array(window.tap.frequencyBinCount);
    window.tap.getFloatFrequencyData(levels);
    return (levels.indexOf(Math.max(...levels)) * window.tap.context.sampleRate) / window.tap.fftSize;
  });

describe.skipIf(lacks("browser"))("timing and sound", () => {
  const server = useServer(["play", put(scratchFolder(), "hum.wasm", probe({ extra: HUM }))]);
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

  test.each([
    ["in a worklet", ""],
    ["with no worklet, as over plain HTTP", "delete BaseAudioContext.prototype.audioWorklet"],
  ])("sound starts on the first gesture and stops on pause, %s", async (_, hindrance) => {
    const page = await open(undefined, { realClock: true, script: `(${tapSpeaker})(); ${hindrance}` });
    const messages = [];
    page.on("console", (message) => messages.push({ type: message.type(), text: message.text() }));
    const others = () => messages.filter(({ type, text }) => type !== "log" && !text.includes("deprecated"));
    await page.goto(server.url);
    // Asking the page anything would count as a gesture.
    await until(() => messages.length).toBeGreaterThan(5);
    expect(others()).toEqual([]);

    await page.keyboard.press("ArrowUp");
    await until(async () => Math.abs((await loudestPitch(page)) - 440)).toBeLessThan(15);
    await choose(page);
    await until(() => page.evaluate("tap.context.state")).toBe("suspended");
    await click(page, "Resume");
    await until(() => page.evaluate("tap.context.state")).toBe("running");
    expect(others()).toEqual([{ type: "info", text: "speaker" }]);
  });
});
