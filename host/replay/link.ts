// A replay as text that can stand in a URL: its file, compressed.
import { base64urlnopad } from "@scure/base";
import { deflateSync, inflateSync, strToU8 } from "fflate";
import { MAX_REPLAY_SIZE, type Replay, ReplayError } from "./replay.js";
import { formatReplay, parseReplay } from "./text.js";

/** Browsers take addresses of up to 2 MiB. */
const MAX_LINK_LENGTH = 2_000_000;

export function replayToLink(replay: Replay): string {
  const link = base64urlnopad.encode(deflateSync(strToU8(formatReplay(replay)), { level: 9 }));
  if (link.length > MAX_LINK_LENGTH) throw new ReplayError("this replay is too long for a link: save it as a file");
  return link;
}

export function replayFromLink(link: string): Replay {
  let file: Uint8Array;
  try {
    // One byte past the limit is room enough for `parseReplay` to refuse it.
    file = inflateSync(base64urlnopad.decode(link.trim()), { out: new Uint8Array(MAX_REPLAY_SIZE + 1) });
  } catch {
    throw new ReplayError("this replay link is damaged or cut short");
  }
  return parseReplay(file);
}
