// Shows the console's picture on a 2D canvas, and sizes that canvas.
import { SCREEN_SIZE } from "../../assembly/abi.js";
import { colorOf, framebufferOf, paletteOf } from "../machine/picture.js";
import { element } from "./dom.js";

export interface CanvasScreen {
  canvas: HTMLCanvasElement;
  draw(memory: Uint8Array): void;
}

export function createScreen(label: string): CanvasScreen {
  const canvas = element("canvas", { width: SCREEN_SIZE, height: SCREEN_SIZE, role: "img", ariaLabel: label });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const image = context.createImageData(SCREEN_SIZE, SCREEN_SIZE);
  const rgba = new DataView(image.data.buffer);

  return {
    canvas,
    draw(memory) {
      const palette = paletteOf(memory);
      const framebuffer = framebufferOf(memory);
      for (let pixel = 0; pixel < SCREEN_SIZE ** 2; pixel++) {
        rgba.setUint32(4 * pixel, (palette[colorOf(framebuffer, pixel)] << 8) | 0xff);
      }
      context.putImageData(image, 0, 0);
    },
  };
}

/** Whole scales count the display's own pixels, which on most phones are not CSS pixels. */
export function fitCanvas(canvas: HTMLElement, stage: HTMLElement, fill: boolean): void {
  const room = Math.min(stage.clientWidth, stage.clientHeight);
  const step = SCREEN_SIZE / devicePixelRatio;
  canvas.style.width = `${fill || room < step ? room : Math.floor(room / step + 1e-6) * step}px`;
}
