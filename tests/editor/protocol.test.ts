// The editor's requests on a replay, which needs no browser.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { eventually, lineIn, openEditor, useBats, writeReplay } from "./support.js";

const bats = useBats();
const { cart, source, lineOf } = bats;
const scratch = scratchFolder();
const THREAD = { threadId: 1 };

async function launched(replay = "10 wait\n5 right\n45 wait", settings = {}, traits = {}) {
  const editor = await openEditor(traits);
  await editor.launch({ cart, replay: bats.replay(replay), ...settings });
  return editor;
}

describe("moving", () => {
  test("steps in, over, out and back, and stops at both ends of the replay", async () => {
    const editor = await launched();
    await editor.breakAt(source, { line: lineOf("bat.fly()") });
    await editor.begin();
    await editor.breakAt(source);
    const inside = await editor.move("stepIn");
    expect(inside).toMatchObject({ reason: "step", name: "Bat#fly", line: lineOf("const next") });
    expect(await editor.values("Locals", inside.stack[1])).toMatchObject({ i: "0" });
    expect((await editor.move("next")).line).toBe(lineOf("const atWall"));
    expect((await editor.move("stepOut")).name).toBe("update");

    const end = await editor.move("continue");
    expect(end).toMatchObject({ reason: "pause", name: "end of frame 59" });
    expect(await editor.values("Globals")).toMatchObject({ heroX: "81", frame: "60" });
    expect((await editor.move("next")).name).toBe("end of frame 59");
    expect((await editor.move("stepBack")).name).toBe("update");
    expect((await editor.move("reverseContinue")).description).toBe("First line, boot");
    expect((await editor.move("stepBack")).reason).toBe("entry");
    expect(editor.bodies("terminated")).toEqual([]);
    expect(editor.output("console")).toEqual([]);
    await editor.ask("disconnect");
    expect(await editor.closed).toEqual([0, null]);
  });

  test("a crash is an exception, from which it can go back", async () => {
    const editor = await launched("20 wait\n1 z\n20 wait");
    const crash = await editor.begin();
    expect(crash).toMatchObject({ reason: "exception", name: "update", line: lineOf("bats[bats.length]") });
    const info = await editor.ask("exceptionInfo", THREAD);
    expect(info).toMatchObject({ exceptionId: "abort", breakMode: "always" });
    expect(info.description).toMatch(/frame 20.*Index out of range/);
    expect(editor.output("stderr")).toHaveLength(1);
    expect((await editor.move("continue")).reason).toBe("exception");
    expect((await editor.move("stepBack")).reason).toBe("step");
    await expect(editor.ask("exceptionInfo", THREAD)).rejects.toThrow("has not crashed");
  });

  test("a long search shows progress, and can be cancelled or paused", async () => {
    const editor = await launched("2000000 wait", { stopOnEntry: true }, { supportsProgressReporting: true });
    await editor.breakAt(source, { line: lineOf("this.x = next"), condition: "this.y < 0" });
    const entry = await editor.begin();
    const searches = () => editor.bodies("progressStart").filter(({ title }) => title.includes("next hit"));
    const ways = [
      () => editor.ask("cancel", { progressId: searches().at(-1).progressId }),
      (requestId) => editor.ask("cancel", { requestId }),
      () => editor.ask("pause", THREAD),
    ];
    for (const [index, cancel] of ways.entries()) {
      const { request_seq } = await editor.client.continueRequest(THREAD);
      await expect(editor.ask("stackTrace", THREAD)).rejects.toThrow("notStopped");
      await eventually(() => searches().length).toBe(index + 1);
      expect(searches()[index].cancellable).toBe(true);
      expect(await editor.stopAfter(() => cancel(request_seq))).toMatchObject({ reason: "pause", line: entry.line });
      expect(editor.bodies("progressEnd")).toContainEqual({ progressId: searches()[index].progressId });
    }
    expect(editor.bodies("stopped")).toHaveLength(4);
  });

  test("without debugging, a replay runs to its end and terminates", async () => {
    const editor = await launched("60 wait", { noDebug: true });
    await editor.breakAt(source, { line: lineOf("frame++") });
    await Promise.all([editor.client.waitForEvent("terminated"), editor.ask("configurationDone")]);
    expect(editor.output("stdout")).toEqual(["ready", "Bo", "Dee"]);
  });
});

