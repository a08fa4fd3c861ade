// WebAssembly's comparisons, conversions and other small operations on floats, for wasm2c's output. wasm2c writes them
// with C's comparisons, each of which is a call of the library here. These read the bits instead: see soft-float.h.
#include "soft-float.h"

// Numbers of one sign are in the order of their bits, reversed if they are negative. NaN lies beyond the infinities.
// `or_equal` is a constant, 0 or 1.
#define DEFINE_ORDER(name, Bits, Signed, infinity, sign)                           \
  SOFT_INLINE bool name(Bits a, Bits b, bool or_equal) {                           \
    if ((Signed)(a | b) >= 0) return (or_equal ? a <= b : a < b) && b <= infinity; \
    if (((a | b) << 1) == 0) return or_equal;                                      \
    if (or_equal ? a < b : a <= b) return false;                                   \
    return a <= (sign | infinity) && ((Signed)b < 0 || b <= infinity);             \
  }
DEFINE_ORDER(is_below32, uint32_t, int32_t, INFINITY_32, SIGN_32)
DEFINE_ORDER(is_below64, uint64_t, int64_t, INFINITY_64, SIGN_64)

// Most comparisons are with a constant, and then little of the above is left. Any other calls one shared copy.
#define DEFINE_COMPARISONS(Float, width, bits_of)                                                       \
  static __attribute__((noinline, const)) bool shared_lt##width(Float a, Float b) {                     \
    return is_below##width(bits_of(a), bits_of(b), false);                                              \
  }                                                                                                     \
  static __attribute__((noinline, const)) bool shared_le##width(Float a, Float b) {                     \
    return is_below##width(bits_of(a), bits_of(b), true);                                               \
  }                                                                                                     \
  SOFT_INLINE bool Float##_lt(Float a, Float b) {                                                       \
    bool has_constant = __builtin_constant_p(a) || __builtin_constant_p(b);                             \
    return has_constant ? is_below##width(bits_of(a), bits_of(b), false) : shared_lt##width(a, b);      \
  }                                                                                                     \
  SOFT_INLINE bool Float##_le(Float a, Float b) {                                                       \
    bool has_constant = __builtin_constant_p(a) || __builtin_constant_p(b);                             \
    return has_constant ? is_below##width(bits_of(a), bits_of(b), true) : shared_le##width(a, b);       \
  }                                                                                                     \
  SOFT_INLINE bool Float##_eq(Float a, Float b) {                                                       \
    return bits_of(a) == bits_of(b) ? !is_nan##width(bits_of(b)) : (bits_of(a) | bits_of(b)) << 1 == 0; \
  }
DEFINE_COMPARISONS(f32, 32, bits_of_float)
DEFINE_COMPARISONS(f64, 64, bits_of_double)

