// The palette, the draw colours, and any part of memory read as a sprite. All are as of the selected call, if any.
import { useLayoutEffect, useRef } from "preact/hooks";
import { BLIT_2BPP, MEMORY_SIZE } from "../../../assembly/abi.js";
import type { Call } from "../../inspect/answers.js";
import { drawColorsOf, paletteOf } from "../../machine/picture.js";
import { type SpriteLayout, spritePixels } from "../../machine/sprites.js";
import { type ShownState, useDebugger } from "../context.js";
import { clamp, cssColor, hex } from "../format.js";
import { Bitmap, opaque } from "../parts/bitmap.js";
import { Swatch } from "../parts/call.js";
import { Choice } from "../parts/controls.js";
import { NumberField } from "../parts/number-field.js";
import { useSize } from "../parts/size.js";

const MAX_SIDE = 512;
const MAX_ZOOM = 16;
/** For a sprite that no call has given colours. */
const GREYS = { 1: [0x000000, 0xffffff], 2: [0x000000, 0x555555, 0xaaaaaa, 0xffffff] };

/** The palette index that each draw colour paints, or undefined if it is transparent. */
function inksOf(drawColors: number): (number | undefined)[] {
  return [0, 4, 8, 12].map((shift) => (drawColors >> shift) & 15).map((ink) => (ink === 0 ? undefined : (ink - 1) & 3));
}

/** What a `blit` reads, or the sheet of a `blitSub` as far down as it reads. */
function spriteOf(call?: Call): SpriteLayout | undefined {
  if (!call?.name.startsWith("blit")) return undefined;
  const values = call.arguments.map(({ value }) => value);
  const [address, , , width, height, , top, stride] = values;
  const size = call.name === "blit" ? [width, height] : [stride, top + height];
  const [across, down] = size.map((side) => clamp(side, 1, MAX_SIDE));
  return {
    address: address & (MEMORY_SIZE - 1),
    width: across,
    height: down,
    bpp: (values.at(-1) ?? 0) & BLIT_2BPP ? 2 : 1,
  };
}

function Sprite({ memory, layout, colors }: { memory: Uint8Array; layout: SpriteLayout; colors: number[] }) {
  const box = useRef<HTMLDivElement>(null);
  const room = useSize(box);
  const { width, height } = layout;
  const zoom = clamp(Math.floor(Math.min((room.width - 16) / width, (room.height - 16) / height)), 1, MAX_ZOOM);
  return (
    <div ref={box} class="sprite" style={{ "--width": `${width * zoom}px` }}>
      <Bitmap label="Sprite" width={width} height={height} pixels={spritePixels(memory, layout)} colors={colors} />
    </div>
  );
}

export function Graphics({ state }: { state: ShownState }) {
  const { controller, view, call: index, detail } = useDebugger();
  const { sprite } = view;
  const { memory } = state;
  const palette = paletteOf(memory);
  const drawColors = drawColorsOf(memory);
  const inks = inksOf(drawColors);
  const change = (changes: Partial<SpriteLayout>) => controller.view.set({ sprite: { ...sprite, ...changes } });

  const call = index === undefined ? undefined : detail.value?.calls[index];
  const drawn = spriteOf(call);
  useLayoutEffect(() => drawn && change(drawn), [call]);
  const colors =
    drawn?.address === sprite.address
      ? inks.map((ink) => (ink === undefined ? 0 : opaque(palette[ink])))
      : GREYS[sprite.bpp as 1 | 2].map(opaque);

  return (
    <>
      <div class="tools">
        <NumberField
          label="Sprite at"
          isHex
          value={sprite.address}
          min={0}
          max={MEMORY_SIZE - 1}
          step={Math.ceil((sprite.width * sprite.bpp) / 8)}
          onChange={(address) => change({ address })}
        />
        <NumberField
          label="Width"
          value={sprite.width}
          min={1}
          max={MAX_SIDE}
          onChange={(width) => change({ width })}
        />
        <NumberField
          label="Height"
          value={sprite.height}
          min={1}
          max={MAX_SIDE}
          onChange={(height) => change({ height })}
        />
        <Choice
          label="Bits for each pixel"
          options={[1, 2]}
          value={sprite.bpp}
          name={(bpp) => `${bpp} bpp`}
          onChange={(bpp) => change({ bpp })}
        />
      </div>
      <div class="beside graphics">
        <section aria-label="Palette">
          <h3>Palette</h3>
          {palette.map((rgb, index) => (
            <p key={index}>
              <span class="dim">{index + 1}</span> <Swatch rgb={rgb} label={cssColor(rgb)} /> {cssColor(rgb)}
            </p>
          ))}
        </section>
        <section aria-label="Draw colours">
          <h3>
            Draw colours <code>{hex(drawColors)}</code>
          </h3>
          {inks.map((ink, index) => {
            const name = ink === undefined ? "transparent" : `colour ${ink + 1}`;
            return (
              <p key={index}>
                <span class="dim">{index + 1}</span>{" "}
                <Swatch rgb={ink === undefined ? ink : palette[ink]} label={name} /> {name}
              </p>
            );
          })}
        </section>
        <Sprite memory={memory} layout={sprite} colors={colors} />
      </div>
    </>
  );
}
