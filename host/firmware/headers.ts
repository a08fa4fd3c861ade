// Writes the C headers that carry the console's constants and the game's facts, so that none is defined twice.
import { createHash } from "node:crypto";
import * as abi from "../../assembly/abi.js";
import * as audio from "../../assembly/core/audio/layout.js";
import * as panel from "../../assembly/core/panel/layout.js";
import * as videoFaults from "../../assembly/core/video/faults.js";
import { FAULT_ROWS } from "../machine/faults.js";
import * as limits from "../machine/limits.js";
import { DRAWING_CALLS } from "../machine/video.js";
import type { Prepared } from "../wasm/prepared.js";

/** A string literal in which only plain characters stand for themselves. */
function literal(text: string): string {
  const character = (byte: number): string => {
    const plain = String.fromCharCode(byte);
    return /[\w .,-]/.test(plain) ? plain : `\\${byte.toString(8).padStart(3, "0")}`;
  };
  return `"${Array.from(Buffer.from(text), character).join("")}"`;
}

/** A number, a string, a list of strings, or C that is to stand as it is. */
type Constant = number | string | string[] | { code: string };

function spell(value: Constant): string {
  if (Array.isArray(value)) return `{${value.map(literal).join(", ")}}`;
  return typeof value === "object" ? value.code : typeof value === "string" ? literal(value) : `${value}`;
}

function defines(constants: object, prefix = ""): string {
  return Object.entries(constants)
    .filter(([name]) => name === name.toUpperCase())
    .map(([name, value]) => `#define ${prefix}${name} ${spell(value)}\n`)
    .join("");
}

/** The table of faults as C has it: a number and a label for each, and the number for each of the video core's codes. */
function stopConstants(): object {
  const drawing = FAULT_ROWS.flatMap(([name, { drawing }]) => (drawing ? `[${drawing}] = STOP_${name}` : []));
  return {
    NONE: 0,
    ...Object.fromEntries(FAULT_ROWS.map(([name], index) => [name, index + 1])),
    LABELS: ["", ...FAULT_ROWS.map(([, { label }]) => label)],
    OF_DRAWING_FAULT: { code: `{${drawing.join(", ")}}` },
  };
}

export function constantsHeader(): string {
  const { RGB565_LITTLE, RGB565_BIG, MONO, ...panelLayout } = panel;
  return [
    "// The console's constants. Each export writes this file again.\n",
    defines(abi),
    defines({ RGB565_LITTLE, RGB565_BIG, MONO }),
    defines(limits),
    defines({ ...videoFaults, DRAWING_CALLS }),
    defines(stopConstants(), "STOP_"),
    defines(audio, "AUDIO_"),
    defines(panelLayout, "PANEL_"),
  ].join("\n");
}

/** Sixteen hexadecimal digits that a game keeps across its builds. A cartridge with no id goes by its title. */
function saveKey(title: string, id?: string): string {
  const identity = id === undefined ? `title:${title.normalize()}` : `id:${id}`;
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}

/** The title with none of the characters that a file's name cannot have on some system. */
const fileName = (title: string): string => title.replace(/[\p{Cc}/\\:*?"<>|]/gu, "_");

export function gameHeader(title: string, { id, hash, globalsSize, snapshotRefusal }: Prepared): string {
  const facts = {
    TITLE: title,
    FILE_NAME: fileName(title),
    HASH: hash,
    SAVE_KEY: saveKey(title, id),
    GLOBALS_SIZE: globalsSize,
    HAS_STATES: Number(!snapshotRefusal),
  };
  return `// The game's facts. Each export writes this file again.\n\n${defines(facts, "GAME_")}`;
}