// Equal numbers differ only if they are zeros, and then the sign decides. A sum with a NaN is a quiet NaN.
#define DEFINE_EXTREMES(Float, width, bits_of)                                               \
  static Float Float##_min(Float a, Float b) {                                               \
    if (is_nan##width(bits_of(a)) || is_nan##width(bits_of(b))) return a + b;                \
    return ((bits_of(a) | bits_of(b)) >= SIGN_##width) == (bits_of(a) > bits_of(b)) ? a : b; \
  }                                                                                          \
  static Float Float##_max(Float a, Float b) {                                               \
    if (is_nan##width(bits_of(a)) || is_nan##width(bits_of(b))) return a + b;                \
    return ((bits_of(a) | bits_of(b)) >= SIGN_##width) == (bits_of(a) > bits_of(b)) ? b : a; \
  }
DEFINE_EXTREMES(f32, 32, bits_of_float)
DEFINE_EXTREMES(f64, 64, bits_of_double)

#undef FMIN
#undef FMAX
#define FMIN(a, b) _Generic(a, f32: f32_min, f64: f64_min)(a, b)
#define FMAX(a, b) _Generic(a, f32: f32_max, f64: f64_max)(a, b)

// A number under 2^31 in size, and not negative if the result is unsigned, becomes an integer with one shift. For any
// other, `general` is wasm2c's own conversion, which traps or saturates.
#define DEFINE_TRUNCATION(name, Float, width, bits_of, is_signed, general)                          \
  static __attribute__((noinline, cold)) u32 name##_general(Float value) { return general(value); } \
  SOFT_INLINE u32 name(Float value) {                                                               \
    int32_t shift = BIAS_##width + 31 - exponent##width(bits_of(value));                            \
    bool is_negative = bits_of(value) >= SIGN_##width;                                              \
    if (UNLIKELY(shift <= 0 || (is_negative && !is_signed))) return name##_general(value);          \
    uint32_t magnitude = shift < 32 ? top_of##width(bits_of(value)) >> shift : 0;                   \
    return is_negative ? -magnitude : magnitude;                                                    \
  }
DEFINE_TRUNCATION(i32_trunc_s_f32, f32, 32, bits_of_float, true, I32_TRUNC_S_F32)
DEFINE_TRUNCATION(i32_trunc_u_f32, f32, 32, bits_of_float, false, I32_TRUNC_U_F32)
DEFINE_TRUNCATION(i32_trunc_s_f64, f64, 64, bits_of_double, true, I32_TRUNC_S_F64)
DEFINE_TRUNCATION(i32_trunc_u_f64, f64, 64, bits_of_double, false, I32_TRUNC_U_F64)
DEFINE_TRUNCATION(i32_trunc_sat_s_f32, f32, 32, bits_of_float, true, I32_TRUNC_SAT_S_F32)
DEFINE_TRUNCATION(i32_trunc_sat_u_f32, f32, 32, bits_of_float, false, I32_TRUNC_SAT_U_F32)
DEFINE_TRUNCATION(i32_trunc_sat_s_f64, f64, 64, bits_of_double, true, I32_TRUNC_SAT_S_F64)
DEFINE_TRUNCATION(i32_trunc_sat_u_f64, f64, 64, bits_of_double, false, I32_TRUNC_SAT_U_F64)

#undef I32_TRUNC_S_F32
#undef I32_TRUNC_U_F32
#undef I32_TRUNC_S_F64
#undef I32_TRUNC_U_F64
#undef I32_TRUNC_SAT_S_F32
#undef I32_TRUNC_SAT_U_F32
#undef I32_TRUNC_SAT_S_F64
#undef I32_TRUNC_SAT_U_F64
#define I32_TRUNC_S_F32 i32_trunc_s_f32
#define I32_TRUNC_U_F32 i32_trunc_u_f32
#define I32_TRUNC_S_F64 i32_trunc_s_f64
#define I32_TRUNC_U_F64 i32_trunc_u_f64
#define I32_TRUNC_SAT_S_F32 i32_trunc_sat_s_f32
#define I32_TRUNC_SAT_U_F32 i32_trunc_sat_u_f32
#define I32_TRUNC_SAT_S_F64 i32_trunc_sat_s_f64
#define I32_TRUNC_SAT_U_F64 i32_trunc_sat_u_f64

#define wasm_fabsf __builtin_fabsf
#define wasm_fabs __builtin_fabs
#define wasm_sqrtf soft_sqrt32
#define wasm_sqrt soft_sqrt64
#define wasm_floorf(value) soft_round32(value, DOWN)
#define wasm_floor(value) soft_round64(value, DOWN)
#define wasm_ceilf(value) soft_round32(value, UP)
#define wasm_ceil(value) soft_round64(value, UP)
#define wasm_truncf(value) soft_round32(value, TOWARD_ZERO)
#define wasm_trunc(value) soft_round64(value, TOWARD_ZERO)
#define wasm_nearbyintf(value) soft_round32(value, TO_NEAREST)
#define wasm_nearbyint(value) soft_round64(value, TO_NEAREST)

// wasm2c quiets a NaN before it changes its width, which our conversions do themselves.
#define wasm_quietf(value) (value)
#define wasm_quiet(value) (value)
