// The variables that a panel lists, each as a value whose expression finds it again.
import type { DebugInfo } from "../debug-info.js";
import type { Scope, Stopped } from "../program.js";
import { type Value, valueOfVariable } from "../values/value.js";
import { Globals } from "./globals.js";
import { visibleVariables } from "./names.js";

/** A scope's arguments and locals, without those that a later one hides. */
export function localValues(scope: Scope, stopped: Stopped): (Value & { isArgument: boolean })[] {
  return visibleVariables(scope).map((variable) => ({
    ...valueOfVariable(variable, stopped),
    isArgument: !!variable.isArgument,
  }));
}

/** The state of the game, without its constants: its own globals, and then those of its libraries. */
export function globalValues(debugInfo: DebugInfo, stopped: Stopped): (Value & { file?: string; library: boolean })[] {
  const globals = Globals.of(debugInfo);
  return globals.listed.map(({ variable, name }) => ({
    ...valueOfVariable(variable, stopped, name),
    file: variable.file,
    library: globals.isLibrary(variable),
  }));
}
