// Arithmetic on any floats or doubles at all, for the operands that the short paths leave: see soft-float.h.
// It answers for zeros, infinities and NaN by rule, works any other result out to 63 bits, and rounds that once.
#include "soft-float.h"

/** The place of an unpacked significand's highest bit, which leaves room above it for a carry. */
#define TOP 62
#define SPARE_BITS (TOP - 52)

/** What an operation with no answer gives, such as 0 / 0. Its sign is the one that an x86 processor chooses. */
#define INVALID (SIGN_64 | INFINITY_64 | QUIET_BIT_64)

static bool is_infinite(uint64_t bits) { return (bits & ~SIGN_64) == INFINITY_64; }
static bool either_is_nan(uint64_t a, uint64_t b) { return is_nan64(a) || is_nan64(b); }
static uint64_t first_nan(uint64_t a, uint64_t b) { return (is_nan64(a) ? a : b) | QUIET_BIT_64; }

/** Sets the lowest bit if any bit is lost, which is all that rounding needs to know of them. */
static uint64_t shift_right(uint64_t value, int count) {
  if (count >= 64) return value != 0;
  uint64_t kept = value >> count;
  return kept | (kept << count != value);
}

/** Returns the significand of a finite number other than zero. A denormal's exponent comes out below 1. */
static uint64_t unpack(uint64_t bits, int *exponent) {
  *exponent = exponent64(bits);
  if (*exponent != 0) return significand64(bits) << SPARE_BITS;
  int shift = __builtin_clzll(bits << 1);
  *exponent = SPARE_BITS + 1 - shift;
  return bits << 1 << shift >> 1;
}

/** Rounds a significand other than zero, whose highest bit may be anywhere. */
static uint64_t pack(uint64_t significand, int exponent, bool is_negative) {
  uint64_t sign = is_negative ? SIGN_64 : 0;
  if (significand >> TOP > 1) {
    significand = significand >> 1 | (significand & 1);
    exponent++;
  }
  for (; significand >> TOP == 0; exponent--) significand <<= 1;
  if (exponent >= 2047) return sign | INFINITY_64;
  // A denormal has the least exponent, and fewer bits.
  if (exponent < 1) {
    significand = shift_right(significand, 1 - exponent);
    exponent = 1;
  }
  uint32_t is_odd = significand >> SPARE_BITS & 1;
  uint64_t rounded = (significand + (1 << (SPARE_BITS - 1)) - 1 + is_odd) >> SPARE_BITS;
  // The hidden bit adds 1 to the exponent.
  return sign + join_words((exponent - 1) << 20, 0) + rounded;
}

uint64_t general_add64(uint64_t a, uint64_t b) {
  if (either_is_nan(a, b)) return first_nan(a, b);
  if ((a ^ b) == SIGN_64) return is_infinite(a) ? INVALID : 0;
  uint64_t larger = a << 1 >= b << 1 ? a : b, smaller = a ^ b ^ larger;
  if (is_infinite(larger) || is_zero64(smaller)) return larger;
  int exponent, smaller_exponent;
  uint64_t sum = unpack(larger, &exponent), addend = unpack(smaller, &smaller_exponent);
  addend = shift_right(addend, exponent - smaller_exponent);
  return pack((a ^ b) & SIGN_64 ? sum - addend : sum + addend, exponent, larger >> 63);
}

uint64_t general_multiply64(uint64_t a, uint64_t b) {
  uint64_t sign = (a ^ b) & SIGN_64;
  if (exponent64(a) == 2047 || exponent64(b) == 2047) {
    return either_is_nan(a, b) ? first_nan(a, b) : is_zero64(a) || is_zero64(b) ? INVALID : sign | INFINITY_64;
  }
  if (is_zero64(a) || is_zero64(b)) return sign;
  int a_exponent, b_exponent;
  a = unpack(a, &a_exponent);
  b = unpack(b, &b_exponent);
  uint64_t a_high = high_word(a), a_low = (uint32_t)a, b_high = high_word(b), b_low = (uint32_t)b;
  uint64_t low = a_low * b_low, middle = a_high * b_low + a_low * b_high + high_word(low);
  uint64_t product = (a_high * b_high + high_word(middle)) | ((uint32_t)(middle | low) != 0);
  return pack(product, a_exponent + b_exponent - BIAS_64 + 64 - TOP, sign);
}

uint64_t general_divide64(uint64_t a, uint64_t b) {
  uint64_t sign = (a ^ b) & SIGN_64;
  if (either_is_nan(a, b)) return first_nan(a, b);
  if (is_zero64(a) || is_infinite(b)) return is_zero64(b) || is_infinite(a) ? INVALID : sign;
  if (is_zero64(b) || is_infinite(a)) return sign | INFINITY_64;
  int a_exponent, b_exponent;
  uint64_t remainder = unpack(a, &a_exponent), divisor = unpack(b, &b_exponent), quotient = 0;
  for (int place = TOP; place >= 0; place--) {
    quotient <<= 1;
    if (remainder >= divisor) {
      remainder -= divisor;
      quotient++;
    }
    remainder <<= 1;
  }
  return pack(quotient | (remainder != 0), a_exponent - b_exponent + BIAS_64, sign);
}

// Any finite float is a double of ordinary size. A double has over twice the bits, so rounding a result first to a
// double and then to a float gives what rounding once would.

uint32_t general_add32(uint32_t a, uint32_t b) { return __aeabi_d2f(__aeabi_dadd(__aeabi_f2d(a), __aeabi_f2d(b))); }

// Games multiply and divide zero all the time, so that is answered first.

uint32_t general_multiply32(uint32_t a, uint32_t b) {
  if ((a << 1 == 0 && exponent32(b) != 255) || (b << 1 == 0 && exponent32(a) != 255)) return (a ^ b) >> 31 << 31;
  return __aeabi_d2f(__aeabi_dmul(__aeabi_f2d(a), __aeabi_f2d(b)));
}

uint32_t general_divide32(uint32_t a, uint32_t b) {
  if (a << 1 == 0 && b << 1 != 0 && !is_nan32(b)) return (a ^ b) >> 31 << 31;
  return __aeabi_d2f(__aeabi_ddiv(__aeabi_f2d(a), __aeabi_f2d(b)));
}
