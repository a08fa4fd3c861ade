// A stranger's way in: a fresh clone, its tarball installed elsewhere, and the manual's commands run as written.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { strFromU8, unzipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { openEditor } from "../editor/support.js";
import { lacks } from "../setup/tools.js";
import { useBrowser } from "../support/browser.js";
import { ROOT, scratchFolder } from "../support/cli.js";
import { blocksOf, codeOf } from "../support/manual.js";

const scratch = scratchFolder();
const [clone, home] = [join(scratch, "clone"), join(scratch, "Zoë's jeux vidéo")];
// Neither the checkout's commands nor the variables of `npm test` may help.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  ),
  PATH: [
    join(home, "node_modules/.bin"),
    ...process.env.PATH.split(delimiter).filter((path) => !path.startsWith(ROOT)),
  ].join(delimiter),
};

function shell(script, cwd = home) {
  const { status, stdout, stderr } = spawnSync("bash", ["-ec", script], { cwd, env, encoding: "utf8" });
  expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Runs a command that serves, until `visit` is done with its URL. */
async function serving(command, cwd, visit) {
  const child = spawn("bash", ["-c", `${command} --no-open --port 0`], { cwd, env, detached: true });
  const closed = once(child, "close");
  try {
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith("http://127.0.0.1:")) return await visit(line);
    }
    throw new Error(`${command} served nothing: ${child.stderr.read()}`);
  } finally {
    // The server is a grandchild, so the whole group is ended.
    if (child.exitCode === null) process.kill(-child.pid);
    child.stdout.resume();
    child.stderr.resume();
    await closed;
  }
}

const pageAt = async (url) => (await fetch(url)).text();
const [readme, tutorial] = ["README.md", "docs/first-game.md"].map(blocksOf);
const commandsOf = ({ code }) =>
  code
    .trim()
    .split(/(?: +#.*)?\n| +#.*$/)
    .filter(Boolean);
let firstPage;

beforeAll(async () => {
  const files = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: ROOT, encoding: "utf8" });
  for (const file of files.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(clone, file));
  }
  firstPage = await serving(`${commandsOf(readme[0])[0]} --`, clone, pageAt);
  mkdirSync(home);
  const tarball = shell("npm pack --silent", clone).trim().split("\n").at(-1);
  shell(`echo {} > package.json && npm install --no-audit --no-fund ../clone/${tarball} && rm -r ../clone`);
}, 400_000);

test("the README's first command serves the player from a fresh clone", () => {
  expect(firstPage).toMatch(/<title>Cartwheel/);
});

test("its other commands make, serve and export a game", async () => {
  for (const command of commandsOf(readme[1])) {
    if (command.includes(" dev ")) expect(await serving(command, home, pageAt)).toMatch(/<title>.*Cartwheel/);
    else shell(command);
  }
  expect(existsSync(join(home, "my-game.html"))).toBe(true);
});

describe("the tutorial", () => {
  const game = join(home, "haunted");

  function applyDiff(diff) {
    const source = readFileSync(join(game, "index.ts"), "utf8");
    const [before, after] = [diff.replace(/^\+.*\n/gm, ""), diff].map((lines) => lines.replace(/^./gm, ""));
    expect(source).toContain(before);
    writeFileSync(join(game, "index.ts"), source.replace(before, after));
  }

  beforeAll(() => {
    shell(tutorial[0].code);
    for (const { language, code } of tutorial.slice(1)) {
      if (language === "sh") shell(code, game);
      else if (language === "diff") applyDiff(code);
      else if (language === "text") writeFileSync(join(game, "stand-still.replay"), code);
      else appendFileSync(join(game, "game.test.js"), code);
    }
  });

  test("ends with two passing tests, a GIF and a page", () => {
    expect(shell("node --test --test-reporter=tap", game)).toContain("# pass 2");
    for (const file of ["caught.gif", "haunted.html"]) expect(statSync(join(game, file)).size).toBeGreaterThan(1000);
  });

  test("leaves a game that an editor's TypeScript accepts", () => {
    expect(shell(`"${ROOT}node_modules/.bin/tsc" -p .`, game)).toBe("");
  });

  test("leaves a game that the scripting page's example plays", () => {
    writeFileSync(join(game, "example.js"), codeOf("docs/scripting.md", "js"));
    expect(shell("node example.js", game)).toBe("52 frames saved 8 bytes\n");
  });
});

test("the other commands find their files", async () => {
  expect(shell("cartwheel inspect snake --frame 0")).toMatch(/\.ts:\d+/);
  expect(shell("cartwheel diff snake snake --frames 5")).toContain("the same");
  shell("cartwheel export jumper --site site && test -s site/index.html");
  shell("cartwheel sprite node_modules/cartwheel/assembly/templates/starter/gem.png");
  if (!lacks("runtimes")) shell("cartwheel export missile --firmware libretro --out core && test -s core/*.so");
  for (const command of ["cartwheel play", "cartwheel debug snake"]) {
    expect(await serving(command, home, pageAt)).toMatch(/<title>.*Cartwheel/);
  }
});

test("the extension for VS Code starts the installed adapter, which debugs a bundled game", async () => {
  shell("cartwheel dap --vsix && printf 'cartwheel replay 1\\n5 wait' > idle.replay");
  const manifest = unzipSync(readFileSync(join(home, "cartwheel.vsix")))["extension/package.json"];
  const [{ runtime, program, args }] = JSON.parse(strFromU8(manifest)).contributes.debuggers;
  expect(program).toContain("jeux vidéo");
  const editor = await openEditor({}, [runtime, program, ...args]);
  await editor.launch({ cart: "snake", replay: join(home, "idle.replay"), stopOnEntry: true });
  expect(await editor.begin()).toMatchObject({ reason: "entry" });
});

describe("the library", () => {
  const app = join(home, "app");

  beforeAll(() => {
    mkdirSync(app);
    const snake = [...readFileSync(join(ROOT, "roms/snake.wasm"))];
    const source = `import { boot, type Machine } from "cartwheel";
      import type { Board } from "cartwheel/shim";
      export type Port = Board;
      boot(new Uint8Array([${snake}])).then((machine: Machine) => {
        // @ts-expect-error
        const mistyped = () => machine.step({ gamepads: "up" });
        machine.step({ gamepads: [1] });
        document.title = "Frame " + machine.frame;
      });`;
    writeFileSync(join(app, "main.ts"), source);
    writeFileSync(join(app, "index.html"), '<script type="module" src="./main.ts"></script>');
  });

  test("has types", () => {
    const flags = "--noEmit --strict --module preserve --target es2022";
    expect(shell(`"${ROOT}node_modules/.bin/tsc" ${flags} main.ts`, app)).toBe("");
  });

  describe.skipIf(lacks("browser"))("under Vite", () => {
    const openPage = useBrowser();

    test("boots a cartridge in Chromium", async () => {
      shell(`"${ROOT}node_modules/.bin/vite" build`, app);
      const page = await openPage();
      await page.route("**/*", (route) =>
        route.fulfill({ path: join(app, "dist", new URL(route.request().url()).pathname) }),
      );
      await page.goto("http://127.0.0.1/index.html");
      await expect.poll(() => page.title(), { timeout: 20_000 }).toBe("Frame 1");
    });
  });
});
