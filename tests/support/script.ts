// Runs one of the tests' TypeScript scripts in a process of its own, as the `npm run` commands do.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../host/package-root.js";

/** `script` is a path from the project's root. Returns `{ status, stdout, stderr }`. */
export const runScript = (script, args = [], nodeFlags = []) =>
  spawnSync(process.execPath, [...nodeFlags, "--import", "tsx", script, ...args], {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, TSX_TSCONFIG_PATH: join(PACKAGE_ROOT, "tests/tsconfig.json") },
    encoding: "utf8",
  });
