// Plays what a search has found on WASM-4's runtime.
import { bootPeer } from "../support/peer.js";

/** The frame on which the replay fails there, -1 for the boot, or nothing. A replay that hangs never returns. */
export async function failingFrameOnPeer(bytes, { disk, inputs }) {
  let frame = -1;
  try {
    const peer = await bootPeer(bytes, { disk });
    for (const input of inputs) {
      frame++;
      peer.step(input);
    }
  } catch {
    return frame;
  }
}
