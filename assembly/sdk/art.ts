// What `import hero from "./hero.png"` gives a game. The compiler lays it out in static memory: the fields, the pixels,
// the pixels of a fourth ink if it has one, and then its own colours.
import { BLIT_2BPP } from "../abi";

/** A bit of `flags` that `blit` ignores. */
const HAS_FOURTH_INK = 0x80;

/** While nothing sets this, the compiler leaves out the code for a fourth ink. */
let isFourthInkUsed = false;

@unmanaged
export class Sprite {
  readonly width: u16 = 0;
  readonly height: u16 = 0;
  /** For `blit`: BLIT_1BPP or BLIT_2BPP. */
  readonly flags: u8 = 0;

  /** For the compiler: the sprite at `address`, which has four colours and transparency. */
  static withFourthInk(address: usize): Sprite {
    isFourthInkUsed = true;
    return changetype<Sprite>(address);
  }

  /** The address of the pixels, as `blit` takes them. */
  get pixels(): usize {
    return changetype<usize>(this) + offsetof<Sprite>();
  }

  /** The `colors` with which it looks as it was painted. */
  get colors(): i32 {
    const end = fourthInkPixels(this);
    return hasFourthInk(this) ? load<i32>(end + planeSize(this, 1)) & 0xfffff : load<u16>(end);
  }
}

export function hasFourthInk(sprite: Sprite): bool {
  return isFourthInkUsed && (sprite.flags & HAS_FOURTH_INK) !== 0;
}

/** Two bits hold only the values 0 to 3, so the pixels of value 4 are a second picture, of one bit a pixel. */
export function fourthInkPixels(sprite: Sprite): usize {
  return sprite.pixels + planeSize(sprite, sprite.flags & BLIT_2BPP ? 2 : 1);
}

function planeSize(sprite: Sprite, bits: i32): i32 {
  return (i32(sprite.width) * sprite.height * bits + 7) >> 3;
}
