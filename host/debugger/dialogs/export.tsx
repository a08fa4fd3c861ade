// Chooses a stretch of the recording, and what to make of it.
import { useState } from "preact/hooks";
import { useDebugger } from "../context.js";
import { exportStretch, type Format, MAX_SHEET_FRAMES, stretchOf } from "../controller/exports.js";
import type { Stretch } from "../controller/view.js";
import { clock, counted, grouped } from "../format.js";
import { Modal } from "../parts/modal.js";
import { NumberField } from "../parts/number-field.js";

const FORMATS: { format: Format; name: string; about: string }[] = [
  { format: "gif", name: "GIF", about: "An animation that loops" },
  { format: "png", name: "PNG", about: `One frame, or up to ${grouped(MAX_SHEET_FRAMES)} on a sheet` },
  { format: "wav", name: "WAV", about: "The sound, in stereo" },
  { format: "test", name: "Test", about: "A file for npm test, which plays the inputs and checks these frames" },
];

export function ExportDialog() {
  const { controller, recording, frame, file } = useDebugger();
  const [{ from, to }, setStretch] = useState(stretchOf(controller));
  const [path, setPath] = useState(file);
  const [mistakes, setMistakes] = useState<{ from?: string; to?: string }>({});
  /** Counts the stretches that a button has chosen. Each one clears the fields of whatever was typed there. */
  const [presets, setPresets] = useState(0);
  const mistake = mistakes.from ?? mistakes.to;
  const limits = { min: recording.start + 1, max: recording.last };
  const here = Math.max(frame, limits.min);
  const count = to - from + 1;

  function choose(stretch: Stretch): void {
    setStretch(stretch);
    setMistakes({});
    setPresets(presets + 1);
  }

  return (
    <Modal title="Export">
      <div class="tools">
        <NumberField
          key={`from ${presets}`}
          label="From frame"
          onMistake={(text) => setMistakes((others) => ({ ...others, from: text }))}
          value={from}
          {...limits}
          onChange={(frame) => setStretch({ from: frame, to: Math.max(frame, to) })}
        />
        <NumberField
          key={`to ${presets}`}
          label="to"
          onMistake={(text) => setMistakes((others) => ({ ...others, to: text }))}
          value={to}
          {...limits}
          onChange={(frame) => setStretch({ from: Math.min(from, frame), to: frame })}
        />
        <span class="grow dim">
          {counted(count, "frame")}, {clock(count)}
        </span>
        <button type="button" onClick={() => choose({ from: here, to: here })}>
          This frame
        </button>
        <button type="button" onClick={() => choose({ from: limits.min, to: limits.max })}>
          All
        </button>
      </div>
      {mistake && (
        <p class="crash" role="alert">
          {mistake}
        </p>
      )}
      <div class="formats">
        {FORMATS.map(({ format, name, about }) => (
          <button
            key={format}
            type="button"
            disabled={mistake !== undefined || (format === "png" && count > MAX_SHEET_FRAMES)}
            onClick={() => exportStretch(controller, format, { from, to }, path.trim() || undefined)}
          >
            <b>{name}</b> <span class="dim">{about}</span>
          </button>
        ))}
      </div>
      <label class="field wide">
        The test reads its cartridge from
        <input
          value={path}
          placeholder="nowhere: it carries this build"
          spellcheck={false}
          onInput={(event) => setPath(event.currentTarget.value)}
        />
      </label>
      <p class="dim">
        {recording.origin.state
          ? "This recording begins at a loaded state, which fits only this build, so the test carries a copy of it."
          : "Put the test in the game’s folder, and it checks each new build. With no path, it carries a copy of this one."}
      </p>
    </Modal>
  );
}
