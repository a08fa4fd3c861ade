// `cartwheel dev CART.wasm --exec COMMAND`, as its page sees it.
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCommand } from "../../host/toolchain/command.js";
import { LAPTOP, userOf } from "../debugger/support.js";
import { lacks } from "../setup/tools.js";
import { startServer, useBrowser } from "../support/browser.js";
import { copyGame } from "../support/languages.js";
import { gameOf, useFolder } from "./support.js";

const { at, put, read, run } = useFolder();
const eventually = (look) => expect.poll(look, { timeout: 30_000, interval: 50 });

async function dev(...args) {
  const server = await startServer(["dev", ...args], { cwd: at() });
  onTestFinished(server.stop);
  return {
    ...server,
    problems: async () => (await (await fetch(`${server.url}build.json`)).json()).problems,
    bytes: async () => Buffer.from(await (await fetch(`${server.url}cart.wasm`)).arrayBuffer()),
  };
}

const game = (pixels) => Buffer.from(gameOf(pixels));
/** Long enough for several looks at the folder, and past the time in which a build's outputs may settle. */
const aWhile = () => setTimeout(1800);

test("a save builds once, whatever the command writes in the project", async () => {
  put("src/game.c", game(1));
  put("src/art.h", "art");
  const server = await dev(
    "out/cart.wasm",
    "--exec",
    "mkdir -p out; cp src/game.c out/cart.wasm; echo art > src/art.h; echo >> runs",
  );
  expect(await server.bytes()).toEqual(game(1));
  await aWhile();
  const before = read("runs").length;
  expect(before).toBeLessThanOrEqual(2);
  put("src/game.c", game(2));
  await eventually(server.bytes).toEqual(game(2));
  await aWhile();
  expect(read("runs")).toHaveLength(before + 1);
});

test("a source that every build changes does not make it loop", async () => {
  put("game.c", game(1));
  put("version.h", "");
  await dev("cart.wasm", "--exec", "cp game.c cart.wasm; echo >> version.h");
  await eventually(() => read("version.h").length).toBe(2);
  await aWhile();
  expect(read("version.h")).toHaveLength(2);
});

test("a save during a build is not lost", async () => {
  put("game.c", game(1));
  const starting = dev(
    "cart.wasm",
    "--exec",
    "cp game.c cart.wasm; for i in $(seq 600); do test -e go && break; sleep 0.1; done",
  );
  await eventually(() => existsSync(at("cart.wasm")) && read("cart.wasm").length).toBe(game(1).length);
  put("game.c", game(2));
  put("go", "");
  await eventually((await starting).bytes).toEqual(game(2));
});

test("a command that fails, or leaves no cartridge, says so and keeps the last good build", async () => {
  put("build.sh", "true");
  put("good.wasm", game(1));
  const server = await dev("cart.wasm", "--exec", "sh build.sh");
  await eventually(server.problems).toEqual([{ message: expect.stringContaining('cannot read "cart.wasm"') }]);
  put("build.sh", "cp good.wasm cart.wasm");
  await eventually(server.problems).toEqual([]);
  put("build.sh", "printf '\\033[31mno \\033[0mrule!\\b\\n' >&2; exit 3");
  await eventually(server.problems).toEqual([{ message: "the command exited with status 3", excerpt: "no rule!\b" }]);
  await eventually(server.stderr).toContain("no rule!\\x08\ncartwheel: the build failed");
  put("build.sh", "echo text > cart.wasm");
  await eventually(server.problems).toEqual([{ message: expect.stringContaining("not a cartridge") }]);
  expect(await server.bytes()).toEqual(game(1));
});

test("with no command it follows the file", async () => {
  put("cart.wasm", game(1));
  const server = await dev("cart.wasm");
  put("cart.wasm", game(2));
  await eventually(server.bytes).toEqual(game(2));
});

test.each([
  ["dev --exec make", "--exec needs the .wasm file"],
  ["dev cart.wasm", "add --exec"],
  ["dev cart.wasm --exec make --release", "--release is for a game's folder"],
])("%s is refused", (line, message) => {
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("Rust's errors are told from its warnings, and keep their excerpts", async () => {
  const excerpt = "   |\n12 |     fly(bta);\n   |         ^^^";
  const error = `error[E0425]: cannot find value \`bta\`\n  --> src/lib.rs:12:9\n${excerpt}`;
  put("output", `warning: unused\n --> src/bat.rs:1:1\n\n${error}\n\nerror: could not compile \`cart\`\n`);
  expect(await runCommand(`cat "${at("output")}"; false`, () => {})).toEqual([
    { message: "cannot find value `bta`", file: "src/lib.rs", line: 12, column: 9, excerpt },
  ]);
});

describe.skipIf(lacks("browser") || lacks("clang"))("in Chromium", () => {
  const openPage = useBrowser();

  test("a save of C shows the compiler's error, and once mended returns to the same frame", async () => {
    copyGame("c", at());
    const source = `${read("src/main.c")}`;
    const server = await dev("build/cart.wasm", "--exec", "make");
    const page = await openPage(server.url, LAPTOP);
    const user = userOf(page);
    await user.expectFrame().toBeGreaterThan(25);
    await user.press("Escape");
    await user.goTo(21);

    put("src/main.c", source.replace("fill(4, hero.x, 148", "fill(4, herox, 148"));
    const errors = page.getByRole("alert", { name: "Build errors" });
    await user.expectText(errors).toMatch(/src\/main.c:\d+:\d+ use of undeclared identifier 'herox'/);

    put("src/main.c", source.replace("fill(4, hero.x, 148", "fill(4, hero.x - 70, 148"));
    await user.expectText(user.notice).toContain("Rebuilt");
    expect(await user.frame()).toBe(21);
    await user.clickPixel({ x: 8, y: 150 });
    await user.expectText(user.markedLine).toContain("fill(4, hero.x - 70, 148");
    expect(page.errors).toEqual([]);
  });
});
