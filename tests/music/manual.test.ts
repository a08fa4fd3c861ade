// The manual's game, and tunes in the two strings of `playMusic`.
import { readFileSync } from "node:fs";
import { boot } from "cartwheel";
import { expect, test } from "vitest";
import { buildSmallGame } from "../sdk/small-game.js";
import { codeOf } from "../support/manual.js";

/** A line for each frame that has tones, with their arguments. */
async function listTones(bytes, frames, gamepad = 0) {
  const machine = await boot(bytes);
  let list = "";
  for (let frame = 0; frame < frames; frame++) {
    machine.step({ gamepads: [gamepad] });
    const { count, values } = machine.tones;
    if (count > 0) list += `${frame}: ${values.subarray(0, 4 * count).join(" ")}\n`;
  }
  return list;
}

test("the manual's game plays its four voices, in under 1.5 KiB", async () => {
  const [source, tune] = ["ts", "tune"].map((language) => codeOf("docs/music.md", language));
  const { bytes, warnings } = await buildSmallGame({ "index.ts": source, "theme.tune": tune });
  expect([warnings, bytes.length < 1536]).toEqual([[], true]);
  expect(await listTones(bytes, 240)).toMatch(/^\d+:( \d+){16}$/m);
});

test("playMusic gives the tones of the first release, and an empty voice is silent", async () => {
  const { bytes } = await buildSmallGame({
    "index.ts": `import { GAMEPADS, playMusic } from "cartwheel/sdk";
      let frame = 0;
      export function update(): void {
        const pad = load<u8>(GAMEPADS);
        playMusic(pad & 1 ? "" : "cdefgabCDEFGAB.c--.-e", pad & 2 ? "" : "c.G-------", 40, frame++);
      }`,
  });
  expect(await listTones(bytes, 1000)).toBe(
    readFileSync(new URL("../samples/play-music-1.txt", import.meta.url), "utf8"),
  );
  expect(await listTones(bytes, 2, 1)).toBe("0: 36 10240 45 66\n");
  expect(await listTones(bytes, 2, 2)).toBe("0: 60 10240 18 69\n");
  expect(await listTones(bytes, 2, 3)).toBe("");
});
