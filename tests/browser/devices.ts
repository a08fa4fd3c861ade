// Gamepads, fingers, foreign keyboards and a listener at the speaker, for the player's tests.
import { frames } from "./harness.js";

/** Runs in the page. No browser lets a test plug in a pad, so this stands in for `getGamepads`. */
export function stubGamepads() {
  window.pads = [];
  navigator.getGamepads = () => window.pads;
}

/** Plugs in a pad, or changes what it holds, and lets the page poll it. `null` unplugs it. */
export async function setPad(page, index, state) {
  const { id = "Plain pad", pressed = [], axes = [0, 0] } = state ?? {};
  const buttons = Array.from({ length: 20 }, (_, button) => ({ pressed: pressed.includes(button) }));
  await page.evaluate(([at, pad]) => (window.pads[at] = pad), [index, state && { id, index, buttons, axes }]);
  await frames(page, 1);
}

/** Returns `touch(type, fingers)`, where a finger is `[id, selector, x, y]`, at fractions of that element's box. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, fingers = []) => {
    const touchPoints = [];
    for (const [id, selector, x, y] of fingers) {
      const box = await page.locator(selector).boundingBox();
      touchPoints.push({ id, x: box.x + x * box.width, y: box.y + y * box.height });
    }
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

/** Sends a key as another layout would, and returns whether the page left it to the browser. */
export const sendKey = (page, type, init) =>
  page.evaluate(
    ([name, rest]) => document.activeElement.dispatchEvent(new KeyboardEvent(name, rest)),
    [type, { bubbles: true, cancelable: true, ...init }],
  );

/** Runs in the page. It says when sound is first asked for, and listens to what goes to the speaker. */
export function tapSpeaker() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      console.info("speaker");
      const sides = connect.call(this, new ChannelSplitterNode(this.context));
      window.taps = [0, 1].map((side) => connect.call(sides, new AnalyserNode(this.context, { fftSize: 8192 }), side));
    }
    return connect.call(this, target);
  };
}

/**
 * For the left and the right speaker: the loudest pitch, or 0 for silence. A pitch close to one of `CHORD` counts as
 * that, since playback bends by up to 3% to follow the sound card's clock.
 */
export const pitches = (page) =>
  page.evaluate(() =>
    window.taps?.map((tap) => {
      const levels = new Float32Array(tap.frequencyBinCount);
      tap.getFloatFrequencyData(levels);
      const loudest = Math.max(...levels);
      const pitch = (levels.indexOf(loudest) * tap.context.sampleRate) / tap.fftSize;
      return loudest < -70 ? 0 : ([440, 660].find((note) => Math.abs(pitch / note - 1) < 0.05) ?? pitch);
    }),
  );
