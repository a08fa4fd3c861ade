// Division and square roots: see soft-float.h. Each finds one bit more than the result has, and rounds by that bit
// alone, since neither a quotient nor a root can lie exactly between two normal numbers.
#include "soft-float.h"

// Both divisions are long division, with digits of 10 to 12 bits. Multiplying by a rough reciprocal of the divisor
// guesses each digit. A guess is never too large, and what it lacks stays in the remainder, for the next digit to find.

/** A little under 2^31 / top, where `top` is the highest 16 bits of a significand. */
static inline uint32_t reciprocal_of(uint32_t top) { return 0x80000000u / (top + 1); }

uint32_t __aeabi_fdiv(uint32_t a, uint32_t b) {
  // With both exponents from 65 to 189, the quotient is a normal float.
  if (exponent32(a) - 65 > 189 - 65 || exponent32(b) - 65 > 189 - 65) return general_divide32(a, b);
  // Subtracting the signs along with the exponents gives the quotient's sign. The hidden bit will add 1.
  uint32_t sign_and_exponent = (a >> 23) - (b >> 23) + BIAS_32 - 1;
  // Dividing by a power of two changes only the exponent.
  if (b << 9 == 0) return a - b + (BIAS_32 << 23);
  uint32_t remainder = significand32(a), divisor = significand32(b);
  if (remainder < divisor) {
    remainder <<= 1;
    sign_and_exponent--;
  }
  uint32_t reciprocal = reciprocal_of(divisor >> 8);
  uint32_t first = (remainder >> 10) * reciprocal >> 17;
  remainder = (remainder << 12) - first * divisor;
  uint32_t second = (remainder >> 10) * reciprocal >> 17;
  remainder = (remainder << 12) - second * divisor;
  uint32_t quotient = (first << 12) + second;
  for (; remainder >= divisor; remainder -= divisor) quotient++;
  return (sign_and_exponent << 23) + ((quotient + 1) >> 1);
}

/** Finds the next `width` bits of a quotient, and takes their multiple of the divisor from the remainder. */
SOFT_INLINE uint32_t next_digit(uint64_t *remainder, uint64_t divisor, uint32_t reciprocal, int width) {
  uint32_t digit = (high_word(*remainder) >> 7) * reciprocal >> (29 - width);
  uint32_t middle = digit * ((uint32_t)divisor >> 16) + (digit * (uint16_t)divisor >> 16);
  uint64_t product = join_words(digit * high_word(divisor) + (middle >> 16), digit * (uint32_t)divisor);
  *remainder = (*remainder << width) - product;
  return digit;
}

uint64_t __aeabi_ddiv(uint64_t a, uint64_t b) {
  // With both exponents from 768 to 1279, the quotient is a normal double.
  if (((exponent64(a) - 768) | (exponent64(b) - 768)) >= 512) return general_divide64(a, b);
  if ((high_word(b) << 12 | (uint32_t)b) == 0) return join_words(high_word(a) - high_word(b) + (BIAS_64 << 20), a);
  uint32_t sign_and_exponent = (high_word(a) >> 20) - (high_word(b) >> 20) + BIAS_64 - 1;
  uint64_t remainder = significand64(a), divisor = significand64(b);
  if (remainder < divisor) {
    remainder <<= 1;
    sign_and_exponent--;
  }
  uint32_t reciprocal = reciprocal_of(high_word(divisor) >> 5);
  uint32_t upper = next_digit(&remainder, divisor, reciprocal, 11) << 11;
  upper += next_digit(&remainder, divisor, reciprocal, 11);
  uint32_t lower = next_digit(&remainder, divisor, reciprocal, 11) << 20;
  lower += next_digit(&remainder, divisor, reciprocal, 10) << 10;
  lower += next_digit(&remainder, divisor, reciprocal, 10);
  for (; remainder >= divisor; remainder -= divisor) lower++;
  return join_words(sign_and_exponent << 20, 0) + ((uint64_t)upper << 30) + ((lower + 1) >> 1);
}

// A root starts with 16 bits. Each step of Newton's method then nearly doubles them, and may come out 1 too large.

/** The whole part of the root of a number that is at least 2^30. */
static uint32_t root_of_word(uint32_t square) {
  // This straight line is within 4% of the root.
  uint32_t root = (square >> 17) + (square >> 19) + (square >> 20) + 22500;
  root = (root + square / root) >> 1;
  root = (root + square / root) >> 1;
  while (root > 0xffff || root * root > square) root--;
  return root;
}

float soft_sqrt32(float value) {
  uint32_t bits = bits_of_float(value);
  if (bits << 1 == 0) return value;
  // Rounding a double's root to a float gives the float's root, because a double has over twice the bits.
  if (bits - HIDDEN_BIT_32 >= INFINITY_32 - HIDDEN_BIT_32) return soft_sqrt64(value);
  // An exponent must be even to be halved, so an odd one gives a bit to the significand.
  uint32_t exponent = (bits >> 23) + BIAS_32;
  uint32_t square = significand32(bits) << (7 + (exponent & 1));
  uint32_t root = root_of_word(square);
  root = (root << 9) + ((square - root * root) << 8) / root;
  if ((int32_t)((square << 18) - root * root) < 0) root--;
  return float_of_bits((((exponent >> 1) - 1) << 23) + ((root + 1) >> 1));
}

double soft_sqrt64(double value) {
  uint64_t bits = bits_of_double(value);
  if (is_zero64(bits) || bits == INFINITY_64) return value;
  if (bits > INFINITY_64) return (value - value) / 0.0;
  if (bits < HIDDEN_BIT_64) return soft_sqrt64(value * 0x1p64) * 0x1p-32;
  uint32_t exponent = exponent64(bits) + BIAS_64;
  uint64_t square = significand64(bits) << (exponent & 1);
  uint32_t top = square >> 22, root = root_of_word(top);
  root = (root << 11) + ((top - root * root) << 11 | (uint32_t)square << 10 >> 21) / (2 * root);
  if ((int32_t)((uint32_t)square - root * root) < 0) root--;
  uint64_t long_root = ((uint64_t)root << 27) + ((uint64_t)((uint32_t)square - root * root) << 26) / root;
  if ((int64_t)((square << 54) - long_root * long_root) < 0) long_root--;
  return double_of_bits(join_words(((exponent >> 1) - 1) << 20, 0) + ((long_root + 1) >> 1));
}
