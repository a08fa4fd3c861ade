// Loads, stores and checks for wasm2c's output, which the export points here. wasm2c's own go through two
// pointers and compare in 64 bits; these know that a module has one memory, at a fixed address, of 64 KiB.
//
// The including file defines MEMORY, the array, and CHECKED: 1 for a cartridge, and 0 for the cores, which check
// their arguments themselves and never recurse. It may define INSTANCE, the module's one instance, and INSTANCE_TYPE.

extern uint8_t MEMORY[] __attribute__((aligned(8)));
extern uintptr_t stack_limit;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// wasm2c calls a float that is too large for an integer an overflow. Other hosts call it a bad conversion, like NaN.
#undef TRUNC_S
#undef TRUNC_U
#define TRUNC_S(Unsigned, Signed, Float, least, is_above, limit, x) \
  (LIKELY((x) is_above (least) && (x) < (limit)) ? (Unsigned)(Signed)(x) : TRAP(INVALID_CONVERSION))
#define TRUNC_U(Unsigned, Float, limit, x) TRUNC_S(Unsigned, Unsigned, Float, (Float)-1, >, limit, x)

#ifdef __ARM_ARCH_6M__
#include "../armv6m/wasm-drawing.h"
#include "../armv6m/wasm-floats.h"
#include "../armv6m/wasm-memory.h"
#else
ALWAYS_INLINE uint8_t *locate(uint32_t base, uint32_t offset, uint32_t size) {
  if (CHECKED && UNLIKELY(offset > 65536 - size || base > 65536 - size - offset)) wasm_rt_trap(WASM_RT_TRAP_OOB);
  return MEMORY + base + offset;
}

// WebAssembly promises no alignment, and neither does memcpy.
#define LOAD(stored, base, offset) memcpy(&stored, locate(base, offset, sizeof stored), sizeof stored)
#define STORE(stored, base, offset) memcpy(locate(base, offset, sizeof stored), &stored, sizeof stored)

#define DEFINE_COMPARISONS(Float)                                     \
  ALWAYS_INLINE bool Float##_eq(Float a, Float b) { return a == b; }  \
  ALWAYS_INLINE bool Float##_lt(Float a, Float b) { return a < b; }   \
  ALWAYS_INLINE bool Float##_le(Float a, Float b) { return a <= b; }
DEFINE_COMPARISONS(f32)
DEFINE_COMPARISONS(f64)
#endif

#define DEFINE_FIXED_LOAD(name, Stored, Value)                        \
  ALWAYS_INLINE Value name##_fixed(uint32_t base, uint32_t offset) {  \
    Stored stored;                                                    \
    LOAD(stored, base, offset);                                       \
    return (Value)stored;                                             \
  }

#define DEFINE_FIXED_STORE(name, Stored, Value)                                   \
  ALWAYS_INLINE void name##_fixed(uint32_t base, uint32_t offset, Value value) {  \
    Stored stored = (Stored)value;                                                \
    STORE(stored, base, offset);                                                  \
  }

DEFINE_FIXED_LOAD(i32_load, u32, u32)
DEFINE_FIXED_LOAD(i32_load8_s, s8, u32)
DEFINE_FIXED_LOAD(i32_load8_u, u8, u32)
DEFINE_FIXED_LOAD(i32_load16_s, s16, u32)
DEFINE_FIXED_LOAD(i32_load16_u, u16, u32)
DEFINE_FIXED_LOAD(i64_load, u64, u64)
DEFINE_FIXED_LOAD(i64_load8_s, s8, u64)
DEFINE_FIXED_LOAD(i64_load8_u, u8, u64)
DEFINE_FIXED_LOAD(i64_load16_s, s16, u64)
DEFINE_FIXED_LOAD(i64_load16_u, u16, u64)
DEFINE_FIXED_LOAD(i64_load32_s, s32, u64)
DEFINE_FIXED_LOAD(i64_load32_u, u32, u64)
DEFINE_FIXED_LOAD(f32_load, f32, f32)
DEFINE_FIXED_LOAD(f64_load, f64, f64)
DEFINE_FIXED_STORE(i32_store, u32, u32)
DEFINE_FIXED_STORE(i32_store8, u8, u32)
DEFINE_FIXED_STORE(i32_store16, u16, u32)
DEFINE_FIXED_STORE(i64_store, u64, u64)
DEFINE_FIXED_STORE(i64_store8, u8, u64)
DEFINE_FIXED_STORE(i64_store16, u16, u64)
DEFINE_FIXED_STORE(i64_store32, u32, u64)
DEFINE_FIXED_STORE(f32_store, f32, f32)
DEFINE_FIXED_STORE(f64_store, f64, f64)

// wasm2c has one trap for every bad indirect call. Other hosts tell an index past the table from a bad entry.
#undef CHECK_CALL_INDIRECT
#define CHECK_CALL_INDIRECT(table, type, index)               \
  ((LIKELY((index) < table.size) || TRAP(TABLE_INDEX)) &&     \
   (LIKELY(table.data[index].func && func_types_eq(type, table.data[index].func_type)) || TRAP(CALL_INDIRECT)))

ALWAYS_INLINE uint8_t *locate_range(uint32_t start, uint32_t size) {
  if (CHECKED && UNLIKELY(size > 65536 || start > 65536 - size)) wasm_rt_trap(WASM_RT_TRAP_OOB);
  return MEMORY + start;
}

#define memory_fill(memory, to, value, size) memset(locate_range(to, size), value, size)
#define memory_copy(memory, same_memory, to, from, size) memmove(locate_range(to, size), locate_range(from, size), size)

// wasm2c passes every function the module's instance. Saying which one it is lets the compiler drop that argument,
// which counts on a processor with only eight registers to work in.
#if defined(INSTANCE) && defined(__ARM_ARCH_6M__)
extern INSTANCE_TYPE INSTANCE;
#define LEAF_PROLOGUE instance = &INSTANCE
#else
#define LEAF_PROLOGUE
#endif

/** Roughly where the stack has grown down to. */
ALWAYS_INLINE uintptr_t stack_position(void) {
#ifdef __arm__
  uintptr_t position;
  __asm__ volatile("mov %0, sp" : "=r"(position));
  return position;
#else
  char mark;
  return (uintptr_t)&mark;
#endif
}

// A count of calls would not do, since one function's frame may be a hundred times another's.
#undef FUNC_PROLOGUE
#define FUNC_PROLOGUE \
  LEAF_PROLOGUE;      \
  if (CHECKED && UNLIKELY(stack_position() < stack_limit)) wasm_rt_trap(WASM_RT_TRAP_EXHAUSTION)
