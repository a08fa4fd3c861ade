// The files of a new game: assembly/templates/starter/, and what ties it to npm, git and an editor.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";

const TEMPLATE = join(PACKAGE_ROOT, "assembly/templates/starter");

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** By file name. `title` may be any text. */
export function newGameFiles(title: string): Map<string, Uint8Array | string> {
  const words = title
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["game"];
  const name = words.join("-").slice(0, 24);
  const manifest = {
    name,
    private: true,
    type: "module",
    scripts: { start: "cartwheel dev", build: "cartwheel build", test: "cartwheel build && node --test" },
    // The random part keeps two games of one name from sharing a save.
    cartwheel: { id: `${name}-${randomBytes(5).toString("hex")}` },
  };
  return new Map<string, Uint8Array | string>([
    ...readdirSync(TEMPLATE).map((file) => [file, readFileSync(join(TEMPLATE, file))] as const),
    ["package.json", json(manifest)],
    ["tsconfig.json", json({ extends: "cartwheel/tsconfig.json", include: ["**/*.ts"] })],
    [".gitignore", "node_modules\ncart.wasm\ncart.wasm.map\n"],
  ]);
}
