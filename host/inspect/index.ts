// `cartwheel/timeline`: seek, edit and ask from a script or a test. Whatever is exported here is kept in every later
// release, so it is a small face over the timeline and its inspector. docs/scripting.md describes it.
import { asBytes } from "../machine/arguments.js";
import type { Input } from "../machine/machine.js";
import type { FrameInput } from "../replay/input-log.js";
import type { Replay } from "../replay/replay.js";
import { loadCartridge } from "../timeline/cartridge.js";
import { paceOf, type WorkOptions } from "../timeline/pace.js";
import { Timeline } from "../timeline/timeline.js";
import type { CartError } from "../wasm/cart-error.js";
import { type Inspector, inspectorOf } from "./inspector.js";
import { type SourceQuestions, sourceQuestions } from "./script.js";

export type { Location, Site } from "../symbols/site.js";
export type { Moment } from "../timeline/moment.js";
export type { WorkOptions } from "../timeline/pace.js";
export type { Call, Change, FrameDetail, FrameState, Hit, PixelHistory, Watch } from "./answers.js";
export type { ScriptBreakpoint, ScriptFrame } from "./script.js";

type Questions =
  | "state"
  | "detail"
  | "pictureAt"
  | "pixel"
  | "channels"
  | "lastChange"
  | "nextChange"
  | "crashLocation"
  | "sourceText";

interface CartridgeWithMap {
  bytes: Uint8Array | ArrayBuffer;
  /** The text of its `.wasm.map`, which gives answers their lines and variables their names. */
  sourceMap?: string;
  /** The texts of the files that its DWARF names, by their names in a `Site`. */
  sources?: Record<string, string>;
}

/** A recorded game. Frame N means "once frame N has run", and frame -1 is the boot. */
export interface GameTimeline extends Pick<Inspector, Questions>, SourceQuestions {
  /** The playhead. */
  readonly frame: number;
  /** The earliest frame and the latest. `last` moves back to a crash once a frame has run into it. */
  readonly start: number;
  readonly last: number;
  readonly crash: { frame: number; error: CartError } | undefined;
  /** The 64 KiB and the disk at the playhead. Read them afresh after each seek. */
  readonly memory: Uint8Array;
  readonly disk: Uint8Array;
  /** Records a frame after the playhead, in place of all later ones. It throws a `CartError` if that frame crashes. */
  step(input?: Input): void;
  /** Moves the playhead to `frame`, or to the nearest that there is. */
  seek(frame: number, options?: WorkOptions): Promise<void>;
  /** Changes the input of recorded frames, both ends included, and runs what follows again. */
  setInput(
    from: number,
    to: number,
    change: (input: FrameInput, frame: number) => Input,
    options?: WorkOptions,
  ): Promise<void>;
  undo(options?: WorkOptions): Promise<void>;
  redo(options?: WorkOptions): Promise<void>;
  /** A copy of all that is needed to play it again, as `parseReplay` gives. */
  replay(): Replay;
}

/**
 * Boots a cartridge, and leaves the playhead on the first frame. It rejects for a file that is no cartridge, and for
 * a replay of another one. A crash, even of the boot, is kept as `crash`.
 */
export async function openTimeline(
  cart: Uint8Array | ArrayBuffer | CartridgeWithMap,
  { disk, replay, onTrace }: { disk?: Uint8Array; replay?: Replay; onTrace?: (line: string) => void } = {},
): Promise<GameTimeline> {
  const { bytes, sourceMap, sources } = Object.hasOwn(Object(cart), "bytes")
    ? (cart as CartridgeWithMap)
    : { bytes: cart, sourceMap: undefined, sources: undefined };
  if (replay && !replay.inputs) throw new TypeError("openTimeline takes a replay that parseReplay has read");
  const cartridge = loadCartridge({
    bytes: asBytes(bytes, "openTimeline takes a cartridge's bytes"),
    sourceMap: sourceMap?.toString(),
    sources,
  });
  const timeline = await Timeline.open(cartridge, { disk, replay, onTrace });
  const inspector = (): Inspector => inspectorOf(timeline);
  return {
    get frame() {
      return timeline.frame;
    },
    get start() {
      return timeline.recording.start;
    },
    get last() {
      return timeline.recording.last;
    },
    get crash() {
      return timeline.recording.crash;
    },
    get memory() {
      return timeline.memory;
    },
    get disk() {
      return timeline.disk;
    },
    step: (input) => timeline.step(input),
    seek: (frame, options) => timeline.seek(Number(frame), options),
    setInput: (...args) => timeline.setInput(...args),
    undo: (options) => timeline.undo(options),
    redo: (options) => timeline.redo(options),
    replay: () => timeline.recording.replay(),
    state: (...args) => inspector().state(...args),
    detail: (...args) => inspector().detail(...args),
    pictureAt: (...args) => inspector().pictureAt(...args),
    pixel: (...args) => inspector().pixel(...args),
    channels: (...args) => inspector().channels(...args),
    lastChange: (...args) => inspector().lastChange(...args),
    nextChange: (...args) => inspector().nextChange(...args),
    sourceText: (file) => inspector().sourceText(file),
    ...sourceQuestions(timeline),
    async crashLocation(options) {
      const asked = { replayer: timeline.replayer };
      await asked.replayer.catchUp(paceOf(options));
      return inspectorOf(asked).crashLocation(options);
    },
  };
}
