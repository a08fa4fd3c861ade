// What the tests of the commands share: a folder to work in, and small cartridges.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach } from "vitest";
import { ID_SECTION, withSection } from "../../host/toolchain/sections.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";

/** A game whose first four pixels hold `pixels`. */
export function gameOf(pixels, id) {
  const bytes = cart(`(func (export "update") (i32.store8 (i32.const 160) (i32.const ${pixels})))`);
  return id ? withSection(bytes, ID_SECTION, id) : bytes;
}

/** Gives each test of the calling file an empty folder. */
export function useFolder() {
  const scratch = scratchFolder();
  let folder;
  beforeEach(() => {
    folder = mkdtempSync(join(scratch, "case-"));
  });
  const at = (name = ".") => join(folder, name);
  const read = (name) => readFileSync(at(name));
  return {
    at,
    read,
    run: (line, options) => cartwheel(line.split(" "), { cwd: folder, timeout: 60_000, ...options }),
    put(name, content) {
      mkdirSync(dirname(at(name)), { recursive: true });
      writeFileSync(at(name), content);
    },
    /** Every name below the folder, with each file's content. */
    everything: () =>
      readdirSync(folder, { recursive: true }).map((name) => [name, statSync(at(name)).isFile() && `${read(name)}`]),
  };
}
