// Each game's one saved state. It is compressed, so that states do not crowd saves out of the browser's storage.
import type { Machine } from "../../machine/machine.js";
import { pack, unpack } from "../bytes.js";
import { formatRecord, type GameIdentity, gameKey, parseRecord } from "./records.js";
import { readStored, writeStored } from "./storage.js";

const keyOf = (game: GameIdentity) => `state/${gameKey(game)}`;

/** Returns whether the browser stored it. If not, it lasts until the page closes. */
export async function writeState(game: GameIdentity, machine: Pick<Machine, "disk" | "snapshot">): Promise<boolean> {
  return writeStored(keyOf(game), formatRecord("state", game, machine.disk, await pack(machine.snapshot())));
}

/** `disk` is the save that the state holds, in base64. */
export async function readState(game: GameIdentity): Promise<{ disk: string; snapshot: Uint8Array }> {
  const text = readStored(keyOf(game));
  if (!text) throw new Error("This game has no saved state yet.");
  const { disk, build, snapshot = "" } = parseRecord("state", text);
  if (build !== game.hash) throw new Error("The saved state is of another build of this game, and fits only that one.");
  try {
    return { disk, snapshot: await unpack(snapshot) };
  } catch {
    throw new Error("The saved state is damaged.");
  }
}
