/** Facts of the firmware in native/rp2040/ that commands tell users. */
export const HANDHELD = {
  hertz: 200e6,
  /** How long a frame or a boot may take before the screen says that the game is not responding. */
  noticeSeconds: 2.5,
  /** The bytes of RAM that the console and the board leave for the cartridge's code. */
  ramForCode: 130 * 1024,
};
