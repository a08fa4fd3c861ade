// memset, memcpy and memmove, a word or more at a time. The C library's go byte by byte unless both pointers are
// aligned, since this processor cannot reach a word at any other address.
#include <stdint.h>
#include <string.h>

/** A word that may overlay anything. */
typedef uint32_t __attribute__((may_alias)) Word;

/** Aligning the pointers does not pay for fewer bytes than this. */
#define FEW 8

static inline uintptr_t misalignment(const void *pointer) { return (uintptr_t)pointer & 3; }

void *memset(void *start, int value, size_t size) {
  uint8_t *to = start;
  if (size >= FEW) {
    for (; misalignment(to); size--) *to++ = value;
    // `stmia` stores several registers for a cycle each, where a plain store takes two. It needs them by name.
    register Word first __asm__("r4") = (uint8_t)value * 0x01010101u;
    register Word second __asm__("r5") = first, third __asm__("r6") = first, fourth __asm__("r7") = first;
    for (; size >= 64; size -= 64) {
      __asm__ volatile(".rept 4\n stmia %0!, {r4-r7}\n .endr"
                       : "+l"(to)
                       : "l"(first), "l"(second), "l"(third), "l"(fourth)
                       : "memory");
    }
    for (; size >= 4; size -= 4, to += 4) *(Word *)to = first;
  }
  while (size > 0) to[--size] = value;
  return start;
}

/** Copies upwards and reads each byte before it writes it, so memmove can use it when `to` is the lower. */
void *memcpy(void *start, const void *source, size_t size) {
  uint8_t *to = start;
  const uint8_t *from = source;
  if (size >= FEW) {
    for (; misalignment(to); size--) *to++ = *from++;
    if (misalignment(from) == 0) {
      for (; size >= 32; size -= 32) {
        __asm__ volatile(".rept 2\n ldmia %1!, {r4-r7}\n stmia %0!, {r4-r7}\n .endr"
                         : "+l"(to), "+l"(from)
                         :
                         : "r4", "r5", "r6", "r7", "memory");
      }
      for (; size >= 4; size -= 4, to += 4, from += 4) *(Word *)to = *(const Word *)from;
    } else {
      // Each word that is written is the end of one aligned word of the source and the start of the next.
      uint32_t shift = 8 * misalignment(from);
      const Word *words = (const Word *)(from - misalignment(from));
      Word *out = (Word *)to, *end = out + size / 4, last = *words++;
      do {
        Word next = *words++;
        *out++ = last >> shift | next << (32 - shift);
        last = next;
      } while (out != end);
      to = (uint8_t *)end;
      from += size & ~3u;
      size &= 3;
    }
  }
  for (size_t at = 0; at != size; at++) to[at] = from[at];
  return start;
}

void *memmove(void *start, const void *source, size_t size) {
  if ((uintptr_t)start - (uintptr_t)source >= size) return memcpy(start, source, size);
  uint8_t *to = start;
  const uint8_t *from = source;
  if (misalignment(to) == misalignment(from)) {
    for (; size > 0 && misalignment(to + size); size--) to[size - 1] = from[size - 1];
    for (; size >= 4; size -= 4) *(Word *)(to + size - 4) = *(const Word *)(from + size - 4);
  }
  while (size-- > 0) to[size] = from[size];
  return start;
}
