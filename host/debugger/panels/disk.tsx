// What the game has saved, as of this moment.
import { useState } from "preact/hooks";
import { DISK_SIZE } from "../../../assembly/abi.js";
import { type ShownState, useDebugger } from "../context.js";
import { counted, grouped, hex } from "../format.js";
import { HexView } from "../parts/hex-view.js";
import { Hint } from "../parts/panel.js";

export function Disk({ state: { disk } }: { state: ShownState }) {
  const { detail } = useDebugger();
  const [cursor, setCursor] = useState<number>();
  if (disk.length === 0) return <Hint>The disk is empty: the game has saved nothing by this moment.</Hint>;
  const at = cursor !== undefined && cursor < disk.length ? cursor : undefined;
  return (
    <>
      <div class="tools">
        <span class="grow">
          {counted(disk.length, "byte")} <span class="dim">of {grouped(DISK_SIZE)}</span>{" "}
          {detail.value?.calls.some(({ name }) => name === "diskw") && <mark>written in this frame</mark>}
        </span>
        {at !== undefined && <code>{`${hex(at)} holds ${disk[at]}`}</code>}
      </div>
      <HexView label="Disk" bytes={disk} cursor={at} onCursor={setCursor} />
    </>
  );
}
