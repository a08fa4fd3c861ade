// The files of a new game: a folder of assembly/templates/, and what ties it to npm, git and an editor.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";

const TEMPLATES = join(PACKAGE_ROOT, "assembly/templates");

export const LAUNCH_SETTINGS = join(".vscode", "launch.json");

export const templateNames = (): string[] =>
  readdirSync(TEMPLATES).filter((name) => statSync(join(TEMPLATES, name)).isDirectory());

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** What trying a template in place leaves in it. */
const BUILT = /^(node_modules|\.cartwheel|cart\.wasm)/;

function templateFiles(template: string): [string, Buffer][] {
  const folder = join(TEMPLATES, template);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => !BUILT.test(file) && statSync(join(folder, file)).isFile())
    .map((file) => [file, readFileSync(join(folder, file))]);
}

/** For VS Code and nvim-dap: one to play, and one for each replay. */
function launchSettings(files: string[]): object {
  const inFolder = (file: string): string => `\${workspaceFolder}/${file}`;
  const launch = (name: string) => ({
    name,
    type: "cartwheel",
    request: "launch",
    cart: inFolder("cart.wasm"),
    build: true,
  });
  const replays = files.filter((file) => file.endsWith(".replay"));
  const debugReplay = (file: string) => ({ ...launch(`Replay ${file}`), replay: inFolder(file), anyBuild: true });
  return { version: "0.2.0", configurations: [launch("Play"), ...replays.map(debugReplay)] };
}

/** By path within the game's folder. `title` may be any text. */
export function newGameFiles(title: string, template: string): Map<string, Uint8Array | string> {
  const words = title
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["game"];
  const name = words.join("-").slice(0, 24);
  const files = new Map(templateFiles(template));
  // A template's own package.json holds only its settings, such as a palette.
  const settings = JSON.parse(`${files.get("package.json") ?? "{}"}`).cartwheel;
  const manifest = {
    name,
    private: true,
    type: "module",
    scripts: { start: "cartwheel dev", build: "cartwheel build", test: "cartwheel build && node --test" },
    // The random part keeps two games of one name from sharing a save.
    cartwheel: { ...settings, id: `${name}-${randomBytes(5).toString("hex")}` },
  };
  return new Map<string, Uint8Array | string>([
    ...files,
    ["package.json", json(manifest)],
    ["tsconfig.json", json({ extends: "cartwheel/tsconfig.json", include: ["**/*.ts"] })],
    [LAUNCH_SETTINGS, json(launchSettings([...files.keys()]))],
    [".gitignore", "node_modules\ncart.wasm\ncart.wasm.map\nexplored\n"],
  ]);
}
