// The files of `export --html`, `--zip` and `--site`, all made before any is written.
import { join } from "node:path";
import { exportPage } from "../export/page.js";
import { exportZip } from "../export/zip.js";
import { guardOutputs, type NamedPath } from "../files/guard.js";
import type { Changes } from "../files/write.js";
import { instantiate } from "../machine/instantiate.js";
import { runToCover } from "../media/cover.js";
import { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import type { CartridgeFile } from "./cartridge.js";
import { planSite } from "./export-site.js";
import { inputsOf } from "./files.js";
import { UsageError, warn } from "./output.js";

export interface WebFlags {
  html?: string;
  zip?: string;
  site?: string;
  title?: string;
  relay?: string;
}

/** Refuses a game that cannot show one frame, and returns the memory that holds its picture. */
async function tryOut(prepared: Prepared): Promise<Uint8Array> {
  const machine = await instantiate(prepared, { onTrace() {} });
  machine.step();
  try {
    runToCover(machine);
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    warn(`with no button pressed, the game ${error.message}`);
  }
  return machine.memory;
}

/** `outputs` are all that the command's flags name. */
export async function webFiles(cartridge: CartridgeFile, flags: WebFlags, outputs: NamedPath[]): Promise<Changes> {
  const { html, zip, site, relay, title = cartridge.name } = flags;
  // A smaller page is worth more than speed that a browser does not need.
  const prepared = prepare(cartridge.bytes, { optimizes: false });
  if (relay && prepared.snapshotRefusal) {
    throw new UsageError(
      `--relay needs a cartridge that can have a snapshot, and this one cannot: ${prepared.snapshotRefusal}`,
    );
  }
  const cover = await tryOut(prepared);
  prepared.warnings.forEach(warn);

  const changes: Changes = new Map();
  const page = await exportPage(title, prepared, relay);
  if (html !== undefined) changes.set(html, page);
  if (zip !== undefined) changes.set(zip, exportZip(page));
  if (site === undefined) return changes;

  const { exportSite } = await import("../export/site.js");
  const files = await exportSite(title, cartridge.bytes, prepared, cover, relay);
  const plan = await planSite(site, files, { ...prepared, name: title }, cartridge);
  const claim = (path: string) => ({ path, role: "a file of the site" });
  const paths = Object.keys(files).map((name) => join(site, name));
  // A site's own cart.wasm may be the very cartridge that is exported, since it then needs no change.
  guardOutputs(outputs, paths.map(claim));
  guardOutputs([...plan.changes.keys()].map(claim), inputsOf([cartridge]));
  if (plan.kept.length > 0) warn(`kept your changes to ${plan.kept.join(", ")}`);
  return new Map([...changes, ...plan.changes]);
}
