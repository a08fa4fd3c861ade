// What an exported page weighs, beside the page that WASM-4's `w4 bundle --html` writes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { exportPage } from "../../../host/export/page.js";
import { prepare } from "../../../host/wasm/prepare.js";
import { cart } from "../../support/wat.js";
import { table } from "../report.js";
import { ROMS } from "../roms.js";

const W4 = createRequire(import.meta.url).resolve("wasm4/cli.js");

function peerPage(bytes) {
  const folder = mkdtempSync(join(tmpdir(), "cartwheel-"));
  try {
    writeFileSync(join(folder, "cart.wasm"), bytes);
    execFileSync(process.execPath, [W4, "bundle", "cart.wasm", "--html", "page.html"], { cwd: folder });
    return readFileSync(join(folder, "page.html"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export default async function measure() {
  const cartridges = [["(empty)", cart("")], ...ROMS.map(({ name, path }) => [name, readFileSync(path)])];
  const rows = [];
  for (const [name, bytes] of cartridges) {
    const pages = [await exportPage(name, prepare(bytes, { optimizes: false })), peerPage(bytes)];
    rows.push([name, ...pages.map((page) => gzipSync(page).length)]);
  }
  return table(["Cartridge", "Cartwheel, bytes gzipped", "WASM-4, bytes gzipped"], rows);
}
