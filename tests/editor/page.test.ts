// The editor and the page together: both show the same moment, whichever of them moves.
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { LAPTOP, userOf } from "../debugger/support.js";
import { lacks } from "../setup/tools.js";
import { useBrowser } from "../support/browser.js";
import { eventually, openEditor, useBats } from "./support.js";

const bats = useBats();
const { cart, source, lineOf } = bats;
const THREAD = { threadId: 1 };

async function launched(settings = {}) {
  const editor = await openEditor();
  await editor.launch({ cart, openBrowser: false, port: 0, ...settings });
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(editor.output("console").join("\n"));
  return { editor, url };
}

test("only the page's own origin may link to the editor", async () => {
  const { url } = await launched();
  const { origin, port } = new URL(url);
  const connect = async (headers) => {
    const socket = new WebSocket(url.replace("http", "ws"), { headers });
    await once(socket, "open");
    socket.terminate();
  };
  await expect(connect({ Origin: "http://example.test" })).rejects.toThrow("403");
  await expect(connect({})).rejects.toThrow("403");
  await expect(connect({ Origin: `http://example.test:${port}`, Host: `example.test:${port}` })).rejects.toThrow("403");
  await connect({ Origin: origin });
});

describe.skipIf(lacks("browser"))("in Chromium", () => {
  const openPage = useBrowser();

  test("a breakpoint stops live play, and stepping in either moves the other", async () => {
    const { editor, url } = await launched();
    const line = lineOf("this.x = next");
    await editor.breakAt(source, { line, condition: "next < 0" });
    await editor.ask("configurationDone");
    const user = userOf(await openPage(undefined, LAPTOP));
    const hit = await editor.stopAfter(() => user.page.goto(url));
    expect(hit).toMatchObject({ reason: "breakpoint", description: "Breakpoint, frame 33", line });
    expect(editor.output("stdout")).toEqual(["ready", "Bo"]);
    await user.expectFrame().toBe(33);
    await user.expectText(user.markedLine).toContain("this.x = next");

    await editor.move("stepBack");
    await user.expectText(user.markedLine).toContain("if (atWall)");
    expect((await editor.stopAfter(() => user.goTo(10))).name).toBe("end of frame 10");
    expect(await editor.print("bats[2].x")).toBe("67");

    // What is pressed in the page reaches the editor's recording.
    await editor.breakAt(source, { line: lineOf("drawRect(heroX"), condition: "heroX == 80" });
    await editor.ask("continue", THREAD);
    await user.expectFrame().toBeGreaterThan(40);
    await editor.stopAfter(() => user.page.keyboard.down("ArrowRight"));
    await user.page.keyboard.up("ArrowRight");
    expect(await editor.print("heroX")).toBe("80");

    await editor.breakAt(source);
    const before = await user.frame();
    await editor.ask("continue", THREAD);
    await user.expectFrame().toBeGreaterThan(before + 10);
    const paused = await editor.move("pause");
    const frame = await user.frame();
    expect(paused).toMatchObject({ reason: "pause", name: `end of frame ${frame}` });
    expect(await editor.move("next")).toMatchObject({
      description: `Step, frame ${frame + 1}`,
      line: lineOf("frame++"),
    });

    // Playing on from the past, in the page, replaces the editor's later frames too.
    await editor.stopAfter(() => user.goTo(2));
    const resumed = editor.bodies("continued").length;
    await user.press("r");
    await eventually(() => editor.bodies("continued").length).toBe(resumed + 1);
    await editor.stopAfter(() => user.press("Escape"));
    expect([await editor.print("heroX"), await editor.print("frame")]).toEqual(["76", `${(await user.frame()) + 1}`]);
    expect(user.page.errors).toEqual([]);
  });

  test("a page joins at the editor's moment, after a reload and after a restart", async () => {
    const { editor, url } = await launched({ replay: bats.replay("20 wait"), page: true });
    await editor.breakAt(source, { line: lineOf("frame++"), hitCondition: "12" });
    await editor.begin();
    const user = userOf(await openPage(url, LAPTOP));
    await user.expectFrame().toBe(11);
    await editor.move("next");
    await user.page.reload();
    await user.expectText(user.markedLine).toContain("readButtons()");

    await editor.breakAt(source, { line: lineOf("frame++"), hitCondition: "25" });
    expect((await editor.stopAfter(() => editor.ask("restart"))).description).toBe("Breakpoint, frame 24");
    await user.expectFrame().toBe(24);

    await editor.ask("continue", THREAD);
    await user.expectFrame().toBeGreaterThan(30);
    expect((await editor.stopAfter(() => user.page.close())).reason).toBe("pause");
  });
});
