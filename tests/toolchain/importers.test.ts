// What all importers share: names, the palette, stamps for `dev`, and declarations for the editor.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { identifiers } from "../../host/toolchain/assets/source-text.js";
import { describeProblem } from "../../host/toolchain/problems.js";
import { Sources } from "../../host/toolchain/sources.js";
import { untilChanged } from "../../host/toolchain/stamps.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { aseprite, MANIFEST, png } from "./sample-art.js";

const scratch = scratchFolder();

function folderOf(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(scratch, "game"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

async function problemsOf(files, name) {
  const sources = new Sources(folderOf(files));
  await sources.read(`${name}.ts`);
  return sources.problems.map(describeProblem).join("\n");
}

test("names become identifiers that are easy to type", () => {
  const names = ["Run left", "run_left", "IDLE", "walkUp", "Déjà-vu", "2nd", "default", "width", "走る", "!?"];
  expect(identifiers(names, "camel", ["width"]).join(" ")).toBe(
    "runLeft runLeft_2 idle walkUp dejaVu _2nd default_ width_ 走る unnamed",
  );
});

test("any names become different identifiers", () => {
  const name = fc.oneof(fc.string({ unit: "binary", maxLength: 4 }), fc.constantFrom("a", "a 2", "a_2", "new", "new_"));
  const property = fc.property(fc.array(name), (names) => {
    const found = identifiers(names, "camel");
    expect(new Set(found).size).toBe(names.length);
    for (const word of found) expect(word).toMatch(/^[\p{ID_Start}_]\p{ID_Continue}*$/u);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [["#000", "#fff"], /must be a list of four colours/],
  [["#000", "#111", "red", "#fff"], /"red" in "palette" is not a colour/],
  [["#000", "000000", "#888", "#fff"], /has #000000 twice/],
])("the palette %j is refused", async (palette, message) => {
  const problem = await problemsOf({ "package.json": JSON.stringify({ cartwheel: { palette } }) }, "index");
  expect(problem).toMatch(/^package\.json: /);
  expect(problem).toMatch(message);
});

test("a colour outside the palette is an error, but art in black and white needs no place in it", async () => {
  expect(await problemsOf({ "package.json": MANIFEST, "a.png": png(["1.", ".x"]) }, "a.png")).toMatch(
    /^a\.png: #c80000, at pixel \(1, 1\), is not in the game's palette/,
  );
  expect(await problemsOf({ "package.json": MANIFEST, "a.png": png(["bw."]) }, "a.png")).toBe("");
});

test("a sheet's picture is watched, even while it is missing and however its accents are spelt", async () => {
  const frames = [{ frame: { x: 0, y: 0, w: 1, h: 1 } }];
  const folder = folderOf({ "a.json": JSON.stringify({ frames, meta: { image: "héros.png" } }) });
  for (const [lines, problems] of [
    [["1"], 1],
    [["12"], 0],
  ] as const) {
    const sources = new Sources(folder);
    await sources.read("a.json.ts");
    expect(sources.problems).toHaveLength(problems);
    writeFileSync(join(folder, "héros.png".normalize("NFD")), png(lines));
    await untilChanged(sources.stamps);
  }
});

test("in a new game, the compiler and the editor both know a sheet's tags, whatever they are called", () => {
  const game = join(scratch, "new");
  const write = (name, content) => writeFileSync(join(game, name), content);
  const tsc = () =>
    spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd: game, encoding: "utf8" });
  expect(cartwheel(["new", game]).status).toBe(0);
  mkdirSync(join(game, "my art"));
  const tags = ["Run left", '*/ "; \\\n', "constructor", "走る", "colors"].map((name) => ({ name, from: 0, to: 1 }));
  write("my art/héros.aseprite", aseprite({ tags }));
  write("coin.json", JSON.stringify({ frames: [{ frame: { x: 0, y: 0, w: 1, h: 1 } }], meta: { image: "gem.png" } }));
  write(
    "index.ts",
    `import { drawAnimation } from "cartwheel/sdk";
    import coin from "./coin.json";
    import hero from "./my art/héros.aseprite";
    export function update(): void {
      drawAnimation(hero.runLeft, hero.unnamed.duration, hero.constructor_.duration, hero.走る.width, hero.colors_.colors);
      drawAnimation(hero.runRight, 0, 0, 0);
      drawAnimation(coin.spin, 0, 0, 0);
    }`,
  );
  expect(tsc()).toMatchObject({ status: 0, stdout: "" });

  const places = (text) =>
    [...text.matchAll(/index\.ts\D(\d+)\D.*?Property '(\w+)'/g)].map(([, ...place]) => place.join(" "));
  expect(places(cartwheel(["build", game, "--debug"]).stderr)).toEqual(["6 runRight", "7 spin"]);
  const { stdout } = tsc();
  expect([places(stdout), stdout.trim().split("\n").length]).toEqual([["6 runRight", "7 spin"], 2]);
  expect(readFileSync(join(game, ".cartwheel/.gitignore"), "utf8")).toBe("*\n");

  write("index.ts", "export function update(): void {}");
  expect(cartwheel(["build", game, "--debug"]).status).toBe(0);
  expect(existsSync(join(game, ".cartwheel/coin.d.json.ts"))).toBe(false);
});
