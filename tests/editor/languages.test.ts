// One planted bug in three languages, found through the protocol: a bat leaves the screen at the left wall.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { buildGame } from "../support/languages.js";
import { lineIn, openEditor, useBats } from "./support.js";

const bats = useBats();

function built(language, file) {
  const cart = buildGame(language);
  return { cart, source: realpathSync(join(cart.replace(/(build|target)\/.*/, ""), file)) };
}

const GAMES = {
  AssemblyScript: { find: () => bats, bat: "this", atWall: "atWall", moves: "this.x = next", fly: "Bat#fly" },
  C: { tools: "clang", find: () => built("c", "src/bat.c"), bat: "bat", moves: "bat->x = next", fly: "move_bat" },
  Rust: { tools: "rust", find: () => built("rust", "src/bat.rs"), bat: "self", moves: "self.x = next", fly: "fly" },
};

for (const [language, { tools, find, bat, atWall = "at_wall", moves, fly }] of Object.entries(GAMES)) {
  test.skipIf(tools && lacks(tools))(`in ${language}, a condition, steps back and locals find the bug`, async () => {
    const { cart, source } = find();
    const line = lineIn(source, moves);
    const editor = await openEditor();
    await editor.launch({ cart, replay: bats.replay("60 wait") });
    const [breakpoint] = await editor.breakAt(source, { line, condition: "next < 0" });
    expect(breakpoint).toMatchObject({ verified: true, line, source: { path: source } });

    const hit = await editor.begin();
    expect(hit).toMatchObject({ reason: "breakpoint", hitBreakpointIds: [breakpoint.id], line });
    expect(hit.description).toBe("Breakpoint, frame 33");
    expect(hit.name).toContain(fly);
    expect(hit.stack[1].name).toContain("update");
    expect(editor.top.source.path).toBe(source);

    expect((await editor.move("stepBack")).line).toBe(
      lineIn(source, language === "Rust" ? "if at_wall" : `if (${atWall})`),
    );
    expect(await editor.values("Locals")).toMatchObject({ next: "-2", [atWall]: "false" });
    expect((await editor.move("stepBack")).line).toBe(lineIn(source, `${atWall} =`));
    const locals = await editor.children(await editor.scope("Locals"));
    const fields = await editor.children(locals.find(({ name }) => name === bat));
    const field = (wanted) => fields.find(({ name }) => name === wanted);
    expect([field("x").value, field("speed").value]).toEqual(["1", "-3"]);
    expect(field("name").value).toContain('"Cy"');
    expect(await editor.print(field("speed").evaluateName)).toBe("-3");

    // It is still flying left at the end, and the same breakpoint is hit from there backwards.
    await editor.breakAt(source);
    expect((await editor.move("continue")).description).toBe("End of the replay, frame 59");
    await editor.breakAt(source, { line, condition: "next < 0" });
    await editor.move("reverseContinue");
    expect(await editor.print("next")).toBe("-80");
  });
}

describe.skipIf(lacks("rust"))("a Rust panic", () => {
  test("stops on the game's own line, and exceptionInfo has the library's frames", async () => {
    const { cart, source } = built("rust", "src/lib.rs");
    const editor = await openEditor();
    await editor.launch({ cart, replay: bats.replay("3 wait\n1 z\n5 wait") });
    const stop = await editor.begin();
    expect(stop).toMatchObject({ reason: "exception", line: lineIn(source, "take().unwrap()") });
    expect(editor.top.source.path).toBe(source);
    expect((await editor.ask("exceptionInfo", { threadId: 1 })).details.stackTrace).toMatch(/panic[\s\S]*release/);
  });
});
