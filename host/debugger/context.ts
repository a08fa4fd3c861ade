// How a panel reaches the controller, and asks the inspector its questions.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { CallPicture, FrameDetail, FrameState, PixelHistory } from "../inspect/answers.js";
import type { Inspector } from "../inspect/inspector.js";
import type { Location } from "../symbols/site.js";
import type { WorkOptions } from "../timeline/pace.js";
import type { Controller } from "./controller/controller.js";
import type { ShownMoment } from "./controller/shown.js";
import type { Choices } from "./controller/view.js";

export interface Answer<Value> {
  /** While `isBusy` it is the answer to the question before, so that nothing blinks. */
  value?: Value;
  isBusy: boolean;
}

/** What the page around the panels lends them. */
export interface PageParts {
  /** Makes `canvas` the screen that the game's mouse points at. */
  watchMouse(canvas: HTMLElement): void;
  /** The name of the cartridge's file in its game's folder, where an exported test will look for it. */
  file: string;
}

/** The controller, what it holds now, and those answers about its moment that several panels show. */
export interface PanelContext extends ShownMoment, PageParts {
  controller: Controller;
  view: Choices;
  /** The index of the call whose moment this is. */
  call?: number;
  state: Answer<FrameState>;
  detail: Answer<FrameDetail>;
  picture: Answer<CallPicture>;
  painting: Answer<PixelHistory>;
  crashLocation: Answer<Location | undefined>;
}

export const Panels = createContext<PanelContext | undefined>(undefined);
export const useDebugger = (): PanelContext => useContext(Panels) as PanelContext;

/** Long enough that a drag or a held key does not ask costly questions of every frame that it passes. */
export const SETTLE_MS = 60;

type Ask<Value> = (inspector: Inspector, options: WorkOptions) => Promise<Value>;

/**
 * Asks again, and abandons the question before, when the recording or anything in `about` changes. With no `ask`
 * there is no answer.
 */
export function useAnswer<Value>(
  { shown, notices }: Controller,
  ask: Ask<Value> | false | undefined,
  about: unknown[],
  delay = 0,
): Answer<Value> {
  const { inspector } = shown.current;
  const question = useMemo(() => ({ ask }), [inspector, Boolean(ask), ...about]);
  const [last, setLast] = useState<{ question: unknown; value?: Value }>();

  useLayoutEffect(() => {
    if (!question.ask) return setLast(undefined);
    const asking = question.ask;
    const stop = new AbortController();
    const { signal } = stop;
    const timer = setTimeout(async () => {
      const value = await asking(inspector, { signal }).catch(
        (error) => void (signal.aborted || notices.report(error)),
      );
      if (!signal.aborted) setLast({ question, value });
    }, delay);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [question]);

  return ask ? { value: last?.value, isBusy: last?.question !== question } : { isBusy: false };
}

export function usePanelContext(controller: Controller, page: PageParts): PanelContext {
  const shown = controller.shown.current;
  const view = controller.view.current;
  const { frame, step, recording } = shown;
  const { pixel } = view;
  const isPaused = controller.transport.mode === "paused";
  const detail = useAnswer(
    controller,
    isPaused && ((inspector, options) => inspector.detail(frame, options)),
    [frame],
    SETTLE_MS,
  );
  const call = detail.value?.calls.find(({ moment }) => moment.frame === frame && moment.step === step)?.index;
  const askPicture: Ask<CallPicture> | false =
    call !== undefined && ((inspector, options) => inspector.pictureAt(frame, call, options));
  const askPixel: Ask<PixelHistory> | false =
    isPaused && !!pixel && ((inspector, options) => inspector.pixel(frame, pixel.x, pixel.y, options));
  return {
    ...shown,
    ...page,
    controller,
    view,
    state: useAnswer(controller, (inspector, options) => inspector.state(frame, options), [frame]),
    call,
    detail,
    picture: useAnswer(controller, askPicture, [frame, call]),
    painting: useAnswer(controller, askPixel, [frame, pixel?.x, pixel?.y], SETTLE_MS),
    crashLocation: useAnswer(
      controller,
      recording.crash && ((inspector, options) => inspector.crashLocation(options)),
      [],
    ),
  };
}
