// How a panel reaches the session, and asks the timeline its questions.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import type { CallPicture, FrameDetail, FrameState, Location, Painter, PixelHistory } from "../inspect/answers.js";
import type { Pace } from "../timeline/pace.js";
import { paceUntil } from "./session/pacing.js";
import type { Session } from "./session/session.js";
import type { Signal } from "./session/signal.js";

export interface Answer<Value> {
  /** While `isBusy` it is the answer to the question before, so that nothing blinks. */
  value?: Value;
  isBusy: boolean;
}

/** The session, and those answers about its frame that several panels show. */
export interface Desk {
  session: Session;
  state: Answer<FrameState>;
  detail: Answer<FrameDetail>;
  picture: Answer<CallPicture>;
  history: Answer<PixelHistory>;
  crashLocation: Answer<Location | undefined>;
}

export const DeskContext = createContext<Desk | undefined>(undefined);
export const useDesk = (): Desk => useContext(DeskContext) as Desk;

/** Long enough that a drag or a held key does not ask dear questions of every frame that it passes. */
export const SETTLE_MS = 60;

/** Renders again each time that `signal` is emitted. */
export function useSignal(signal: Signal): void {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => signal.listen(() => render()), [signal]);
}

/**
 * Asks again, and abandons the question before, when the recording or anything in `about` changes. With no `ask`
 * there is no answer.
 */
export function useAnswer<Value>(
  session: Session,
  ask: ((pace: Pace) => Promise<Value>) | false | undefined,
  about: unknown[],
  delay = 0,
): Answer<Value> {
  const { timeline } = session;
  const question = useMemo(() => ({ ask }), [timeline, session.revision, Boolean(ask), ...about]);
  const [last, setLast] = useState<{ question: unknown; value?: Value }>();

  useLayoutEffect(() => {
    if (!question.ask) return setLast(undefined);
    const asking = question.ask;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      const value = await asking(paceUntil(stop.signal)).catch((error) => void session.report(error));
      if (!stop.signal.aborted) setLast({ question, value });
    }, delay);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [question]);

  return ask ? { value: last?.value, isBusy: last?.question !== question } : { isBusy: false };
}

/** The painter to blame. A store that changed nothing was probably meant for another pixel of its byte. */
export const topPainter = ({ painters }: PixelHistory): Painter | undefined =>
  painters.findLast(({ call, before, after }) => call.name !== "store" || before !== after) ?? painters.at(-1);

export function useSharedAnswers(session: Session): Desk {
  const { timeline, transport } = session;
  const { frame, call, pixel } = session.view;
  const isPaused = transport.mode === "paused";
  const hasCrashed = timeline.crash?.frame === frame;
  return {
    session,
    state: useAnswer(session, (pace) => timeline.state(frame, pace), [frame]),
    detail: useAnswer(session, isPaused && ((pace) => timeline.detail(frame, pace)), [frame], SETTLE_MS),
    picture: useAnswer(session, call !== undefined && ((pace) => timeline.pictureAt(frame, call, pace)), [frame, call]),
    history: useAnswer(
      session,
      isPaused && pixel && ((pace) => timeline.pixel(frame, pixel.x, pixel.y, pace)),
      [frame, pixel?.x, pixel?.y],
      SETTLE_MS,
    ),
    crashLocation: useAnswer(session, hasCrashed && ((pace) => timeline.crashLocation(pace)), [frame]),
  };
}
