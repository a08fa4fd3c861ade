// Loads, stores and checks for wasm2c's output, which the export points here. wasm2c's own go through two
// pointers and compare in 64 bits; these know that a module has one memory, at a fixed address, of 64 KiB.
//
// The including file defines MEMORY, the array, and CHECKED: 1 for a cartridge, and 0 for the cores, which check
// their arguments themselves and never recurse.

extern uint8_t MEMORY[] __attribute__((aligned(8)));
extern uintptr_t stack_limit;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE uint8_t *locate(uint32_t base, uint32_t offset, uint32_t size) {
  if (CHECKED && UNLIKELY(offset > 65536 - size || base > 65536 - size - offset)) wasm_rt_trap(WASM_RT_TRAP_OOB);
  return MEMORY + base + offset;
}

// WebAssembly promises no alignment. A chip that needs it (a Cortex-M0) tests for it, which beats a call to memcpy.
#if defined(__arm__) && !defined(__ARM_FEATURE_UNALIGNED)
#define COPY(to, from, size, address)                                                         \
  if (LIKELY((uintptr_t)(address) % (size < 4 ? size : 4) == 0))                              \
    memcpy(__builtin_assume_aligned(to, size < 4 ? size : 4),                                 \
           __builtin_assume_aligned(from, size < 4 ? size : 4), size);                        \
  else                                                                                        \
    memcpy(to, from, size)
#else
#define COPY(to, from, size, address) memcpy(to, from, size)
#endif

#define DEFINE_FIXED_LOAD(name, Stored, Value)                        \
  ALWAYS_INLINE Value name##_fixed(uint32_t base, uint32_t offset) {  \
    const uint8_t *address = locate(base, offset, sizeof(Stored));    \
    Stored stored;                                                    \
    COPY(&stored, address, sizeof stored, address);                   \
    return (Value)stored;                                             \
  }

#define DEFINE_FIXED_STORE(name, Stored, Value)                                   \
  ALWAYS_INLINE void name##_fixed(uint32_t base, uint32_t offset, Value value) {  \
    uint8_t *address = locate(base, offset, sizeof(Stored));                      \
    Stored stored = (Stored)value;                                                \
    COPY(address, &stored, sizeof stored, address);                               \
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

// A count of calls would not do, since one function's frame may be a hundred times another's. The stack grows down.
#if CHECKED
#undef FUNC_PROLOGUE
#define FUNC_PROLOGUE \
  char stack_mark;    \
  if (UNLIKELY((uintptr_t)&stack_mark < stack_limit)) wasm_rt_trap(WASM_RT_TRAP_EXHAUSTION)
#endif
