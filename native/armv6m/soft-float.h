// Floating point for a Cortex-M0 or M0+, which has none in hardware. The compiler turns `a * b` into a call of a
// function that Arm's run-time ABI names, such as __aeabi_fmul, and these files take the place of its library's.
//
// Every result is IEEE 754's, rounded to nearest with ties to even, which is what WebAssembly requires. There are no
// other rounding modes and no exception flags. A NaN result is quiet; WebAssembly leaves its other bits open.
//
// Each operation has a short path for numbers of ordinary size: float32.S and float64.S add and multiply, and
// float-divide.c divides and takes roots. They leave denormals, infinities and NaN to float-general.c, which is slow
// and plain. This header is what the C files share.
#ifndef SOFT_FLOAT_H
#define SOFT_FLOAT_H

#include <stdbool.h>
#include <stdint.h>

#include "wasm-rt.h"

#define SIGN_32 0x80000000u
#define INFINITY_32 0x7f800000u
#define HIDDEN_BIT_32 0x00800000u
#define QUIET_BIT_32 0x00400000u
#define BIAS_32 127

#define SIGN_64 0x8000000000000000u
#define INFINITY_64 0x7ff0000000000000u
#define HIDDEN_BIT_64 0x0010000000000000u
#define QUIET_BIT_64 0x0008000000000000u
#define BIAS_64 1023

#define SOFT_INLINE static inline __attribute__((always_inline))

SOFT_INLINE uint32_t bits_of_float(float value) { return (union { float value; uint32_t bits; }){value}.bits; }
SOFT_INLINE uint64_t bits_of_double(double value) { return (union { double value; uint64_t bits; }){value}.bits; }
SOFT_INLINE float float_of_bits(uint32_t bits) { return (union { uint32_t bits; float value; }){bits}.value; }
SOFT_INLINE double double_of_bits(uint64_t bits) { return (union { uint64_t bits; double value; }){bits}.value; }

SOFT_INLINE uint32_t high_word(uint64_t bits) { return bits >> 32; }
SOFT_INLINE uint64_t join_words(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/** The exponent as it is stored, with its bias. */
SOFT_INLINE uint32_t exponent32(uint32_t bits) { return bits << 1 >> 24; }
SOFT_INLINE uint32_t exponent64(uint64_t bits) { return high_word(bits) << 1 >> 21; }

/** The fraction and the hidden bit of a normal number. */
SOFT_INLINE uint32_t significand32(uint32_t bits) { return (bits << 8 | SIGN_32) >> 8; }
SOFT_INLINE uint64_t significand64(uint64_t bits) { return join_words((high_word(bits) << 11 | SIGN_32) >> 11, bits); }

/** The highest 32 bits of a significand. */
SOFT_INLINE uint32_t top_of32(uint32_t bits) { return bits << 8 | SIGN_32; }
SOFT_INLINE uint32_t top_of64(uint64_t bits) { return high_word(bits) << 11 | (uint32_t)bits >> 21 | SIGN_32; }

SOFT_INLINE bool is_zero64(uint64_t bits) { return (high_word(bits) << 1 | (uint32_t)bits) == 0; }
SOFT_INLINE bool is_nan32(uint32_t bits) { return bits << 1 > INFINITY_32 << 1; }
SOFT_INLINE bool is_nan64(uint64_t bits) { return exponent64(bits) == 2047 && bits << 12 != 0; }

// The ABI passes a float or a double just as it does the integer with the same bits.
uint64_t __aeabi_dadd(uint64_t a, uint64_t b);
uint64_t __aeabi_dmul(uint64_t a, uint64_t b);
uint64_t __aeabi_ddiv(uint64_t a, uint64_t b);
uint64_t __aeabi_f2d(uint32_t bits);
uint32_t __aeabi_d2f(uint64_t bits);

float soft_sqrt32(float value);
double soft_sqrt64(double value);

/** The ways to round to a whole number. */
enum direction { DOWN, UP, TOWARD_ZERO, TO_NEAREST };
float soft_round32(float value, enum direction direction);
double soft_round64(double value, enum direction direction);

uint32_t general_add32(uint32_t a, uint32_t b);
uint64_t general_add64(uint64_t a, uint64_t b);
uint32_t general_multiply32(uint32_t a, uint32_t b);
uint64_t general_multiply64(uint64_t a, uint64_t b);
uint32_t general_divide32(uint32_t a, uint32_t b);
uint64_t general_divide64(uint64_t a, uint64_t b);

#endif