describe("breakpoints", () => {
  test("are hit from the boot on, by line, by count and by function", async () => {
    const editor = await launched();
    await editor.breakAt(source, { line: lineOf('trace("ready")') }, { line: lineOf("frame++"), hitCondition: "7" });
    const functions = [{ name: "turn", condition: 'this.name == "Dee"' }, { name: "nothing" }];
    const { breakpoints } = await editor.ask("setFunctionBreakpoints", { breakpoints: functions });
    expect(breakpoints[1]).toMatchObject({ verified: false, message: "The cartridge has no function nothing." });
    expect((await editor.begin()).description).toBe("Breakpoint, boot");
    expect((await editor.move("continue")).description).toBe("Breakpoint, frame 6");
    const inTurn = await editor.move("continue");
    expect(inTurn).toMatchObject({ reason: "function breakpoint", hitBreakpointIds: [breakpoints[0].id] });
    expect(inTurn.stack.map(({ name }) => name)).toEqual(["Bat#turn", "Bat#fly", "update"]);
    expect((await editor.move("reverseContinue")).description).toBe("Breakpoint, frame 6");
  });

  test("move to the next line with code, or say why they are not set", async () => {
    const editor = await launched();
    const line = lineOf("The planted bug:");
    const answers = await editor.breakAt(
      source,
      { line },
      { line, condition: "nxet > 0" },
      { line, hitCondition: "x" },
      { line: 999 },
    );
    expect(answers.map(({ verified }) => verified)).toEqual([true, false, false, false]);
    expect(answers[0].line).toBe(line + 1);
    expect(answers[1].message).toContain("Did you mean next?");

    const otherGames = join(scratch, "index.ts");
    cpSync(source, otherGames);
    expect(await editor.breakAt(otherGames, { line })).toMatchObject([{ verified: false, reason: "failed" }]);
    const within = { source: { path: source }, line: line - 1, endLine: line + 1 };
    expect((await editor.ask("breakpointLocations", within)).breakpoints).toEqual([
      { line: line - 1 },
      { line: line + 1 },
    ]);
  });

  test("that come before the launch are confirmed after it", async () => {
    const editor = await openEditor();
    await eventually(() => editor.bodies("initialized").length).toBe(1);
    const [early] = await editor.breakAt(source, { line: lineOf("frame++") });
    expect(early).toMatchObject({ verified: false, reason: "pending" });
    await editor.ask("configurationDone");
    const stop = await editor.stopAfter(() => editor.ask("launch", { cart, replay: bats.replay("5 wait") }));
    expect(stop.hitBreakpointIds).toEqual([early.id]);
    expect(editor.bodies("breakpoint")).toMatchObject([
      { reason: "changed", breakpoint: { id: early.id, verified: true } },
    ]);
  });

  test("on data stop at a write, in both directions", async () => {
    const editor = await launched();
    await editor.begin();
    const { variablesReference } = await editor.scope("Globals");
    const global = await editor.ask("dataBreakpointInfo", { variablesReference, name: "heroX" });
    const field = await editor.ask("dataBreakpointInfo", { name: "bats[1].bounces" });
    expect(await editor.ask("dataBreakpointInfo", { name: "heroX + 1" })).toMatchObject({ dataId: null });
    const wanted = [{ dataId: global.dataId, condition: "heroX == 78" }, { dataId: field.dataId }, { dataId: "?" }];
    const { breakpoints } = await editor.ask("setDataBreakpoints", { breakpoints: wanted });
    expect(breakpoints.map(({ verified }) => verified)).toEqual([true, true, false]);
    const bounce = { reason: "data breakpoint", text: "bats[1].bounces went from 0 to 1" };
    expect(await editor.move("reverseContinue")).toMatchObject(bounce);
    expect(await editor.move("reverseContinue")).toMatchObject({
      text: "heroX went from 77 to 78",
      line: lineOf("heroX++"),
    });
    expect(await editor.move("continue")).toMatchObject(bounce);
  });
});

