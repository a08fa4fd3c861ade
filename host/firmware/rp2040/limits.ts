// Facts of the firmware in native/rp2040/ that commands tell users.

export const HANDHELD_HERTZ = 200e6;
