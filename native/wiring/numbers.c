// Numbers as JavaScript writes them. The C library's printf would write others, and wants a heap and 25 KB of flash.
#include <math.h>

#include "wiring.h"

size_t format_integer(char *text, int32_t value, uint32_t base) {
  uint32_t magnitude = value < 0 ? -(uint32_t)value : (uint32_t)value;
  size_t size = value < 0 ? 2 : 1;
  for (uint32_t rest = magnitude; rest >= base; rest /= base) size++;
  text[0] = '-';
  for (size_t at = size; at > (value < 0); magnitude /= base) text[--at] = "0123456789abcdef"[magnitude % base];
  return size;
}

/** A whole number of 1,120 bits, lowest word first, which holds any double with room to spare. */
enum { WORDS = 35 };
typedef uint32_t big[WORDS];

static void set_shifted(big number, uint64_t value, int shift) {
  memset(number, 0, sizeof(big));
  for (; value != 0; value >>= 1, shift++) number[shift / 32] |= (uint32_t)(value & 1) << shift % 32;
}

static void times_ten(big number) {
  uint64_t carry = 0;
  for (int at = 0; at < WORDS; at++, carry >>= 32) number[at] = carry += (uint64_t)number[at] * 10;
}

/** The sign of a + b - c. With no `b`, that of a - c, which also replaces `a` if it is not negative and `subtracts`. */
static int compare(big a, const big b, const big c, bool subtracts) {
  big difference;
  int64_t carry = 0;
  bool is_zero = true;
  for (int at = 0; at < WORDS; at++, carry >>= 32) {
    difference[at] = carry += (int64_t)a[at] + (b ? b[at] : 0) - c[at];
    is_zero &= difference[at] == 0;
  }
  if (carry < 0) return -1;
  if (subtracts) memcpy(a, difference, sizeof(big));
  return !is_zero;
}

/**
 * Steele and White's method: the fewest digits that read back as the same positive double, which is 0.DIGITS times ten
 * to the power of `*point`. The value is `rest / scale`, and `above` and `below` reach halfway to its neighbours.
 */
static int shortest_digits(char *digits, int *point, uint64_t bits) {
  uint64_t fraction = bits & ((1ull << 52) - 1);
  int biased = bits >> 52 & 0x7FF, exponent = (biased ? biased : 1) - 1075;
  int up = exponent > 0 ? exponent : 0, is_even = !(bits & 1);
  big rest, scale, above, below;
  set_shifted(rest, fraction | (uint64_t)(biased > 0) << 52, up + 2);
  set_shifted(scale, 4, up - exponent);
  set_shifted(above, 2, up);
  set_shifted(below, fraction == 0 && biased > 1 ? 1 : 2, up);

  for (*point = 0; compare(rest, above, scale, false) + is_even > 0; ++*point) times_ten(scale);
  for (int count = 0;;) {
    times_ten(rest);
    times_ten(above);
    times_ten(below);
    char digit = '0';
    while (compare(rest, NULL, scale, true) >= 0) digit++;
    bool can_stop = compare(rest, NULL, below, false) < is_even;
    bool can_round_up = compare(rest, above, scale, false) + is_even > 0;
    if (can_round_up && (!can_stop || compare(rest, rest, scale, false) + (digit & 1) > 0)) digit++;
    if (count == 0 && digit == '0') --*point;
    else digits[count++] = digit;
    if (can_stop || can_round_up) return count;
  }
}

size_t format_double(char *text, double value) {
  char *end = text;
  if (value < 0) *end++ = '-';
  if (value == 0 || !isfinite(value)) return strlen(strcpy(end, value == 0 ? "0" : isnan(value) ? "NaN" : "Infinity")) + (end - text);

  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  char digits[17];
  int point, count = shortest_digits(digits, &point, bits);
  bool is_plain = point > -6 && point <= 21;
  int whole = is_plain ? point : 1;
  for (int at = whole > 0 ? 0 : whole - 1; at < count || at < whole; at++) {
    if (at == whole) *end++ = '.';
    *end++ = at >= 0 && at < count ? digits[at] : '0';
  }
  if (!is_plain) {
    *end++ = 'e';
    if (point > 0) *end++ = '+';
    end += format_integer(end, point - 1, 10);
  }
  return end - text;
}