test("traces and log points print once each, and one that is added later prints the whole recording", async () => {
  const editor = await launched();
  const stop = { line: lineOf("trace(this.name)") };
  const early = { line: lineOf("frame++"), logMessage: "hero at {heroX}", hitCondition: "% 20" };
  await editor.breakAt(source, stop, early);
  await editor.begin();
  expect([editor.output("stdout"), editor.output("console")]).toEqual([["ready"], ["hero at 81"]]);
  await editor.move("next");
  expect(editor.output("stdout")).toEqual(["ready", "Bo"]);

  await editor.breakAt(source, early, { line: lineOf("this.bounces++"), logMessage: "{this.name} on {frame}" });
  await eventually(() => editor.output("console")).toEqual(["hero at 81", "Bo on 30", "Dee on 56"]);
  expect(editor.bodies("output").at(-1)).toMatchObject({ source: { path: source }, line: lineOf("this.bounces++") });
  for (const request of ["continue", "reverseContinue", "continue"]) await editor.move(request);
  expect(editor.output("stdout")).toEqual(["ready", "Bo", "Dee"]);
  expect(editor.output("console").slice(3)).toEqual(["hero at 81", "hero at 81"]);
});

test("values open as trees and in pages, and expressions work in each context", async () => {
  const editor = await launched();
  await editor.breakAt(source, { line: lineOf("this.x = next") });
  const { stack } = await editor.begin();
  const squares = await editor.evaluate("squares");
  expect(squares).toMatchObject({ indexedVariables: 300, type: "StaticArray<i32>" });
  const page = await editor.children(squares, { filter: "indexed", start: 298, count: 100 });
  expect(page).toMatchObject([{ name: "[298]", value: "88804", evaluateName: "squares[298]" }, { name: "[299]" }]);
  expect(await editor.children(squares, { filter: "named" })).toEqual([]);
  expect(await editor.children(squares)).toHaveLength(300);

  for (const context of ["watch", "hover", "repl"]) {
    expect((await editor.evaluate("bats[2].x + next", context)).result).toBe("121");
  }
  await expect(editor.evaluate("herox")).rejects.toThrow("Did you mean heroX?");
  expect((await editor.ask("evaluate", { expression: "bat.y", frameId: stack[1].id })).result).toBe("30");
  expect((await editor.ask("evaluate", { expression: "frame" })).result).toBe("1");
  const rest = await editor.ask("stackTrace", { ...THREAD, startFrame: 1, levels: 5 });
  expect(rest).toEqual({ stackFrames: [stack[1]], totalFrames: 2 });

  await editor.move("next");
  await expect(editor.children(squares)).rejects.toThrow("at this stop");
  await expect(editor.ask("setVariable", {})).rejects.toThrow("does not support");
});

test("the SDK's source comes from the source map, and takes breakpoints", async () => {
  const editor = await launched();
  await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "readButtons" }] });
  const { line } = await editor.begin();
  const { source: sdk } = editor.top;
  expect(sdk.path).toBeUndefined();
  const { content } = await editor.ask("source", { source: sdk, sourceReference: sdk.sourceReference });
  expect(content).toContain("export function readButtons");
  await editor.ask("setFunctionBreakpoints", { breakpoints: [] });
  await editor.ask("setBreakpoints", { source: sdk, breakpoints: [{ line }] });
  expect(await editor.move("continue")).toMatchObject({ reason: "breakpoint", name: "readButtons", line });
  await expect(editor.ask("source", { source: { path: cart }, sourceReference: 0 })).rejects.toThrow("does not carry");
});

test("lines may count from 0, and paths may be URIs", async () => {
  const editor = await launched(undefined, {}, { linesStartAt1: false, columnsStartAt1: false, pathFormat: "uri" });
  const [path, line] = [pathToFileURL(source).href, lineOf("frame++") - 1];
  expect(await editor.breakAt(path, { line })).toMatchObject([{ verified: true, line }]);
  await editor.begin();
  expect(editor.top).toMatchObject({ line, column: 2, source: { path } });
  expect(await editor.print("frame")).toBe("0");
});

