// One game's save. Only progress that follows from it overwrites it: whatever else would, sets it aside first.
import { fromBase64, toBase64 } from "../bytes.js";
import { formatRecord, type GameIdentity, type GameRecord, gameKey, parseRecord } from "./records.js";
import { flush, readStored, stage, storedKeys } from "./storage.js";

/** How many saves of one game are kept aside. The oldest makes room. */
const ASIDE_SLOTS = 8;

/** Release 0.1 named a game after its file, which for most games is cart.wasm. */
const UNNAMED = "cart";

export interface Saves {
  current(): GameRecord | undefined;
  /** The disk to boot with. */
  load(): Uint8Array;
  /** Stores what the game has written over `before`. Returns whether that set a save aside. */
  save(disk: Uint8Array, before: Uint8Array): boolean;
  /** Stores a disk that the player chose. Returns whether that set a save aside. */
  replace(disk: Uint8Array): boolean;
  /**
   * Tries again to store whatever waits, and says why progress is not becoming the save, if it is not: the browser has
   * `refused` it, or this page is `stale` because another has saved since.
   */
  problem(): "refused" | "stale" | undefined;
  /** Newest first: the saves set aside, and those of cartridges that may be earlier builds of this one. */
  others(): GameRecord[];
}

function recordAt(key: string): GameRecord | undefined {
  try {
    return parseRecord("save", readStored(key) ?? "");
  } catch {
    return undefined;
  }
}

export function openSaves(game: GameIdentity): Saves {
  const key = `save/${gameKey(game)}`;
  const asideKeys = Array.from({ length: ASIDE_SLOTS }, (_, slot) => `aside/${slot}/${gameKey(game)}`);
  const storedDisk = () => recordAt(key)?.disk ?? "";
  /** The stored disk as this page last read or wrote it, in base64. */
  let known = storedDisk();
  /** The disk that this page last set aside because it was stale. Its own progress takes that one's place. */
  let ownAside: string | undefined;
  let hasAskedToPersist = false;

  const isStale = () => ![known, ""].includes(storedDisk());
  /** A save is overwritten only once the browser has taken its copy. */
  const flushAll = () => [...asideKeys, key].every(flush);

  /** It takes the slot that holds the disk `supersedes`, or else an empty one, or else the oldest. */
  function setAside(text: string, supersedes?: string): void {
    const age = (at: string) => (readStored(at) ? (recordAt(at)?.time ?? "0") : "");
    const slot =
      asideKeys.find((at) => supersedes && recordAt(at)?.disk === supersedes) ??
      asideKeys.reduce((oldest, at) => (age(at) < age(oldest) ? at : oldest));
    stage(slot, text);
  }

  function store(disk: Uint8Array, follows: string): boolean {
    const text = readStored(key);
    const stored = recordAt(key)?.disk;
    known = toBase64(disk);
    if ((stored ?? "") === known) return false;
    // A record that this release cannot read has no `stored`, and is set aside too.
    const displaces = text !== undefined && stored !== "" && stored !== follows;
    if (displaces) setAside(text, stored);
    stage(key, formatRecord("save", game, disk));
    // Without this a browser may erase the storage of a site that has not been visited for a while.
    if (flushAll() && !hasAskedToPersist) navigator.storage?.persist?.().catch(console.warn);
    hasAskedToPersist = true;
    return displaces;
  }

  return {
    current: () => recordAt(key),
    load() {
      known = storedDisk();
      ownAside = undefined;
      return fromBase64(known);
    },
    save(disk, before) {
      const [next, follows] = [disk, before].map(toBase64);
      // A boot gives a new array even when it has saved nothing.
      if (next === follows) return false;
      if (!isStale() || [next, follows].includes(storedDisk())) return store(disk, follows);
      setAside(formatRecord("save", game, disk), follows === ownAside ? follows : next);
      ownAside = next;
      flushAll();
      return true;
    },
    replace: (disk) => store(disk, ""),
    problem: () => (flushAll() ? (isStale() ? "stale" : undefined) : "refused"),
    others() {
      // Without an id, a new build and another game of the same name look alike. Only the user can tell.
      const unstamped = game.id ? [] : storedKeys().filter((at) => at.startsWith("save/sha256:"));
      const namesakes = unstamped.map(recordAt).filter((record) => [game.name, UNNAMED].includes(record?.name ?? ""));
      const own = storedDisk();
      return [...asideKeys.map(recordAt), ...namesakes]
        .filter((record): record is GameRecord => !!record?.disk && record.disk !== own)
        .sort((a, b) => b.time.localeCompare(a.time));
    },
  };
}
