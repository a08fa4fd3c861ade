// Makes what a search found fit to hand over: each replay is shrunk, and then played again with no probes.
import { inspectorOf } from "../inspect/inspector.js";
import type { Replay } from "../replay/replay.js";
import type { Location } from "../symbols/site.js";
import type { Cartridge } from "../timeline/cartridge.js";
import { Timeline } from "../timeline/timeline.js";
import type { CartError, FaultKind } from "../wasm/cart-error.js";
import { type Chain, movesOf, packMoves, replayOf, unpackMoves } from "./chain.js";
import type { ShrinkJob } from "./job.js";
import { type Ending, playPlainly } from "./plain-play.js";
import type { FoundStop, Search } from "./search.js";

export interface FoundCrash {
  /** It ends on the frame that crashes. */
  replay: Replay;
  error: CartError;
  location?: Location;
  /** Memory up to the end of the framebuffer, as the frame before left it. */
  screen?: Uint8Array;
  /** Whether the shrinking went on until no line could go. */
  isMinimal: boolean;
}

export interface CostliestFrame {
  /** It ends on that frame. */
  replay: Replay;
  frame: number;
  fuel: number;
  /** As the frame left it. */
  memory: Uint8Array;
}

/** Up to about a minute for a crash, and a second for the costliest frame, whose replay few people read. */
const SHRINK_WORK = { crash: 500e9, cost: 2e9 };

interface Checked {
  replay: Replay;
  ending: Ending;
  isMinimal: boolean;
}

/** A long frame counts as a hang in the search, so shrinking may have lost a true one. The whole chain is then kept. */
async function shrunk(
  search: Search,
  { prepared }: Cartridge,
  wanted: { chain: Chain; outcome: ShrinkJob["outcome"] }[],
): Promise<Checked[]> {
  const jobs = wanted.map(
    ({ chain, outcome }): ShrinkJob => ({
      kind: "shrink",
      origin: chain.origin,
      moves: packMoves(movesOf(chain)),
      outcome,
      fuelLimits: search.fuelLimits,
      maxWork: "cost" in outcome ? SHRINK_WORK.cost : SHRINK_WORK.crash,
    }),
  );
  const checked: Checked[] = [];
  for (const [index, { origin, moves, isMinimal }] of (await search.pool.run(jobs)).entries()) {
    const { chain, outcome } = wanted[index];
    const replay = { ...replayOf(origin, unpackMoves(moves)), cartridge: prepared.hash };
    const ending = await playPlainly(prepared, replay);
    if (ending.error || "cost" in outcome) checked.push({ replay, ending, isMinimal });
    else {
      const whole = { ...replayOf(chain.origin, movesOf(chain)), cartridge: prepared.hash };
      checked.push({ replay: whole, ending: await playPlainly(prepared, whole), isMinimal: false });
    }
  }
  return checked;
}

async function locate(cartridge: Cartridge, replay: Replay): Promise<Location | undefined> {
  const timeline = await Timeline.open(cartridge, { replay });
  await timeline.replayer.catchUp();
  return inspectorOf(timeline).crashLocation();
}

/** A compiler may copy one line to many places. Two crashes of one kind there are the same to an author. */
function identityOf(kind: FaultKind, location?: Location): string | undefined {
  const source = location?.site.source;
  return source && !source.library ? `${kind} ${source.file}:${source.line}:${source.column}` : undefined;
}

/** Shrinking takes long, so of the stops at one place in the source it gets only the earliest. A hang has no one place. */
async function distinctStops(search: Search, cartridge: Cartridge): Promise<FoundStop[]> {
  const distinct = new Map<string, FoundStop>();
  for (const stop of [...search.stops.values()].sort((a, b) => a.chain.depth - b.chain.depth)) {
    const { kind, key, chain } = stop;
    const location = kind === "hang" ? undefined : await locate(cartridge, replayOf(chain.origin, movesOf(chain)));
    const identity = identityOf(kind, location) ?? key;
    if (!distinct.has(identity)) distinct.set(identity, stop);
  }
  return [...distinct.values()];
}

/** The crashes come in the order of their frames. */
export async function findingsOf(
  search: Search,
  cartridge: Cartridge,
): Promise<{ crashes: FoundCrash[]; costliest?: CostliestFrame }> {
  const stops = await distinctStops(search, cartridge);
  const record = search.archive.costliest;
  const checked = await shrunk(search, cartridge, [
    ...stops.map(({ chain, key, kind }) => ({
      chain,
      outcome: kind === "hang" ? { hang: key } : { crash: true as const },
    })),
    ...(record ? [{ chain: record.chain, outcome: { cost: record.cost } }] : []),
  ]);
  const crashes: FoundCrash[] = [];
  let costliest: CostliestFrame | undefined;
  checked.sort((a, b) => a.replay.inputs.length - b.replay.inputs.length);
  for (const { replay, ending, isMinimal } of checked) {
    if (ending.error) {
      const crash = { replay, ...ending, location: await locate(cartridge, replay), isMinimal };
      const identity = identityOf(crash.error.kind, crash.location);
      const isKnown = crashes.some(({ error, location }) => identityOf(error.kind, location) === identity);
      if (!identity || !isKnown) crashes.push(crash);
    } else if (ending.fuel > (costliest?.fuel ?? -1)) costliest = { replay, ...ending };
  }
  return { crashes, costliest };
}
