// Memory in hexadecimal, with the registers named and this frame's changes marked.
import { FRAMEBUFFER, MEMORY_SIZE, PROGRAM_MEMORY, ROW_SIZE } from "../../../assembly/abi.js";
import { REGISTERS, registerAt } from "../../machine/registers.js";
import { type ShownState, useDebugger } from "../context.js";
import { watchAddress } from "../controller/watching.js";
import { focusOn } from "../focus.js";
import { counted, digits, hex } from "../format.js";
import { HexView, ROW_BYTES } from "../parts/hex-view.js";
import { NumberField } from "../parts/number-field.js";

/** The registers that begin in a row, with the numbered ones run together, as in `palette 1–3`. */
function noteOf(start: number): string | undefined {
  if (start >= FRAMEBUFFER && start < PROGRAM_MEMORY)
    return `screen row ${Math.floor((start - FRAMEBUFFER) / ROW_SIZE)}`;
  const names = REGISTERS.filter(({ address }) => address >= start && address < start + ROW_BYTES).map(
    ({ name }) => name,
  );
  return names.join(", ").replace(/(\w+) (\d)(?:, \1 (\d))+/g, "$1 $2–$3") || undefined;
}

/** Neighbouring registers take turns at two tints, so that each shows its extent. */
function tintOf(address: number): string {
  const register = address < FRAMEBUFFER && registerAt(address);
  return register ? `register-${REGISTERS.indexOf(register) % 2}` : "";
}

/** The first byte of each run that the frame changed, outside the picture. */
function changedRuns({ memory, before }: ShownState): { count: number; starts: number[] } {
  const starts = [];
  let count = 0;
  for (let at = 0; at < MEMORY_SIZE; at = at + 1 === FRAMEBUFFER ? PROGRAM_MEMORY : at + 1) {
    if (memory[at] === before[at]) continue;
    count++;
    if (at === PROGRAM_MEMORY || memory[at - 1] === before[at - 1]) starts.push(at);
  }
  return { count, starts };
}

export function Memory({ state }: { state: ShownState }) {
  const { controller, view } = useDebugger();
  const { address } = view;
  const { memory, before } = state;
  const { count, starts } = changedRuns(state);
  const goTo = (at: number) => watchAddress(controller, at);
  const titleOf = (at: number) =>
    [hex(at), registerAt(at)?.name, memory[at] !== before[at] && `was ${digits(before[at], 2)}`]
      .filter(Boolean)
      .join(", ");

  return (
    <>
      <div class="tools">
        <span data-landmark="address">
          <NumberField
            label="Address"
            isHex
            value={address}
            min={0}
            max={MEMORY_SIZE - 1}
            onChange={goTo}
            onEnter={() => focusOn("tab")}
          />
        </span>
        <button type="button" onClick={() => goTo(REGISTERS[0].address)}>
          Registers
        </button>
        <button type="button" onClick={() => goTo(PROGRAM_MEMORY)}>
          Program
        </button>
        <span class="grow dim end" title="Outside the framebuffer">
          <mark>{counted(count, "byte")}</mark> changed
        </span>
        <button
          type="button"
          disabled={count === 0}
          title="The next bytes that this frame changed"
          onClick={() => goTo(starts.find((start) => start > (address ?? -1)) ?? starts[0])}
        >
          Next
        </button>
      </div>
      <HexView
        label="Memory"
        bytes={memory}
        cursor={address}
        onCursor={goTo}
        classOf={(at) => `${tintOf(at)} ${memory[at] === before[at] ? "" : "changed"}`}
        titleOf={titleOf}
        noteOf={noteOf}
      />
    </>
  );
}
