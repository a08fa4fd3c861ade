// What `import theme from "./theme.mid"` or `"./theme.tune"` gives a game. The compiler lays it out in static memory.
import { TIME_BITS } from "./format";

@unmanaged
export class Tune {
  /** These three are times, as format.ts counts them. */
  readonly step: i32 = 0;
  readonly loopStart: i32 = 0;
  readonly end: i32 = 0;

  /** How long the tune lasts when it is played once. */
  get frames(): i32 {
    return (this.end + (1 << (TIME_BITS - 1)) - 1) >> TIME_BITS;
  }
}

/** How a note's volume and pitch move. Stages are in frames, and levels are the console's volumes. */
@unmanaged
export class Instrument {
  /** In 256ths of a semitone a frame, as is `vibrato`. */
  readonly slide: i16 = 0;
  readonly vibrato: u8 = 0;
  readonly attack: u8 = 0;
  readonly decay: u8 = 0;
  /** The last frames of the note itself, and at least 1. */
  readonly release: u8 = 0;
  readonly peak: u8 = 0;
  readonly sustain: u8 = 0;
  /** The flags of `tone`, without the channel. */
  readonly flags: u16 = 0;
}

/** The address of a channel's voice. Four offsets follow the tune's fields. */
export function voiceOf(tune: Tune, channel: i32): usize {
  return changetype<usize>(tune) + load<u16>(changetype<usize>(tune) + 2 * channel, offsetof<Tune>());
}

/** The instruments follow those offsets. */
export function instrumentOf(tune: Tune, index: i32): Instrument {
  return changetype<Instrument>(changetype<usize>(tune) + offsetof<Tune>() + 8 + index * offsetof<Instrument>());
}
