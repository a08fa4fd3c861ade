// The cartridge's imports: its memory, drawing, the disk, and AssemblyScript's `abort` and `seed`.
#include "wiring.h"

struct console_disk console_disk;

wasm_rt_memory_t *w2c_env_memory(struct w2c_env *env) {
  static wasm_rt_memory_t memory = {console_memory, MEMORY_SIZE, 1};
  return &memory;
}

#define DRAWING(name, parameters, arguments) \
  void w2c_env_##name(struct w2c_env *env, EXPAND parameters) { w2c_video_##name(&video, EXPAND arguments); }
#define EXPAND(...) __VA_ARGS__

DRAWING(blit, (u32 sprite, u32 x, u32 y, u32 w, u32 h, u32 flags), (sprite, x, y, w, h, flags))
DRAWING(blitSub, (u32 sprite, u32 x, u32 y, u32 w, u32 h, u32 sx, u32 sy, u32 stride, u32 flags),
        (sprite, x, y, w, h, sx, sy, stride, flags))
DRAWING(line, (u32 x1, u32 y1, u32 x2, u32 y2), (x1, y1, x2, y2))
DRAWING(hline, (u32 x, u32 y, u32 length), (x, y, length))
DRAWING(vline, (u32 x, u32 y, u32 length), (x, y, length))
DRAWING(oval, (u32 x, u32 y, u32 w, u32 h), (x, y, w, h))
DRAWING(rect, (u32 x, u32 y, u32 w, u32 h), (x, y, w, h))
DRAWING(text, (u32 text, u32 x, u32 y), (text, x, y))
DRAWING(textUtf8, (u32 text, u32 size, u32 x, u32 y), (text, size, x, y))
DRAWING(textUtf16, (u32 text, u32 size, u32 x, u32 y), (text, size, x, y))

/** How many bytes a disk call moves. */
static int32_t disk_count(const char *call, int32_t pointer, int32_t size, int32_t most) {
  int32_t count = size < most ? size : most;
  check_range(call, pointer, count);
  spend_on_call(call, CALL_PRICE + count * BYTE_PRICE);
  return count;
}

u32 w2c_env_diskr(struct w2c_env *env, u32 pointer, u32 size) {
  int32_t count = disk_count("diskr", pointer, size, console_disk.size > DISK_SIZE ? 0 : console_disk.size);
  memcpy(console_memory + pointer, console_disk.bytes, count);
  return count;
}

u32 w2c_env_diskw(struct w2c_env *env, u32 pointer, u32 size) {
  int32_t count = disk_count("diskw", pointer, size, DISK_SIZE);
  // Many games write the same save on every frame, which would wear flash out.
  if (count != console_disk.size || memcmp(console_disk.bytes, console_memory + pointer, count) != 0) {
    allow_stop(false);
    memcpy(console_disk.bytes, console_memory + pointer, count);
    console_disk.size = count;
    usage.changed_disk = true;
    allow_stop(true);
  }
  return count;
}

void w2c_env_abort(struct w2c_env *env, u32 message, u32 file, u32 line, u32 column) {
  console_fault.numbers[2] = line;
  console_fault.numbers[3] = column;
  stop(STOP_ABORT, "abort", message, file);
}

f64 w2c_env_seed(struct w2c_env *env) { return ++seed_count * (uint32_t)SEED_STEP; }
