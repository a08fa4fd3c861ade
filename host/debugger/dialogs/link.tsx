// The recording as a link.
import { useState } from "preact/hooks";
import { counted } from "../format.js";
import { Modal } from "../parts/modal.js";

export function LinkDialog({ fragment }: { fragment: string }) {
  const url = new URL(fragment, location.href).href;
  const [outcome, setOutcome] = useState("");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser refused. Copy it from the box.");
    }
  }

  return (
    <Modal title="Share as a link">
      <p>The link holds the starting disk and every input, and opens on this frame.</p>
      <textarea readOnly rows={4} aria-label="Link" value={url} onFocus={(event) => event.currentTarget.select()} />
      <div class="tools">
        <button type="button" onClick={copy}>
          Copy
        </button>
        <span class="grow" role="status">
          {outcome}
        </span>
        <span class="dim">{counted(url.length, "character")}</span>
      </div>
      <p class="dim">
        It does not hold the cartridge. Someone who cannot reach this address can open the same cartridge in their own
        debugger, and paste the link into it.
      </p>
    </Modal>
  );
}
