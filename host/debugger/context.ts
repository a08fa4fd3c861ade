// How a panel reaches the controller, and asks the inspector its questions.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CallPicture, FrameDetail, FrameState, MomentState, PixelHistory } from "../inspect/answers.js";
import type { Inspector } from "../inspect/inspector.js";
import type { Location } from "../symbols/site.js";
import type { Cartridge } from "../timeline/cartridge.js";
import type { WorkOptions } from "../timeline/pace.js";
import type { Controller } from "./controller/controller.js";
import type { ShownMoment } from "./controller/shown.js";
import type { Choices, Watched } from "./controller/view.js";
import { watchedAt } from "./controller/watching.js";

export interface Answer<Value> {
  /** While `isBusy` it is the answer to the question before, so that nothing blinks. */
  value?: Value;
  isBusy: boolean;
}

/** The game at the moment that is shown, with what is known of its whole frame. */
export type ShownState = MomentState & Pick<FrameState, "frame" | "input" | "cost"> & { cartridge: Cartridge };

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
  state: Answer<ShownState>;
  detail: Answer<FrameDetail>;
  picture: Answer<CallPicture>;
  painting: Answer<PixelHistory>;
  crashLocation: Answer<Location | undefined>;
  /** The selected value, with its place at this moment. */
  watched?: Watched;
  /** The file that Source has open. It stays open while no moment calls for another. */
  openFile: { current: string | undefined };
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

/** Most answers come sooner than this, and need neither a progress bar nor a way to stop them. */
const LONG_MS = 300;

/** For a question about the whole recording. If it takes long, it becomes a job that the user can see and cancel. */
export function asLongJob<Value>({ jobs }: Controller, label: string, ask: Ask<Value>): Ask<Value | undefined> {
  return async (inspector, { signal }) => {
    const stop = new AbortController();
    signal?.addEventListener("abort", () => stop.abort());
    let report: WorkOptions["onProgress"];
    const answer = ask(inspector, { signal: stop.signal, onProgress: (done) => report?.(done) });
    const show = ({ onProgress }: WorkOptions) => {
      report = onProgress;
      // The asker hears of a failure.
      return answer.catch(() => {});
    };
    const timer = setTimeout(() => jobs.run(label, show, stop), LONG_MS);
    try {
      return await answer;
    } catch (error) {
      if (stop.signal.aborted) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  };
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
  const askState: Ask<ShownState> = async (inspector, options) => ({
    ...(await inspector.stateAt({ frame, step }, options)),
    cartridge: recording.origin.cartridge,
    frame,
    input: recording.inputAt(frame),
    cost: frame === recording.start ? recording.startCost : recording.costAt(frame),
  });
  const state = useAnswer(controller, askState, [frame, step]);
  // Until the new state comes, the old one stands in, unless it is of another build, whose variables lie elsewhere.
  const known = state.value?.cartridge === recording.origin.cartridge ? state.value : undefined;
  const watched = useMemo(() => known && watchedAt(known, view), [known, view.watch, view.stackFrame]);
  return {
    ...shown,
    ...page,
    controller,
    view,
    state,
    watched,
    openFile: useRef<string | undefined>(undefined),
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
