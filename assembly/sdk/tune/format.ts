// How a tune is spelt in memory. The importers write it and the player reads it, so both languages import this file.
//
// A tune is a header, its instruments and a voice for each channel. A voice is a row of bytes: each note or rest is one
// byte, and before it come only those settings that differ from the last note's. The build's packing then finds repeats.

/** Times are in frames, with this many bits of fraction, so that any tempo keeps its pace. */
export const TIME_BITS = 14;

/** Any other byte below `SET_LENGTH` is a MIDI note. */
export const REST = 0;
/** Plus a digit, in base 64, of the steps that notes last from here on. The highest digit comes first. */
export const SET_LENGTH = 128;
export const LENGTH_BITS = 6;
/** Plus an index into the tune's instruments. */
export const SET_INSTRUMENT = 192;
/** Plus a volume from 0 to `FULL_VOLUME`. */
export const SET_VOLUME = 224;
export const FULL_VOLUME = 20;

/** A vibrato swings this many times its instrument's `vibrato` to each side, at one a frame. */
export const VIBRATO_SWING = 3;
