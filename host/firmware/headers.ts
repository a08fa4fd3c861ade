// Writes the C headers that carry the console's constants and the game's facts, so that none is defined twice.
import { createHash } from "node:crypto";
import * as abi from "../../assembly/abi.js";
import * as audio from "../../assembly/core/audio/layout.js";
import * as panel from "../../assembly/core/panel/layout.js";
import * as videoFaults from "../../assembly/core/video/faults.js";
import * as limits from "../machine/limits.js";
import { DRAWING_CALLS } from "../machine/video.js";
import type { Prepared } from "../wasm/prepared.js";
import { STOPS } from "./stops.js";

/** A string literal in which only plain characters stand for themselves. */
function literal(text: string): string {
  const spell = (byte: number): string => {
    const character = String.fromCharCode(byte);
    return /[\w .,-]/.test(character) ? character : `\\${byte.toString(8).padStart(3, "0")}`;
  };
  return `"${Array.from(Buffer.from(text), spell).join("")}"`;
}

function defines(constants: object, prefix = ""): string {
  return Object.entries(constants)
    .filter(([name]) => name === name.toUpperCase())
    .map(([name, value]) => {
      const spelled = Array.isArray(value) ? `{${value.map(literal).join(", ")}}` : value;
      return `#define ${prefix}${name} ${typeof value === "string" ? literal(value) : spelled}\n`;
    })
    .join("");
}

export function constantsHeader(): string {
  const { RGB565_LITTLE, RGB565_BIG, MONO, ...panelLayout } = panel;
  const reasons = Object.fromEntries(["NONE", ...Object.keys(STOPS)].map((name, index) => [name, index]));
  return [
    "// The console's constants. Each export writes this file again.\n",
    defines(abi),
    defines({ RGB565_LITTLE, RGB565_BIG, MONO }),
    defines(limits),
    defines({ ...videoFaults, DRAWING_CALLS }),
    defines({ ...reasons, LABELS: ["", ...Object.values(STOPS).map(([label]) => label)] }, "STOP_"),
    defines(audio, "AUDIO_"),
    defines(panelLayout, "PANEL_"),
  ].join("\n");
}

/** Sixteen hexadecimal digits that a game keeps across its builds. A cartridge with no id goes by its title. */
function saveKey(title: string, id?: string): string {
  const identity = id === undefined ? `title:${title.normalize()}` : `id:${id}`;
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}

export function gameHeader(title: string, { id, hash, globalsSize, snapshotRefusal }: Prepared): string {
  const facts = {
    TITLE: title,
    HASH: hash,
    SAVE_KEY: saveKey(title, id),
    GLOBALS_SIZE: globalsSize,
    HAS_STATES: Number(!snapshotRefusal),
  };
  return `// The game's facts. Each export writes this file again.\n\n${defines(facts, "GAME_")}`;
}
