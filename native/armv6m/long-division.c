// Division of 64-bit numbers, in 16-bit digits so that each step is one 32-bit division. The compiler's library, which
// finds a bit at a time, calls these two by name. WebAssembly traps before it would divide by zero.
#include <stdint.h>

/** One digit of the quotient of `*remainder`, followed by the digit `next`. The divisor's highest bit must be set. */
static inline uint32_t divide_digit(uint32_t *remainder, uint32_t next, uint32_t divisor) {
  // A guess from the divisor's first digit is never too small, and at most 2 too large.
  uint32_t first = divisor >> 16, second = divisor & 0xffff;
  uint32_t digit = *remainder / first, rest = *remainder - digit * first;
  while (rest <= 0xffff && (digit > 0xffff || digit * second > (rest << 16 | next))) {
    digit--;
    rest += first;
  }
  *remainder = (*remainder << 16 | next) - digit * divisor;
  return digit;
}

/** The quotient must fit in 32 bits: `high` is less than the divisor. */
static uint32_t divide_by_word(uint32_t high, uint32_t low, uint32_t divisor) {
  if (high == 0) return low / divisor;
  if (divisor <= 0xffff) {
    uint32_t upper = high << 16 | low >> 16;
    return upper / divisor << 16 | (upper % divisor << 16 | (low & 0xffff)) / divisor;
  }
  int shift = __builtin_clz(divisor);
  uint32_t remainder = high << shift | low >> 1 >> (31 - shift);
  uint32_t first = divide_digit(&remainder, low << shift >> 16, divisor << shift);
  return first << 16 | divide_digit(&remainder, low << shift & 0xffff, divisor << shift);
}

static uint64_t quotient_of(uint64_t dividend, uint64_t divisor) {
  uint32_t high = dividend >> 32, word = divisor;
  if (divisor == word) {
    if (high < word) return divide_by_word(high, dividend, word);
    return (uint64_t)(high / word) << 32 | divide_by_word(high % word, dividend, word);
  }
  // Dividing by the divisor's highest 32 bits gives the quotient, or 1 more.
  int shift = __builtin_clz(divisor >> 32);
  uint32_t guess = divide_by_word(high >> 1, dividend >> 1, divisor << shift >> 32) >> (31 - shift);
  if (guess > 0) guess--;
  return guess + (dividend - guess * divisor >= divisor);
}

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder) {
  uint64_t quotient = quotient_of(dividend, divisor);
  if (remainder) *remainder = dividend - quotient * divisor;
  return quotient;
}

static uint64_t magnitude_of(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  uint64_t quotient = quotient_of(magnitude_of(dividend), magnitude_of(divisor));
  return (dividend ^ divisor) < 0 ? -quotient : quotient;
}
