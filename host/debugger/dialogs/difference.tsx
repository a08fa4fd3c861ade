// The first frame on which two builds differ, side by side.
import { useMemo } from "preact/hooks";
import { SCREEN_SIZE } from "../../../assembly/abi.js";
import type { Difference } from "../../inspect/answers.js";
import { differingPixels } from "../../machine/picture.js";
import { useDebugger } from "../context.js";
import { selectPixel } from "../controller/selecting.js";
import { focusOn } from "../focus.js";
import { counted, frameName, sentence } from "../format.js";
import { Marks, Picture } from "../parts/bitmap.js";
import { Modal } from "../parts/modal.js";

const SIDES = ["Before", "After"];

export function DifferenceDialog({ difference }: { difference: Difference }) {
  const { controller } = useDebugger();
  const { frame, what, pixels, sides } = difference;
  const marked = useMemo(() => differingPixels(sides[0].memory, sides[1].memory), [difference]);
  const first = marked.indexOf(1);
  const summary = {
    picture: `The picture differs in ${counted(pixels, "pixel")}.`,
    sound: "The picture is the same, but the tones differ.",
    crash: "They do not crash alike.",
  };

  function explain(): void {
    const pixel = { x: first % SCREEN_SIZE, y: Math.floor(first / SCREEN_SIZE) };
    controller.view.set({ dialog: undefined });
    selectPixel(controller, pixel);
    focusOn("screen");
  }

  return (
    <Modal title={`The builds first differ on ${frameName(frame)}`}>
      <div class="sides">
        {sides.map(({ memory, error }, index) => (
          <figure key={SIDES[index]}>
            <Picture label={SIDES[index]} memory={memory} />
            <figcaption>
              {SIDES[index]} {error && <span class="failed">{sentence(error.message)}</span>}
            </figcaption>
          </figure>
        ))}
        {first >= 0 && (
          <figure>
            <Picture label="After, under the marks" memory={sides[1].memory} />
            <Marks label="The pixels that differ" marked={marked} />
            <figcaption>What changed</figcaption>
          </figure>
        )}
      </div>
      <div class="tools">
        <span class="grow">{summary[what]}</span>
        {first >= 0 && (
          <button type="button" onClick={explain}>
            Show what painted the first of them
          </button>
        )}
      </div>
    </Modal>
  );
}
