// Loads and stores for wasm2c's output, on a processor that faults at a word whose address is not a multiple of 4.
// WebAssembly promises no alignment, so each access tests its address, and goes byte by byte if it must.

typedef uint16_t __attribute__((may_alias)) AnyHalf;
typedef uint32_t __attribute__((may_alias)) AnyWord;

// A cartridge has thousands of accesses, nearly all aligned, so they share one copy of the slow way. The cores have
// few, which are often unaligned.
#if CHECKED
#define BYTEWISE static __attribute__((noinline, cold))
#else
#define BYTEWISE ALWAYS_INLINE
#endif

ALWAYS_INLINE void check_bounds(uint32_t address, uint32_t size) {
  if (CHECKED && UNLIKELY(address > 65536 - size)) wasm_rt_trap(WASM_RT_TRAP_OOB);
}

// The bytes are volatile so that the compiler does not join them into a word again, by way of memcpy.

BYTEWISE uint32_t load_bytes(uint32_t address, uint32_t size) {
  check_bounds(address, size);
  const volatile uint8_t *bytes = MEMORY + address;
  uint32_t half = bytes[0] | bytes[1] << 8;
  return size == 2 ? half : half | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

BYTEWISE void store_bytes(uint32_t address, uint32_t size, uint32_t value) {
  check_bounds(address, size);
  volatile uint8_t *bytes = MEMORY + address;
  bytes[0] = value;
  bytes[1] = value >> 8;
  if (size == 2) return;
  bytes[2] = value >> 16;
  bytes[3] = value >> 24;
}

BYTEWISE uint64_t load_eight_bytes(uint32_t address) {
  check_bounds(address, 8);
  return join_words(load_bytes(address + 4, 4), load_bytes(address, 4));
}

BYTEWISE void store_eight_bytes(uint32_t address, uint64_t value) {
  check_bounds(address, 8);
  store_bytes(address, 4, value);
  store_bytes(address + 4, 4, high_word(value));
}

/** The sum must not wrap around to an address that looks right. The accesses that have one base share this test. */
ALWAYS_INLINE uint32_t address_of(uint32_t base, uint32_t offset) {
  if (CHECKED && offset != 0 && UNLIKELY(offset > 65535 || base >> 16 != 0)) wasm_rt_trap(WASM_RT_TRAP_OOB);
  return base + offset;
}

/** One test finds both an address that is past the end of memory and one that is not aligned. */
ALWAYS_INLINE bool is_plain(uint32_t address, uint32_t size) {
  if (size == 8) address |= address + 4;
  return LIKELY((address & ((CHECKED ? 0xffff0000 : 0) | (size == 2 ? 1 : 3))) == 0);
}

ALWAYS_INLINE uint64_t load_bits(uint32_t address, uint32_t size) {
  if (size == 1) {
    check_bounds(address, 1);
    return MEMORY[address];
  }
  if (!is_plain(address, size)) return size == 8 ? load_eight_bytes(address) : load_bytes(address, size);
  const AnyWord *words = (AnyWord *)(MEMORY + address);
  return size == 2 ? *(AnyHalf *)(MEMORY + address) : size == 4 ? words[0] : join_words(words[1], words[0]);
}

ALWAYS_INLINE void store_bits(uint32_t address, uint32_t size, uint64_t bits) {
  if (size == 1) {
    check_bounds(address, 1);
    MEMORY[address] = bits;
  } else if (!is_plain(address, size)) {
    if (size == 8) store_eight_bytes(address, bits);
    else store_bytes(address, size, bits);
  } else if (size == 2) {
    *(AnyHalf *)(MEMORY + address) = bits;
  } else {
    AnyWord *words = (AnyWord *)(MEMORY + address);
    words[0] = bits;
    if (size == 8) words[1] = high_word(bits);
  }
}

#define LOAD(stored, base, offset)                                    \
  uint64_t bits = load_bits(address_of(base, offset), sizeof stored); \
  memcpy(&stored, &bits, sizeof stored)

#define STORE(stored, base, offset)      \
  uint64_t bits = 0;                     \
  memcpy(&bits, &stored, sizeof stored); \
  store_bits(address_of(base, offset), sizeof stored, bits)
