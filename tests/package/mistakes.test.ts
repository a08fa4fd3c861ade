// Help, and what the command says to a slip of the hand.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";

const folder = scratchFolder();
mkdirSync(join(folder, "empty"));
writeFileSync(join(folder, "notes.txt"), "to do");
const run = (line) => cartwheel(line.split(" "), { cwd: folder, timeout: 30_000 });

test.each("play debug term run inspect diff check new build dev sprite export".split(" "))(
  "%s has help with an example",
  (command) => {
    const { status, stdout } = run(`${command} --help`);
    expect([status, stdout]).toEqual([0, expect.stringMatching(`Examples?:\n  cartwheel ${command} ?`)]);
  },
);

test.each([
  ["paly", /paly.*\n.*play/],
  ["run snake --frame 3", /--frame'.*\n.*--frames/],
  ["run snake --frames 1O", /'1O'/],
  ["run snake --frames -1", /'-1'/],
  ["run snak", /"snak"/],
  ["run empty", /"empty"/],
  ["run notes.txt", /notes\.txt.*not a cartridge/],
  ["run snake --replay notes.txt", /notes\.txt.*not a replay/],
  ["run snake --replay gone.replay", /gone\.replay/],
  ["run snake --frames 1 --screenshot notes.txt/a.png", /notes\.txt\/a\.png/],
  ["inspect snake --frame 0 --pixel 160,0", /160,0/],
  ["play --port 70000", /70000/],
  ["build empty", /"empty".*no index\.ts/],
  ["dev gone", /"gone"/],
  ["new notes.txt", /"notes\.txt"/],
  ["new game --template shooter", /shooter.*starter/],
  ["build --debug --smallest", /--smallest.*--debug/],
  ["export snake", /--html/],
  ["export snake --firmware gameboy --out out", /gameboy/],
])("`%s` is named in a message, with status 2 and no stack", (line, message) => {
  const { status, stdout, stderr } = run(line);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a busy port is passed over, with a word", async () => {
  const squatter = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => squatter.close());
  await once(squatter, "listening");
  const { port } = squatter.address();
  const server = await startServer(["play", "--port", `${port}`]);
  onTestFinished(server.stop);
  expect(new URL(server.url).port).not.toBe(`${port}`);
  expect((await fetch(server.url)).ok).toBe(true);
  expect(server.stderr()).toContain(`port ${port} is busy`);
});
