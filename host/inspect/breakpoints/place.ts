// Turns a breakpoint into the places that need a probe, each with its condition compiled for the scope there.
import {
  compileExpression,
  compileTemplate,
  type Expression,
  ExpressionError,
  type Template,
} from "../../symbols/expressions/expression.js";
import type { Scope } from "../../symbols/program.js";
import type { Breakpoint, Placement } from "../answers.js";
import type { Investigation } from "../investigation.js";
import { BEFORE } from "../probes/clock.js";
import { holds, type LineNode, type LineTree } from "../stepping/lines.js";
import { parseCount } from "./count.js";
import { type FoundCode, findFunction, findLine } from "./find-code.js";
import { type WriteTarget, writeTarget } from "./write.js";

/** What a breakpoint works out when it is reached. */
export interface Check {
  condition?: Expression;
  template?: Template;
  /** Why those make no sense here, though they may at the breakpoint's other places. */
  error?: string;
}

/** A statement at which a breakpoint's line or function may begin. */
export interface Trigger extends Check {
  tree: LineTree;
  node: LineNode;
  offset: number;
  phase: number;
}

export interface Placed extends Placement {
  triggers: Trigger[];
  write?: WriteTarget & Check;
  /** Whether the hit with this number stops. */
  count?: (hit: number) => boolean;
}

function compileCheck({ debugInfo }: Investigation, { condition, log }: Breakpoint, scope?: () => Scope): Check {
  try {
    return {
      condition: condition?.trim() ? compileExpression(condition, debugInfo, scope?.()) : undefined,
      template: log === undefined ? undefined : compileTemplate(log, debugInfo, scope?.()),
    };
  } catch (error) {
    if (error instanceof ExpressionError) return { error: error.message };
    throw error;
  }
}

function triggersOf(
  investigation: Investigation,
  breakpoint: Breakpoint,
  { lines, trees, nodes }: FoundCode,
): Trigger[] {
  const triggers: Trigger[] = [];
  for (const tree of trees) {
    for (const [offset, statement] of tree.statements) {
      for (const node of nodes) {
        if (!holds(node, statement.number)) continue;
        const check = compileCheck(investigation, breakpoint, () => lines.scopeAt(offset, node));
        triggers.push({ tree, node, offset, phase: lines.kind === "own" ? node.level : BEFORE, ...check });
      }
    }
  }
  return triggers;
}

function locate(investigation: Investigation, breakpoint: Breakpoint): Placed {
  const { analysis } = investigation;
  if ("write" in breakpoint) {
    const write = { ...writeTarget(investigation, breakpoint.write), ...compileCheck(investigation, breakpoint) };
    return { triggers: [], write };
  }
  if (typeof ("function" in breakpoint ? breakpoint.function : breakpoint.file) !== "string") {
    throw new RangeError("a breakpoint needs a file and a line, a function, or a write");
  }
  const found =
    "function" in breakpoint
      ? findFunction(analysis, breakpoint.function)
      : findLine(analysis, breakpoint.file, breakpoint.line);
  const triggers = triggersOf(investigation, breakpoint, found);
  return { triggers, site: triggers[0]?.node.site };
}

export function placeBreakpoint(investigation: Investigation, breakpoint: Breakpoint): Placed {
  try {
    const count = `${breakpoint.count ?? ""}`.trim() ? parseCount(`${breakpoint.count}`) : undefined;
    const placed = locate(investigation, breakpoint);
    const checks = placed.write ? [placed.write] : placed.triggers;
    if (checks.some(({ error }) => error === undefined)) return { ...placed, count };
    return { triggers: [], site: placed.site, problem: checks[0]?.error ?? "it has no code" };
  } catch (error) {
    if (error instanceof RangeError) return { triggers: [], problem: error.message };
    throw error;
  }
}
