// Shows the value of the name under the pointer in Source. A click on the name selects it in Watch.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ExpressionError } from "../../symbols/expressions/expression.js";
import type { Value } from "../../symbols/values/value.js";
import { type PanelContext, useDebugger } from "../context.js";
import { globalScope, tryEvaluating, watchValue } from "../controller/watching.js";
import { lineAt } from "../parts/code.js";

/** The chain of fields and elements that ends a text, as in `bats[i].x`. One that follows a call is no expression. */
const CHAIN = /(?<![\w.$]|->|::)[A-Za-z_$][\w$]*(?:(?:\.|->|::)[\w$]+|\[[^[\]]*\])*$/;

const HOVER_MS = 200;

interface Found {
  value: Value;
  /** The function that it is read in. Without one, it is of the globals. */
  stackFrame?: number;
}

function valueAt({ state, view, inspector }: PanelContext, file: string, word: HTMLElement): Found | undefined {
  const before = document.createRange();
  before.setStart(word.parentNode as Node, 0);
  before.setEndAfter(word);
  const expression = CHAIN.exec(before.toString().replace(/\.\./g, "  "))?.[0];
  if (!expression || !state.value) return undefined;
  // A name means a local only in the function that it is written in, so only while that function is running.
  const { stack, shown } = state.value;
  const owner = inspector.place({ file, line: lineAt(word) }).site?.function;
  const stackFrame = [view.stackFrame ?? shown, ...stack.keys()].find(
    (index) => stack[index]?.site.function === owner && stack[index]?.site.source?.file === file,
  );
  const value = tryEvaluating(stackFrame === undefined ? globalScope(state.value) : stack[stackFrame], expression);
  return value instanceof ExpressionError ? undefined : { value, stackFrame };
}

const wordOf = ({ target }: Event) => (target as HTMLElement).closest<HTMLElement>(".word") ?? undefined;

export function SourceHover({ file, children }: { file: string; children: ComponentChildren }) {
  const context = useDebugger();
  const [word, setWord] = useState<HTMLElement>();
  const [tip, setTip] = useState<{ value: Value; box: DOMRect }>();

  useLayoutEffect(() => {
    setTip(undefined);
    if (!word) return;
    const timer = setTimeout(() => {
      const value = word.matches(":hover") && valueAt(context, file, word)?.value;
      if (value) setTip({ value, box: word.getBoundingClientRect() });
    }, HOVER_MS);
    return () => clearTimeout(timer);
  }, [word, context.state.value, file]);

  function onClick(event: Event): void {
    const clicked = wordOf(event);
    const found = clicked && valueAt(context, file, clicked);
    if (!found) return;
    const { value, stackFrame } = found;
    if (stackFrame !== undefined) context.controller.view.set({ stackFrame });
    watchValue(context.controller, value, { isGlobal: stackFrame === undefined });
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: Watch takes the same from the keyboard
    <div
      class="hovering"
      onPointerOver={(event) => setWord(wordOf(event))}
      onPointerLeave={() => setWord(undefined)}
      onClick={onClick}
    >
      {children}
      {tip && (
        <div class="tip" role="tooltip" style={{ "--left": `${tip.box.left}px`, top: `${tip.box.bottom + 4}px` }}>
          <span class="dim">
            {tip.value.expression}: {tip.value.type} =
          </span>{" "}
          {tip.value.summary}
        </div>
      )}
    </div>
  );
}
