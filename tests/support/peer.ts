// The peer: the web runtime of the `wasm4` package, unchanged, running in Node. Tests and benchmarks compare with it.
// Its page never starts. We take the Runtime object out of it and call that as its own frame loop would.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { MEMORY_SIZE, SAMPLES_PER_FRAME } from "../../assembly/abi.js";
import { readFont } from "./core.js";

const BUNDLE = createRequire(import.meta.url).resolve("wasm4/assets/runtime/slim/wasm4.js");
const NO_CODE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** Accepts any use and does nothing: it stands for WebGL, the DOM and the audio graph. */
const inert = new Proxy(anything, { get: () => inert, set: () => true });
function anything() {
  return inert;
}

/** The imports that the runtime made for a cartridge, by that cartridge's memory. */
const importsByMemory = new WeakMap();

const browser = {
  globalThis: { document: inert },
  document: { createElement: anything, createTreeWalker: anything, getElementById: () => null },
  // With no `audioWorklet` here, the runtime keeps its synthesiser on this thread.
  window: {
    AudioContext: class {
      createScriptProcessor = anything;
    },
    location: { href: "http://localhost/" },
  },
  location: { href: "http://localhost/" },
  HTMLElement: class {},
  customElements: inert,
  console: inert,
  localStorage: { getItem: () => null, setItem() {} },
  URL: class extends URL {
    static createObjectURL = () => "";
  },
  WebAssembly: {
    __proto__: WebAssembly,
    instantiate(bytes, imports) {
      importsByMemory.set(imports.env.memory, imports.env);
      return WebAssembly.instantiate(bytes, imports);
    },
  },
};

const { App } = new Function(...Object.keys(browser), `${readFileSync(BUNDLE, "utf8")}; return wasm4;`)(
  ...Object.values(browser),
);

class StillApp extends App {
  init() {}
  requestUpdate() {}
}

// The runtime draws a glyph as a sprite, which is how we reach its one font array to fill it with ours.
const { framebuffer } = new StillApp().runtime;
framebuffer.blit = (font) => font.set(readFont());
framebuffer.drawText([32], 0, 0);

/**
 * Boots a cartridge on the peer, whose shape follows our Machine's. A crash rejects, or makes `step` throw, and leaves
 * memory as it was. A cartridge that hangs takes this thread with it.
 *
 * With `{ untouched: true }`, for timing, the runtime keeps its own crash handling, so a crash ends the process.
 */
export async function bootPeer(bytes = NO_CODE, { disk = [], onTrace = () => {}, untouched = false } = {}) {
  const { runtime } = new StillApp();
  runtime.print = onTrace;
  if (!untouched) runtime.bluescreenOnError = (action) => action();
  new Uint8Array(runtime.diskBuffer).set(disk);
  runtime.diskSize = disk.length;
  await runtime.init();
  // A copy, because the runtime ignores where a view begins in its buffer.
  await runtime.load(new Uint8Array(bytes), false);
  runtime.start();

  return {
    memory: new Uint8Array(runtime.memory.buffer, 0, MEMORY_SIZE),
    /** The runtime's own 17 functions, to call directly. */
    imports: importsByMemory.get(runtime.memory),
    get disk() {
      return new Uint8Array(runtime.diskBuffer.slice(0, runtime.diskSize));
    },
    step({ gamepads, mouse } = {}) {
      for (let player = 0; player < 4; player++) runtime.setGamepad(player, gamepads?.[player] ?? 0);
      runtime.setMouse(mouse?.x ?? 0, mouse?.y ?? 0, mouse?.buttons ?? 0);
      runtime.update();
    },
    /** One frame of sound, as `[left, right]` in the range -1 to 1. Call it once after each `step`. */
    audio() {
      const sides = [new Float32Array(SAMPLES_PER_FRAME), new Float32Array(SAMPLES_PER_FRAME)];
      runtime.apu.processor.process(null, [sides], null);
      return sides;
    },
  };
}
