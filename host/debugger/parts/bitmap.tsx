// Small pictures, drawn pixel by pixel and enlarged by the styles.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { SCREEN_SIZE } from "../../../assembly/abi.js";
import { paletteOf, pixelsOf } from "../../machine/picture.js";

interface BitmapProps {
  label: string;
  width?: number;
  height?: number;
  /** An index into `colors` for each pixel, row by row. */
  pixels: Uint8Array;
  /** Of the form 0xRRGGBBAA. */
  colors: number[];
  class?: string;
}

export const opaque = (rgb: number): number => rgb * 256 + 255;

export function Bitmap({ label, width = SCREEN_SIZE, height = SCREEN_SIZE, pixels, colors, ...rest }: BitmapProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(width, height);
    const view = new DataView(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) view.setUint32(4 * at, colors[pixels[at]] ?? 0);
    ref.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [pixels, width, height, colors.join()]);
  return <canvas ref={ref} width={width} height={height} role="img" aria-label={label} {...rest} />;
}

/** The screen that a machine's memory holds. */
export function Picture({ label, memory }: { label: string; memory: Uint8Array }) {
  return <Bitmap label={label} pixels={pixelsOf(memory)} colors={paletteOf(memory).map(opaque)} />;
}

const UNTOUCHED = 0x0b0912a8;
const OUTLINE = 0xff3df2ff;

/** Lies over a picture. It dims all but the pixels that are 1 in `marked`, and draws a line around those. */
export function Marks({ label, marked }: { label: string; marked: Uint8Array }) {
  // At three times the size, the line is thinner than a pixel and hides none.
  const size = 3 * SCREEN_SIZE;
  const pixels = useMemo(() => outlined(marked, size), [marked]);
  return (
    <Bitmap class="marks" label={label} width={size} height={size} pixels={pixels} colors={[UNTOUCHED, OUTLINE]} />
  );
}

/** 2 on the marked pixels, 1 just outside them, and 0 elsewhere. */
function outlined(marked: Uint8Array, size: number): Uint8Array {
  const scale = size / SCREEN_SIZE;
  const pixels = new Uint8Array(size * size);
  const fill = (pixel: number, margin: number, value: number) => {
    const left = (pixel % SCREEN_SIZE) * scale;
    const top = Math.floor(pixel / SCREEN_SIZE) * scale;
    for (let y = Math.max(top - margin, 0); y < top + scale + margin; y++) {
      pixels.fill(value, y * size + Math.max(left - margin, 0), y * size + Math.min(left + scale + margin, size));
    }
  };
  for (const [pixel, isMarked] of marked.entries()) if (isMarked) fill(pixel, 1, 1);
  for (const [pixel, isMarked] of marked.entries()) if (isMarked) fill(pixel, 0, 2);
  return pixels;
}
