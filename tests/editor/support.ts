// The protocol's own test client, on a real `cartwheel dap`, and the games that it debugs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { beforeAll, expect, onTestFinished } from "vitest";
import { BIN, cartwheel, ROOT, scratchFolder } from "../support/cli.js";

const EVENTS = ["initialized", "stopped", "continued", "terminated", "output", "breakpoint"];
const PROGRESS = ["progressStart", "progressUpdate", "progressEnd"];
const THREAD = { threadId: 1 };

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** The number of the first line of a file that holds `text`. */
export const lineIn = (path, text) =>
  readFileSync(path, "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;

export function writeReplay(path, lines) {
  writeFileSync(path, `cartwheel replay 1\n${lines}\n`);
  return path;
}

/** Builds the AssemblyScript game for the calling file. */
export function useBats() {
  const folder = join(realpathSync(scratchFolder()), "Zoë's bats #1");
  const source = join(folder, "index.ts");
  beforeAll(() => {
    cpSync(join(ROOT, "tests/editor/bats"), folder, { recursive: true });
    expect(cartwheel(["build", "--debug", folder]).stderr).toBe("");
  });
  let replays = 0;
  return {
    folder,
    source,
    cart: join(folder, "cart.wasm"),
    lineOf: (text) => lineIn(source, text),
    replay: (lines) => writeReplay(join(folder, `${++replays}.replay`), lines),
  };
}

/** Standard output must be nothing but messages, each behind its length. */
function expectOnlyMessages(bytes) {
  for (let rest = bytes; rest.length > 0; ) {
    const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(rest.toString("latin1", 0, 40)) ?? [];
    expect(header, `${rest.subarray(0, 200)}`).toBeDefined();
    const end = header.length + Number(length);
    expect(JSON.parse(rest.subarray(header.length, end))).toHaveProperty("seq");
    rest = rest.subarray(end);
  }
}

/** Starts an adapter and initializes it. When the test ends, it must leave by itself with status 0. */
export async function openEditor(traits = {}, command = [process.execPath, BIN, "dap"]) {
  const child = spawn(command[0], command.slice(1));
  const closed = once(child, "close");
  const client = new DebugClient("", "", "cartwheel");
  client.defaultTimeout = 60_000;
  client.connect(child.stdout, child.stdin);
  const [stdout, events] = [[], []];
  child.stdout.on("data", (chunk) => stdout.push(chunk));
  child.stderr.resume();
  for (const name of [...EVENTS, ...PROGRESS]) client.on(name, (event) => events.push(event));
  onTestFinished(async () => {
    child.stdin.end();
    const timer = setTimeout(() => child.kill(), 30_000);
    expect(await closed).toEqual([0, null]);
    clearTimeout(timer);
    expectOnlyMessages(Buffer.concat(stdout));
  });

  const ask = async (name, request?) => (await client.send(name, request)).body;
  const bodies = (name) => events.filter(({ event }) => event === name).map(({ body }) => body);

  /** Resolves to the stop that `cause` leads to, with its stack and the innermost frame of that. */
  async function stopAfter(cause) {
    const [{ body }] = await Promise.all([client.waitForEvent("stopped"), cause()]);
    const { stackFrames } = await ask("stackTrace", THREAD);
    editor.top = stackFrames[0];
    return { ...body, stack: stackFrames, name: editor.top.name, line: editor.top.line };
  }

  const editor = {
    client,
    closed,
    ask,
    bodies,
    stopAfter,
    top: undefined,
    capabilities: await ask("initialize", { adapterID: "cartwheel", ...traits }),
    launch: (settings) => Promise.all([client.waitForEvent("initialized"), ask("launch", settings)]),
    begin: () => stopAfter(() => ask("configurationDone")),
    move: (name) => stopAfter(() => ask(name, THREAD)),
    breakAt: async (path, ...breakpoints) =>
      (await ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints,
    evaluate: (expression, context = "watch") => ask("evaluate", { expression, context, frameId: editor.top.id }),
    print: async (expression) => (await editor.evaluate(expression)).result,
    children: async ({ variablesReference }, page = {}) =>
      (await ask("variables", { variablesReference, ...page })).variables,
    scope: async (name, frame = editor.top) =>
      (await ask("scopes", { frameId: frame.id })).scopes.find((scope) => scope.name === name),
    /** The values of a scope, by name. */
    async values(name, frame?) {
      const variables = await editor.children(await editor.scope(name, frame));
      return Object.fromEntries(variables.map((variable) => [variable.name, variable.value]));
    },
    output: (category) =>
      bodies("output")
        .filter((body) => body.category === category)
        .map(({ output }) => output.trimEnd()),
  };
  return editor;
}
