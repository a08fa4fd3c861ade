// The runtime that wasm2c's output is written against, cut down to one thread, fixed memories and no heap.
// The names are wasm2c's.
#ifndef WASM_RT_H
#define WASM_RT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Cartwheel's firmware needs a little-endian processor"
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define wasm_rt_memcpy memcpy
#define wasm_rt_unreachable __builtin_unreachable
#define wasm_rt_is_initialized() true

typedef enum {
  WASM_RT_TRAP_OOB,
  WASM_RT_TRAP_INT_OVERFLOW,
  WASM_RT_TRAP_DIV_BY_ZERO,
  WASM_RT_TRAP_INVALID_CONVERSION,
  WASM_RT_TRAP_UNREACHABLE,
  WASM_RT_TRAP_CALL_INDIRECT,
  WASM_RT_TRAP_EXHAUSTION,
  WASM_RT_TRAP_TABLE_INDEX,
} wasm_rt_trap_t;

_Noreturn __attribute__((cold)) void wasm_rt_trap(wasm_rt_trap_t trap);

typedef enum { WASM_RT_I32, WASM_RT_I64, WASM_RT_F32, WASM_RT_F64, WASM_RT_FUNCREF, WASM_RT_EXTERNREF } wasm_rt_type_t;
typedef const char *wasm_rt_func_type_t;
typedef void (*wasm_rt_function_ptr_t)(void);
typedef struct wasm_rt_tailcallee_t {
  void (*fn)(void **instance, void *stack, struct wasm_rt_tailcallee_t *next);
} wasm_rt_tailcallee_t;

typedef struct {
  wasm_rt_func_type_t func_type;
  wasm_rt_function_ptr_t func;
  wasm_rt_tailcallee_t func_tailcallee;
  void *module_instance;
} wasm_rt_funcref_t;
typedef void *wasm_rt_externref_t;
#define wasm_rt_funcref_null_value ((wasm_rt_funcref_t){0})
#define wasm_rt_externref_null_value NULL

typedef struct {
  uint8_t *data;
  uint32_t size;
  uint32_t pages;
} wasm_rt_memory_t;

// Every memory is a static array, which the wiring puts in place before it instantiates a module. None can grow.
#define wasm_rt_allocate_memory(memory, ...) ((void)(memory))
#define wasm_rt_free_memory(memory) ((void)(memory))
#define wasm_rt_grow_memory(memory, delta) ((delta) == 0 ? (memory)->pages : UINT32_MAX)

// A table is a static array too, with room for TABLE_ROOM more entries than it starts with.
#define DEFINE_TABLE(type)                                                                                   \
  typedef struct {                                                                                           \
    wasm_rt_##type##_t *data;                                                                                \
    uint32_t size;                                                                                           \
    uint32_t capacity;                                                                                       \
  } wasm_rt_##type##_table_t;                                                                                \
                                                                                                             \
  static inline uint32_t wasm_rt_grow_##type##_table(wasm_rt_##type##_table_t *table, uint32_t delta,        \
                                                     wasm_rt_##type##_t value) {                             \
    if (delta > table->capacity - table->size) return UINT32_MAX;                                            \
    for (uint32_t added = 0; added < delta; added++) table->data[table->size++] = value;                     \
    return table->size - delta;                                                                              \
  }

DEFINE_TABLE(funcref)
DEFINE_TABLE(externref)

#define ALLOCATE_TABLE(type, table, initial, maximum)                                                        \
  do {                                                                                                       \
    static wasm_rt_##type##_t entries[(initial) + TABLE_ROOM < (maximum) ? (initial) + TABLE_ROOM : (maximum)]; \
    memset(entries, 0, sizeof entries);                                                                      \
    *(table) = (wasm_rt_##type##_table_t){entries, initial, sizeof entries / sizeof *entries};               \
  } while (0)

#define wasm_rt_allocate_funcref_table(...) ALLOCATE_TABLE(funcref, __VA_ARGS__)
#define wasm_rt_allocate_externref_table(...) ALLOCATE_TABLE(externref, __VA_ARGS__)
#define wasm_rt_free_funcref_table(table) ((void)(table))
#define wasm_rt_free_externref_table(table) ((void)(table))

#endif
