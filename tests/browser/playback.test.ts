// The sound buffer, between a simulated display and a simulated sound card whose clocks disagree.
import { expect, test } from "vitest";
import { createPlayback } from "../../host/player/sound/playback.js";

const QUANTUM = 128;

/** Each frame's samples all hold its number, so what comes out tells which frame is heard. */
function listen({ hz, cardRate, seconds }) {
  const playback = createPlayback();
  const [left, right] = [new Float32Array(QUANTUM), new Float32Array(QUANTUM)];
  const samples = new Int16Array(2 * 735);
  const heard = [];
  let frame = 0;
  for (let refresh = 0, played = 0; refresh < seconds * hz; refresh++) {
    const time = (refresh + 0.2 * Math.sin(refresh)) / hz;
    for (; played / cardRate < time; played += QUANTUM) {
      playback.fill(left, right);
      if (time > 0.2) heard.push({ frame: left[QUANTUM - 1] * 32768, latest: frame });
    }
    while (frame <= (refresh * 60) / hz) playback.push(samples.fill(++frame));
  }
  return heard;
}

test.each([
  [60, 44100],
  [60, 44320],
  [60, 43880],
  [30, 44100],
  [50, 44100],
  [144, 44100],
])("at %d Hz, with a card that plays %d samples a second, sound has no gap and no drift", (hz, cardRate) => {
  const heard = listen({ hz, cardRate, seconds: 60 });
  expect(heard.filter(({ frame }, i) => frame < heard[i - 1]?.frame || frame > heard[i - 1]?.frame + 1)).toEqual([]);
  expect(Math.max(...heard.map(({ frame, latest }) => latest - frame))).toBeLessThanOrEqual(5);
});

test("a pause drops what was queued", () => {
  const playback = createPlayback();
  const out = new Float32Array(4096);
  playback.push(new Int16Array(2 * 735).fill(9000));
  playback.push(null);
  playback.fill(out, out);
  expect(out.some(Boolean)).toBe(false);
});
