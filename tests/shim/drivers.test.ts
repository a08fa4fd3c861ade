// Each panel driver against a model of its controller.
import { createPresenter, openSharpMemory, openSt7789 } from "cartwheel/shim";
import { describe, expect, test } from "vitest";
import { createRandom } from "../support/random.js";
import { SharpMemoryModel, St7789Model } from "./controller-models.js";
import { screenMemory, setPixel } from "./fakes.js";
import { expectedPicture, firstDifference } from "./panel-rule.js";

/** A picture turned clockwise. */
function turned(picture, width, degrees) {
  if (degrees === 0) return picture;
  const height = picture.length / width;
  const quarter = picture.map((_, i) => picture[(height - 1 - (i % height)) * width + Math.floor(i / height)]);
  return turned(quarter, height, degrees - 90);
}

describe("the ST7789", () => {
  test.each([
    [{}, false],
    [{ rotation: 180 }, true],
    [{ bgr: true, rotation: 90 }, true],
    [{ height: 320, rotation: 90 }, true],
    [{ width: 135, left: 52, top: 40, rotation: 90 }, false],
    [{ width: 135, left: 52, top: 30, rotation: 270 }, false],
  ])("shows the picture and its changes on the glass %j", async (glass, scale) => {
    const model = Object.assign(new St7789Model(), { isBgrGlass: !!glass.bgr });
    const panel = await openSt7789(model, glass);
    const present = await createPresenter(panel, { now: () => 0, scale });
    const memory = screenMemory(createRandom(1));
    const expected = () => turned(expectedPicture(memory, panel, scale), panel.width, glass.rotation ?? 0);

    present(memory);
    expect(firstDifference(model.picture(glass, model.memoryWhenLit), expected(), glass.width ?? 240)).toBeUndefined();
    memory.fill(0x1b, 0xa0 + 3000, 0xa0 + 3003).fill(0xe4, 0xa0 + 6399, 0xa0 + 6400);
    present(memory);
    expect(firstDifference(model.picture(glass), expected(), glass.width ?? 240)).toBeUndefined();
  });

  test("can leave the colours uninverted", async () => {
    const model = new St7789Model();
    await openSt7789(model, { invert: false });
    expect(model.state).toMatchObject({ asleep: false, inverted: false });
  });

  test("refuses glass that the controller cannot have", async () => {
    await expect(openSt7789(new St7789Model(), { width: 320 })).rejects.toThrow("outside the ST7789's 240 by 320");
    await expect(openSt7789(new St7789Model(), { rotation: 1 })).rejects.toThrow("0, 90, 180 or 270");
  });
});

describe("the Sharp Memory LCD", () => {
  test.each([
    [400, 240, false, 4],
    [400, 240, true, 6],
    [144, 168, false, 4],
  ])(
    "of %d by %d (scaled: %s) shows the picture, then gets only changed lines",
    async (width, height, scale, lines) => {
      const model = new SharpMemoryModel(width, height);
      const panel = openSharpMemory(model, { width, height });
      const present = await createPresenter(panel, { now: () => 0, scale });
      const memory = screenMemory(createRandom(2));
      setPixel(memory, 5, 1, 0);
      present(memory);
      setPixel(memory, 5, 1, 3);
      present(memory);
      expect(firstDifference(model.picture, expectedPicture(memory, panel, scale), width)).toBeUndefined();
      expect(model.linesWritten).toBe(height + lines);
    },
  );

  test("swaps polarity twice a second while the picture stands still", async () => {
    const model = new SharpMemoryModel(400, 240);
    let time = 0;
    const present = await createPresenter(openSharpMemory(model), { now: () => time });
    const memory = screenMemory();
    let polarities = "";
    for (; time < 2000; time += 125) {
      present(memory);
      polarities += model.vcom;
    }
    expect(polarities).toBe("0000111100001111");
  });

  test("refuses a model with longer addresses", () => {
    expect(() => openSharpMemory({}, { width: 336, height: 536 })).toThrow("up to 255 lines");
  });
});
