// What the server of `debug` and `dev` tells the debugger's page. This file has no code, so both sides import it.
import type { Problem } from "../toolchain/problems.js";

/**
 * The content of `/build.json`. The last good build is at `/cart.wasm`, its source map at `/cart.wasm.map`, the texts
 * of the files that its DWARF names at `/cart.wasm.sources`, and the replay to open, if there is one, at `/start.replay`.
 */
export interface Served {
  /** The cartridge's name. It has none until a build has succeeded. */
  name?: string;
  /** The name of the cartridge's file. */
  file: string;
  /** It is the same for as long as the same game, and the same replay if any, are served. */
  subject: string;
  /** Whether `/events` announces each new build. It always announces itself as a page connects. */
  rebuilds: boolean;
  /** Under `dap`, the editor has the recording and says when to play: see editor-messages.ts. */
  hasEditor?: boolean;
  problems: Problem[];
}
