// Conversions between integers, floats and doubles, and rounding to whole numbers: see soft-float.h.
#include "soft-float.h"

/** How far each byte must be shifted left to set its highest bit. The processor cannot count zeros itself. */
static const uint8_t LEADING_ZEROS[256] = {
    8, 7, [2 ... 3] = 6, [4 ... 7] = 5, [8 ... 15] = 4, [16 ... 31] = 3, [32 ... 63] = 2, [64 ... 127] = 1,
};

SOFT_INLINE uint32_t leading_zeros(uint32_t value) {
  if (LIKELY(value >> 8 == 0)) return LEADING_ZEROS[value] + 24;
  if (value >> 16 == 0) return LEADING_ZEROS[value >> 8] + 16;
  return value >> 24 == 0 ? LEADING_ZEROS[value >> 16] + 8 : LEADING_ZEROS[value >> 24];
}

int __clzsi2(uint32_t value) { return leading_zeros(value); }

/** Whether to add 1 to `kept`, given the bits that fell off it, the first of them highest. */
SOFT_INLINE bool rounds_up(uint32_t kept, uint32_t lost) { return (lost | (kept & 1)) > SIGN_32; }

// In each of these, the significand's hidden bit adds 1 to the exponent.

SOFT_INLINE uint32_t float_of_integer(uint32_t value) {
  if (UNLIKELY(value == 0)) return 0;
  uint32_t shift = leading_zeros(value);
  value <<= shift;
  uint32_t bits = ((BIAS_32 + 30 - shift) << 23) + (value >> 8);
  return LIKELY(value << 24 == 0) ? bits : bits + rounds_up(bits, value << 24);
}

SOFT_INLINE uint64_t double_of_integer(uint32_t value, uint32_t sign) {
  if (UNLIKELY(value == 0)) return 0;
  uint32_t shift = leading_zeros(value);
  value <<= shift;
  return join_words(sign + ((BIAS_64 + 30 - shift) << 20) + (value >> 11), value << 21);
}

uint32_t __aeabi_ui2f(uint32_t value) { return float_of_integer(value); }
uint32_t __aeabi_i2f(int32_t value) {
  return value < 0 ? SIGN_32 | float_of_integer(-(uint32_t)value) : float_of_integer(value);
}

uint64_t __aeabi_ui2d(uint32_t value) { return double_of_integer(value, 0); }
uint64_t __aeabi_i2d(int32_t value) {
  return value < 0 ? double_of_integer(-(uint32_t)value, SIGN_32) : double_of_integer(value, 0);
}

SOFT_INLINE uint64_t widen(uint32_t sign, uint32_t magnitude, uint32_t added_exponent) {
  return join_words(sign + (added_exponent << 20) + (magnitude >> 3), magnitude << 29);
}

/** For a float that is not normal. */
static __attribute__((noinline)) uint64_t extreme_double(uint32_t bits) {
  uint32_t sign = bits >> 31 << 31, magnitude = bits - sign;
  if (magnitude == 0) return join_words(sign, 0);
  if (magnitude >= INFINITY_32) return widen(sign, is_nan32(bits) ? magnitude | QUIET_BIT_32 : magnitude, 2047 - 255);
  uint32_t shift = __clzsi2(magnitude) - 8;
  return widen(sign, magnitude << shift, BIAS_64 - BIAS_32 - shift);
}

uint64_t __aeabi_f2d(uint32_t bits) {
  if (UNLIKELY(exponent32(bits) - 1 >= 254)) return extreme_double(bits);
  return widen(bits >> 31 << 31, bits << 1 >> 1, BIAS_64 - BIAS_32);
}

/** For a double that is too large or too small to be a normal float. */
static __attribute__((noinline)) uint32_t extreme_float(uint64_t bits) {
  uint32_t sign = high_word(bits) >> 31 << 31, top = top_of64(bits);
  if (is_nan64(bits)) return sign | INFINITY_32 | QUIET_BIT_32 | top >> 8;
  if (exponent64(bits) > BIAS_64) return sign | INFINITY_32;
  uint32_t shift = BIAS_64 - BIAS_32 + 9 - exponent64(bits);
  if (shift > 32) return sign;
  uint32_t kept = top >> 1 >> (shift - 1);
  return sign + kept + rounds_up(kept, top << (32 - shift) | ((uint32_t)bits << 11 != 0));
}

uint32_t __aeabi_d2f(uint64_t bits) {
  if (UNLIKELY(exponent64(bits) - (BIAS_64 - BIAS_32) - 1 >= 254)) return extreme_float(bits);
  uint32_t magnitude = (high_word(bits) - ((BIAS_64 - BIAS_32) << 20)) << 3 | (uint32_t)bits >> 29;
  return (high_word(bits) >> 31 << 31) + magnitude + rounds_up(magnitude, (uint32_t)bits << 3);
}

/**
 * The body of both roundings. It adds to the packed bits what carries them past the next whole number, if that is the
 * answer, and then clears the bits that stand for a fraction.
 */
#define ROUND(Bits, bits, exponent, bias, fraction_bits, sign_bit)                           \
  Bits sign = bits & sign_bit, one = (Bits)bias << fraction_bits;                            \
  bool is_outward = direction == (sign ? DOWN : UP);                                         \
  if (exponent < bias) {                                                                     \
    Bits half = (Bits)(bias - 1) << fraction_bits;                                           \
    bool is_one = direction == TO_NEAREST ? bits - sign > half : is_outward && bits != sign; \
    bits = is_one ? sign | one : sign;                                                       \
  } else {                                                                                   \
    Bits unit = (Bits)1 << (bias + fraction_bits - exponent);                                \
    if (is_outward) bits += unit - 1;                                                        \
    if (direction == TO_NEAREST) bits += (unit >> 1) - ((bits & unit) == 0);                 \
    bits &= -unit;                                                                           \
  }

// A large number is whole already. Adding zero to it changes nothing, but makes a NaN quiet.

float soft_round32(float value, enum direction direction) {
  uint32_t bits = bits_of_float(value), exponent = exponent32(bits);
  if (exponent >= BIAS_32 + 23) return value + 0.0f;
  ROUND(uint32_t, bits, exponent, BIAS_32, 23, SIGN_32)
  return float_of_bits(bits);
}

double soft_round64(double value, enum direction direction) {
  uint64_t bits = bits_of_double(value);
  uint32_t exponent = exponent64(bits);
  if (exponent >= BIAS_64 + 52) return value + 0.0;
  ROUND(uint64_t, bits, exponent, BIAS_64, 52, SIGN_64)
  return double_of_bits(bits);
}
