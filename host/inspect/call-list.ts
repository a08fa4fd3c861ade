// Numbers a frame's calls. Direct stores into the framebuffer count as one for as long as they come from one place.
import { FRAMEBUFFER, FRAMEBUFFER_SIZE } from "../../assembly/abi.js";
import { sameBytes } from "../arrays.js";
import { drawColorsOf } from "../machine/picture.js";
import type { DebugInfo } from "../symbols/debug-info.js";
import type { Location } from "../symbols/site.js";
import { BOOT, type Moment } from "../timeline/moment.js";
import { DRAWING_IMPORTS, type DrawingCall } from "../wasm/import-table.js";
import type { Call } from "./answers.js";
import { decodeArguments } from "./arguments.js";
import type { Observer, ProbedMachine } from "./probed-machine.js";

const MAX_CALLS = 100_000;

const isDrawing = (name: string): name is DrawingCall => Object.hasOwn(DRAWING_IMPORTS, name);

/** Puts the current call into words, which takes time. A run of stores keeps its one object up to date. */
type Describe = () => Call;

export interface CallHooks {
  /** A call joins the list. An import has yet to run; a store already has. */
  next?(index: number, call: Describe): void;
  /** An import is about to draw. */
  drawing?(name: DrawingCall, values: number[], call: Describe): void;
  /** An import has returned. */
  returned?(): void;
  /** The current call wrote these addresses of the framebuffer. */
  stored?(start: number, end: number, call: Describe): void;
}

function inFramebuffer(address: number, size: number): [start: number, end: number] {
  return [Math.max(address, FRAMEBUFFER), Math.min(address + size, FRAMEBUFFER + FRAMEBUFFER_SIZE)];
}

export function observeCalls(probed: ProbedMachine, debugInfo: DebugInfo, hooks: CallHooks): Observer {
  const locations = new Map<string, Location>();
  let current: { index: number; name: string; values: number[]; stack: number[]; moment: Moment; call?: Call };
  current = { index: -1, name: "", values: [], stack: [], moment: { frame: BOOT } };

  function describe(): Call {
    const { memory } = probed;
    const { index, name, values, stack, moment, call } = current;
    if (call) return call;
    const key = stack.join();
    const location = locations.get(key) ?? debugInfo.locate(stack);
    locations.set(key, location);
    const draws = name === "store" || isDrawing(name);
    const drawColors = drawColorsOf(memory);
    const decoded = decodeArguments(name, values, memory);
    current.call = { index, name, arguments: decoded, draws, drawColors, location, moment };
    return current.call;
  }

  function list(name: string, values: number[], stack: number[]): void {
    if (current.index + 1 === MAX_CALLS) probed.stop();
    current = { index: current.index + 1, name, values, stack, moment: probed.moment };
    hooks.next?.(current.index, describe);
  }

  function extendRun(bytes: number): void {
    current.values[1] += bytes;
    current.moment.step = probed.moment.step;
    const value = current.values[1];
    if (current.call) current.call.arguments[1] = { name: "bytes", value, text: `${value}` };
  }

  return {
    calling(name, values) {
      list(name, values, probed.stack);
      if (isDrawing(name)) hooks.drawing?.(name, values, describe);
    },
    called(name, [pointer], result) {
      const [start, end] = inFramebuffer(pointer, name === "diskr" ? Number(result) : 0);
      if (start < end) hooks.stored?.(start, end, describe);
      hooks.returned?.();
    },
    stored(address, size) {
      if (address >= FRAMEBUFFER + FRAMEBUFFER_SIZE) return;
      const [start, end] = inFramebuffer(address, size);
      if (start >= end) return;
      const { stack } = probed;
      if (current.name === "store" && sameBytes(stack, current.stack)) extendRun(end - start);
      else list("store", [start, end - start], stack);
      hooks.stored?.(start, end, describe);
    },
  };
}
