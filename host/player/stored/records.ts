// The formats of a save and of a saved state, in storage and in an exported file. See docs/player.md.
import { DISK_SIZE } from "../../../assembly/abi.js";
import { toBase64 } from "../bytes.js";

type RecordKind = "save" | "state";

/** What tells one game from another. */
export interface GameIdentity {
  name: string;
  hash: string;
  id?: string;
}

export interface GameRecord {
  format: `cartwheel-${RecordKind}`;
  version: 1;
  /** `id:` and the id that the build stamped, or else `sha256:` and the cartridge's hash. */
  game: string;
  /** The hash of the cartridge that made it. */
  build: string;
  name: string;
  /** When it was made, in ISO 8601. */
  time: string;
  /** In base64. */
  disk: string;
  /** Of a state only: the machine's snapshot, gzipped, in base64. */
  snapshot?: string;
}

export const gameKey = ({ id, hash }: GameIdentity): string => (id ? `id:${id}` : `sha256:${hash}`);

export function formatRecord(kind: RecordKind, game: GameIdentity, disk: Uint8Array, snapshot?: string): string {
  const record: GameRecord = {
    format: `cartwheel-${kind}`,
    version: 1,
    game: gameKey(game),
    build: game.hash,
    name: game.name,
    time: new Date().toISOString(),
    disk: toBase64(disk),
    snapshot,
  };
  return JSON.stringify(record);
}

/** Throws an error whose message is for the user. */
export function parseRecord(kind: RecordKind, text: string): GameRecord {
  let problem = `That is not a Cartwheel ${kind}, or it is damaged.`;
  try {
    const record: GameRecord = JSON.parse(text);
    if (record.format === `cartwheel-${kind}`) {
      const hasFields = [record.game, record.name, record.time, record.disk].every(
        (field) => typeof field === "string",
      );
      if (record.version > 1) problem = `That ${kind} needs a newer Cartwheel.`;
      else if (record.version === 1 && hasFields && atob(record.disk).length <= DISK_SIZE) return record;
    }
  } catch {
    // Neither JSON nor base64 has a message that would help.
  }
  throw new Error(problem);
}
