// Turns a MIDI file's ticks into frames by its tempos, and into bars by its time signatures.
import { FRAME_RATE } from "../../../../assembly/abi.js";
import { damaged, META, type Midi } from "./midi-events.js";

const SET_TEMPO = 0x51;
const TIME_SIGNATURE = 0x58;
/** In microseconds a beat, for a file that gives none. */
const DEFAULT_TEMPO = 500_000;

/** From `tick` on, a count that stood at `count` grows by one in each `ticksEach`. */
interface TempoSpan {
  tick: number;
  count: number;
  ticksEach: number;
}

function stretchAt<T extends TempoSpan>(stretches: T[], tick: number): T {
  let [low, high] = [0, stretches.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (stretches[middle].tick <= tick) low = middle;
    else high = middle - 1;
  }
  return stretches[low];
}

const countAt = (stretch: TempoSpan, tick: number) => stretch.count + (tick - stretch.tick) / stretch.ticksEach;

export class MidiTime {
  readonly ticksPerBeat: number;
  readonly #frames: TempoSpan[];
  readonly #bars: (TempoSpan & { beats: number })[];

  constructor({ events, ticksPerBeat, hasFixedTempo }: Midi) {
    const ticksPerFrame = (tempo: number) => (ticksPerBeat * 1e6) / tempo / FRAME_RATE;
    this.ticksPerBeat = ticksPerBeat;
    this.#frames = [{ tick: 0, count: 0, ticksEach: ticksPerFrame(DEFAULT_TEMPO) }];
    this.#bars = [{ tick: 0, count: 0, ticksEach: 4 * ticksPerBeat, beats: 4 }];
    for (const { tick, track, offset, status, data } of events) {
      if (status !== META || hasFixedTempo) continue;
      if (data[0] === SET_TEMPO) {
        const tempo = (data[1] << 16) | (data[2] << 8) | data[3];
        if (data.length !== 4 || tempo === 0) throw damaged(track, offset, "a tempo has no speed");
        this.#frames.push({ tick, count: this.frameAt(tick), ticksEach: ticksPerFrame(tempo) });
      } else if (data[0] === TIME_SIGNATURE) {
        const [, beats, power] = data;
        if (!(beats > 0 && power < 8)) throw damaged(track, offset, "a time signature has no beats");
        const count = Math.ceil(countAt(stretchAt(this.#bars, tick), tick));
        this.#bars.push({ tick, count, ticksEach: (4 * ticksPerBeat * beats) / 2 ** power, beats });
      }
    }
  }

  frameAt(tick: number): number {
    return countAt(stretchAt(this.#frames, tick), tick);
  }

  /** Both count from 1, as in an editor. */
  barAndBeatAt(tick: number): { bar: number; beat: number } {
    const stretch = stretchAt(this.#bars, tick);
    const bars = countAt(stretch, tick);
    return { bar: 1 + Math.floor(bars), beat: 1 + Number(((bars % 1) * stretch.beats).toFixed(2)) };
  }

  /** The tick of the first bar line at or after `tick`. */
  barLineFrom(tick: number): number {
    const stretch = stretchAt(this.#bars, tick);
    return stretch.tick + Math.ceil((tick - stretch.tick) / stretch.ticksEach) * stretch.ticksEach;
  }
}
