// Plays a cartridge in this process's terminal until the player quits, a signal comes or the cartridge crashes.
//
// The terminal is one `Board` on the shim: keys and the mouse come in, and coloured half blocks go out. It keeps the
// game's save in a file, and has no sound. Call `playInTerminal` once, with both standard streams on a terminal.
import { setTimeout as sleep } from "node:timers/promises";
import { bootBoard } from "../shim/boot-board.js";
import { withDpadPointer } from "../shim/dpad-pointer.js";
import type { Prepared } from "../wasm/prepared.js";
import { TerminalBoard } from "./board.js";
import { SaveFile } from "./save-file.js";

/** A quarter of a frame. */
const TICK_MS = 4;
const KEPT_TRACES = 1000;

export interface Messages {
  trace(line: string): void;
  warn(message: string): void;
}

/** Resolves with the signal that ended the game, if one did. By then, and before it rejects, the terminal is restored. */
export async function playInTerminal(cartridge: Prepared, messages: Messages): Promise<NodeJS.Signals | undefined> {
  let ending: { signal?: NodeJS.Signals } | undefined;
  const saveFile = new SaveFile(cartridge);
  const board = new TerminalBoard(saveFile, (signal) => {
    ending ??= { signal };
  });

  // Traces would scribble over the picture, so the newest wait for the end, unless they have somewhere else to go.
  const traces: string[] = [];
  let traceCount = 0;
  function keep(line: string): void {
    traces[traceCount++ % KEPT_TRACES] = line;
  }

  try {
    const pointing = withDpadPointer(board, () => board.isPointing);
    const boot = () => bootBoard(cartridge, pointing, { onTrace: process.stderr.isTTY ? keep : messages.trace });
    let loop = await boot();
    board.tty.open();
    while (!ending) {
      if (board.wantsRestart) {
        board.wantsRestart = false;
        loop = await boot();
      }
      if (board.isRunning) loop.tick();
      else loop.reset();
      board.flush();
      await sleep(TICK_MS);
    }
    return ending.signal;
  } finally {
    // The save comes first, since a terminal that has gone away keeps `close` waiting.
    const warnings = saveFile.close();
    await board.tty.close();
    const dropped = traceCount - traces.length;
    if (dropped > 0) messages.warn(`${dropped} earlier traces were dropped: add 2>FILE to keep them all`);
    for (let i = dropped; i < traceCount; i++) messages.trace(traces[i % KEPT_TRACES]);
    for (const warning of warnings) messages.warn(warning);
  }
}
