// The picked pixel, enlarged, and each call that painted it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { SCREEN_SIZE } from "../../../assembly/abi.js";
import type { Painter } from "../../inspect/answers.js";
import { topPainter } from "../../inspect/painting.js";
import { paletteOf, pixelAt } from "../../machine/picture.js";
import { keyLegend } from "../../player/legend.js";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { selectCall } from "../controller/selecting.js";
import type { Point } from "../controller/view.js";
import { cssColor, frameName } from "../format.js";
import { Bitmap, opaque } from "../parts/bitmap.js";
import { CallText, Swatch } from "../parts/call.js";
import { Key } from "../parts/controls.js";
import { List } from "../parts/list.js";
import { Hint, Panel } from "../parts/panel.js";

const LOUPE_SIZE = 11;
const OFF_SCREEN = 4;

function Loupe({ memory, pixel }: { memory: Uint8Array; pixel: Point }) {
  const pixels = new Uint8Array(LOUPE_SIZE ** 2).map((_, index) => {
    const x = pixel.x + (index % LOUPE_SIZE) - (LOUPE_SIZE >> 1);
    const y = pixel.y + Math.floor(index / LOUPE_SIZE) - (LOUPE_SIZE >> 1);
    return Math.min(x, y) >= 0 && Math.max(x, y) < SCREEN_SIZE ? pixelAt(memory, x, y) : OFF_SCREEN;
  });
  const colors = paletteOf(memory).map(opaque);
  return (
    <div class="loupe">
      <Bitmap label="Around the pixel" width={LOUPE_SIZE} height={LOUPE_SIZE} pixels={pixels} colors={colors} />
    </div>
  );
}

function GameKeys() {
  const legend = useRef<HTMLDListElement>(null);
  useLayoutEffect(() => legend.current?.replaceChildren(...keyLegend()), []);
  return (
    <Panel title="Playing">
      <dl ref={legend} class="legend" />
      <Hint>
        Every frame is being recorded. <Key name="Escape" /> pauses, so that you can go back.
      </Hint>
    </Panel>
  );
}

function Painters({ palette }: { palette: number[] }) {
  const { controller, painting, frame, step } = useDebugger();
  if (!painting.value) return <Hint>{controller.transport.mode !== "paused" && "Pause to see what painted it."}</Hint>;
  const { painters, complete } = painting.value;
  if (painters.length === 0) {
    return (
      <Hint>
        {complete ? "Nothing painted it. It is as the screen was cleared." : "This frame is too long to follow."}
      </Hint>
    );
  }

  const selected = painters.findIndex((painter) => painter.frame === frame && painter.call.moment.step === step);
  const select = (painter: Painter) => selectCall(controller, painter.frame, painter.call.moment.step);
  return (
    <List
      label="Painters, oldest first"
      items={painters}
      selected={selected < 0 ? undefined : selected}
      shown={painters.indexOf(topPainter(painting.value) as Painter)}
      onSelect={select}
      row={(painter) => (
        <>
          <Swatch rgb={palette[painter.after]} label={`colour ${painter.before + 1} to ${painter.after + 1}`} />
          {painter.frame !== frame && <span class="dim">{frameName(painter.frame)}</span>}
          <CallText call={painter.call} />
        </>
      )}
    />
  );
}

export function Pixel() {
  const { controller, view, state, painting } = useDebugger();
  const { pixel } = view;
  if (controller.transport.mode === "live") return <GameKeys />;
  if (!pixel || !state.value) {
    return (
      <Panel title="Pixel">
        <Hint>
          Click any pixel or press <Key name="P" /> to see each call that painted it.
        </Hint>
      </Panel>
    );
  }

  const { memory } = state.value;
  const palette = paletteOf(memory);
  const color = pixelAt(memory, pixel.x, pixel.y);
  const heading = (
    <span class="grow">
      {pixel.x}, {pixel.y}{" "}
      <span class="dim">
        is colour {color + 1}, {cssColor(palette[color])}
        {painting.value?.complete === false && " (some painters are left out)"}
      </span>
    </span>
  );
  return (
    <Panel title="Pixel" heading={heading} command={COMMANDS.painters} isBusy={painting.isBusy}>
      <div class="beside">
        <Loupe memory={memory} pixel={pixel} />
        <Painters palette={palette} />
      </div>
    </Panel>
  );
}
