// Builds what `tsc` does not. `npm run build -- STEP…` runs only the named steps.
import { chmod } from "node:fs/promises";
import { buildCores } from "./cores.js";
import { buildDemangler } from "./demangler.js";
import { buildFont } from "./font.js";
import { buildPages } from "./pages.js";
import { buildRoms } from "./roms.js";
import { buildSmallFont } from "./small-font.js";

const steps: Record<string, () => Promise<void>> = {
  bin: () => chmod("dist/host/cli/main.js", 0o755),
  font: buildFont,
  "small-font": buildSmallFont,
  cores: buildCores,
  demangler: buildDemangler,
  roms: buildRoms,
  pages: buildPages,
};

const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(steps)) {
  if (!Object.hasOwn(steps, name)) throw new Error(`no build step "${name}": try ${Object.keys(steps).join(", ")}`);
  await steps[name]();
}