test("a bad launch says what is wrong, and a good one can follow", async () => {
  const editor = await openEditor();
  const replay = bats.replay("5 wait");
  const foreign = writeReplay(join(scratch, "foreign.replay"), `cartridge ${"0".repeat(64)}\n5 wait`);
  for (const [settings, message] of [
    [{}, 'need "cart"'],
    [{ program: cart }, 'in place of "program"'],
    [{ cart: 7 }, '"cart" must be a path'],
    [{ cart, port: 70000 }, '"port" must be a whole number'],
    [{ cart: join(scratch, "lost.wasm") }, /lost\.wasm" is neither a file/],
    [{ cart: source }, /index\.ts: .*WebAssembly/],
    [{ cart, replay: join(scratch, "lost.replay") }, /cannot read .*lost\.replay/],
    [{ cart, replay: source }, /index\.ts": /],
    [{ cart, replay: foreign }, 'Set "anyBuild": true'],
    [{ cart: join(scratch, "game.wasm"), replay, build: true }, '"build" writes cart.wasm'],
  ]) {
    await expect(editor.ask("launch", settings)).rejects.toThrow(message);
  }
  await expect(editor.ask("continue", THREAD)).rejects.toThrow("no game has been launched");
  await editor.ask("launch", {
    cart: "cart.wasm",
    cwd: bats.folder,
    replay: foreign,
    anyBuild: true,
    stopOnEntyr: true,
  });
  expect((await editor.begin()).name).toBe("end of frame 4");
  expect(editor.output("console")).toEqual(['"stopOnEntyr" is not a launch setting. Did you mean stopOnEntry?']);
});

describe("a new game", () => {
  const settingsOf = (folder) => {
    const text = readFileSync(join(folder, ".vscode/launch.json"), "utf8");
    return JSON.parse(text.replace(/\$\{workspaceFolder\}/g, folder)).configurations;
  };

  test("is debugged by its launch settings and the extension's command, and a restart builds it again", async () => {
    const [folder, vsix] = [join(scratch, "gems"), join(scratch, "cartwheel.vsix")];
    expect(cartwheel(["new", folder]).status).toBe(0);
    expect(cartwheel(["dap", "--vsix"], { cwd: scratch }).status).toBe(0);
    const files = unzipSync(readFileSync(vsix));
    expect(Object.keys(files)).toEqual(["extension.vsixmanifest", "[Content_Types].xml", "extension/package.json"]);
    const [adapter] = JSON.parse(strFromU8(files["extension/package.json"])).contributes.debuggers;
    const { name: _, type, request, ...settings } = settingsOf(folder)[1];
    expect([type, request]).toEqual([adapter.type, "launch"]);
    expect(Object.keys(adapter.configurationAttributes.launch.properties)).toEqual(
      expect.arrayContaining(Object.keys(settings)),
    );

    const editor = await openEditor({}, [adapter.runtime, adapter.program, ...adapter.args]);
    const index = join(folder, "index.ts");
    const text = readFileSync(index, "utf8");
    await editor.launch(settings);
    await editor.breakAt(index, { line: lineIn(index, "saveIfHigher(BEST") });
    await editor.begin();
    expect(await editor.print("score")).toBe("1");

    writeFileSync(index, text.replace("score++", "scroe++"));
    await expect(editor.ask("restart")).rejects.toThrow(/the build failed[\s\S]*index\.ts:\d+.*scroe/);
    expect(await editor.print("score")).toBe("1");
    writeFileSync(index, text.replace("score++", "score += 5"));
    expect((await editor.stopAfter(() => editor.ask("restart", { arguments: settings }))).reason).toBe("breakpoint");
    expect(await editor.print("score")).toBe("5");
  });

  test("has settings for each template's replay, and leaves an editor's own alone", () => {
    const [opened, configured] = [join(scratch, "opened"), join(scratch, "configured")];
    for (const folder of [opened, configured]) mkdirSync(join(folder, ".vscode"), { recursive: true });
    writeFileSync(join(configured, ".vscode/launch.json"), '{ "configurations": [] }');
    for (const folder of [opened, configured])
      expect(cartwheel(["new", folder, "--template", "platformer"]).status).toBe(0);
    expect(settingsOf(opened).map(({ replay }) => replay)).toEqual([undefined, join(opened, "way-home.replay")]);
    expect(settingsOf(configured)).toEqual([]);
  });
});
