// One cartridge with every kind of state that a snapshot holds, and every kind of thing that a rewrite must carry over.
// tests/samples/snapshot-1.gz is of these exact bytes: to cover more, make another cartridge.
import { readFileSync } from "node:fs";
import { wat } from "./wat.js";

export const KITCHEN_SINK = wat(readFileSync(new URL("../samples/kitchen-sink.wat", import.meta.url), "utf8"));
