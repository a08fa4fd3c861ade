// Compiles each folder of assembly/games/ to roms/. `GAME=snake npm run build -- roms` builds only that one.
import { existsSync, readdirSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { compileGame } from "../toolchain/compile.js";

const GAMES = "assembly/games";

export async function buildRoms(): Promise<void> {
  await mkdir("roms", { recursive: true });
  const all = existsSync(GAMES) ? readdirSync(GAMES) : [];
  for (const name of process.env.GAME ? [process.env.GAME] : all) {
    const { bytes, sourceMap } = await compileGame(`${GAMES}/${name}`, { id: name, smallest: true });
    await writeFile(`roms/${name}.wasm`, bytes);
    await writeFile(`roms/${name}.wasm.map`, sourceMap);
    console.log(`roms/${name}.wasm: ${bytes.length} bytes`);
  }
}
