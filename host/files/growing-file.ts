// Gathers a file piece by piece, so that a long one needs no more memory than a short one.
import { closeSync, openSync, readSync, unlinkSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { draftIn, nearestFolder, placeOf } from "./place.js";
import { Stream } from "./stream.js";
import type { Changes } from "./write.js";
import { writing } from "./write-error.js";

const PIECE_SIZE = 2 ** 20;

export interface GrowingFile {
  write(bytes: Uint8Array): void;
  /** Corrects the first bytes, unless they have gone down a pipe already. */
  rewriteStart(bytes: Uint8Array): void;
  /** What is left to give to `writeFiles`. */
  finish(): Changes;
}

function* piecesOf(descriptor: number): Iterable<Uint8Array> {
  for (let position = 0; ; ) {
    const piece = new Uint8Array(PIECE_SIZE);
    const size = readSync(descriptor, piece, { position });
    if (size === 0) return closeSync(descriptor);
    position += size;
    yield piece.subarray(0, size);
  }
}

/** The pieces wait on the same disk in a file with no name, which vanishes however the process ends. */
function waitingFile(path: string, folder: string): GrowingFile {
  const draft = draftIn(folder);
  const descriptor = writing(path, () => openSync(draft, "wx+"));
  writing(path, () => unlinkSync(draft));
  return {
    write: (bytes) => writing(path, () => writeFileSync(descriptor, bytes)),
    rewriteStart: (bytes) => void writing(path, () => writeSync(descriptor, bytes, 0, bytes.length, 0)),
    finish: () => new Map([[path, piecesOf(descriptor)]]),
  };
}

/** A file at `path` stays as it is meanwhile. A pipe gets each piece at once. */
export function growingFile(path: string): GrowingFile {
  const place = placeOf(path);
  if (!place.isStream) return waitingFile(path, nearestFolder(dirname(place.real)));
  const stream = new Stream(place);
  return {
    write: (bytes) => stream.write(bytes),
    rewriteStart() {},
    finish() {
      stream.end();
      return new Map();
    },
  };
}
