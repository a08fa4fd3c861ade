// What `launch` takes. One table checks a launch, and gives VS Code its schema for launch.json.
import { suggestion } from "../../symbols/expressions/error.js";
import { Refusal } from "../controller/notices.js";

export interface LaunchSettings {
  cart: string;
  replay?: string;
  anyBuild?: boolean;
  build?: boolean;
  stopOnEntry?: boolean;
  page?: boolean;
  openBrowser?: boolean;
  port?: number;
  cwd?: string;
  /** The protocol's own: run without stopping. */
  noDebug?: boolean;
}

interface Setting {
  type: "string" | "boolean" | "integer";
  description: string;
}

export const SETTINGS: Record<Exclude<keyof LaunchSettings, "noDebug">, Setting> = {
  cart: { type: "string", description: "The cartridge's file, or the name of a bundled game." },
  replay: { type: "string", description: "A replay to debug. Without one, the page opens for play." },
  anyBuild: { type: "boolean", description: "Play the replay even if it was recorded on another build." },
  build: { type: "boolean", description: "First make a debug build of the AssemblyScript game in the cart's folder." },
  stopOnEntry: { type: "boolean", description: "Stop on the game's first line." },
  page: { type: "boolean", description: "Serve the page even with a replay, to see the screen and to play on." },
  openBrowser: { type: "boolean", description: "Set it to false to print the page's address and open no browser." },
  port: { type: "integer", description: "The page's port on 127.0.0.1. 0 takes any free one." },
  cwd: { type: "string", description: "The folder that relative paths begin in." },
};

const LAST_PORT = 65535;

const TYPES: Record<Setting["type"], { wanted: string; holds(value: unknown): boolean }> = {
  string: { wanted: "a path in quotes", holds: (value) => typeof value === "string" && value.trim() !== "" },
  boolean: { wanted: "true or false", holds: (value) => typeof value === "boolean" },
  integer: {
    wanted: `a whole number from 0 to ${LAST_PORT}`,
    holds: (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= LAST_PORT,
  },
};

/** Editors add fields of their own, so one that is not a setting is let through. A null is a setting left out. */
export function readSettings(given: object = {}): LaunchSettings {
  const settings = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));
  if (settings.cart === undefined) {
    const instead = "program" in settings ? ', in place of "program"' : "";
    throw new Refusal(`the launch settings need "cart"${instead}: the path of the cartridge, such as "cart.wasm"`);
  }
  for (const [name, { type }] of Object.entries(SETTINGS)) {
    if (name in settings && !TYPES[type].holds(settings[name])) {
      throw new Refusal(`"${name}" must be ${TYPES[type].wanted}, not ${JSON.stringify(settings[name])}`);
    }
  }
  return settings as LaunchSettings;
}

/** A warning for each field that is nearly a setting's name. */
export function misspeltSettings(given: object): string[] {
  return Object.keys(given).flatMap((name) => {
    const hint = name in SETTINGS ? "" : suggestion(name, Object.keys(SETTINGS));
    return hint ? [`"${name}" is not a launch setting${hint}`] : [];
  });
}
