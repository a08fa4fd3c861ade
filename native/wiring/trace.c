// The four trace imports. They give the board UTF-8 in small pieces, so a line of any length needs little RAM.
#include "wiring.h"

enum { REPLACEMENT = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF };

static const char *call;
static char piece[64];
static size_t piece_size;

static void begin(const char *name) {
  call = name;
  piece_size = 0;
}

static void end(void) {
  if (++usage.traces > MAX_TRACES) stop(STOP_TRACES, call, 0, 0);
  board_trace(piece, piece_size, true);
}

static void put_byte(uint8_t byte) {
  if (piece_size == sizeof piece) {
    board_trace(piece, piece_size, false);
    piece_size = 0;
  }
  piece[piece_size++] = byte;
}

static void put_bytes(const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at++) put_byte(((const uint8_t *)bytes)[at]);
}

static void put_character(uint32_t code) {
  if (code >= 0xD800 && code < 0xE000) code = REPLACEMENT;
  int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  put_byte((following ? 0xFF80 >> following : 0) | code >> 6 * following);
  while (following-- > 0) put_byte(0x80 | (code >> 6 * following & 0x3F));
}

static void spend(uint32_t characters) {
  usage.trace_characters += characters;
  if (usage.trace_characters > MAX_TRACE_CHARACTERS) stop(STOP_TRACE_CHARACTERS, call, 0, 0);
}

static uint8_t character_at(uint32_t pointer) {
  if (pointer >= MEMORY_SIZE) stop(pointer == MEMORY_SIZE ? STOP_ENDLESS_TEXT : STOP_POINTER, call, pointer, 0);
  spend(1);
  return console_memory[pointer];
}

static void put_latin1(uint32_t pointer) {
  for (uint8_t code; (code = character_at(pointer++)) != 0;) put_character(code);
}

static uint32_t unit_at(uint32_t pointer) { return console_memory[pointer] | console_memory[pointer + 1] << 8; }

void w2c_env_trace(struct w2c_env *env, u32 pointer) {
  begin("trace");
  put_latin1(pointer);
  end();
}

void w2c_env_traceUtf8(struct w2c_env *env, u32 pointer, u32 size) {
  begin("traceUtf8");
  check_range(call, pointer, size);
  spend(size);
  size_t mark = size >= 3 && memcmp(console_memory + pointer, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  put_bytes(console_memory + pointer + mark, size - mark);
  end();
}

void w2c_env_traceUtf16(struct w2c_env *env, u32 pointer, u32 size) {
  begin("traceUtf16");
  check_range(call, pointer, size);
  spend(size);
  uint32_t at = pointer, limit = pointer + size;
  if (size >= 2 && unit_at(at) == BYTE_ORDER_MARK) at += 2;
  for (; at < limit; at += 2) {
    uint32_t code = at + 2 <= limit ? unit_at(at) : REPLACEMENT;
    bool begins_pair = code >> 10 == 0xD800 >> 10;
    if (begins_pair && at + 4 <= limit && unit_at(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
    } else if (begins_pair && at + 3 == limit) {
      at++; // a pair that is cut short is one mistake, not two
    }
    put_character(code);
  }
  end();
}

/** Copies out the next of `tracef`'s values. */
static void take(uint32_t *values, void *value, size_t size) {
  check_range(call, *values, size);
  memcpy(value, console_memory + *values, size);
  *values += size;
}

static void put_directive(uint8_t directive, uint32_t *values) {
  char digits[25];
  if (directive == 'f') {
    double value;
    take(values, &value, sizeof value);
    put_bytes(digits, format_double(digits, value));
  } else if (directive != 0 && strchr("cdxs", directive)) {
    int32_t value;
    take(values, &value, sizeof value);
    if (directive == 'c') put_character((uint16_t)value);
    else if (directive == 's') put_latin1(value);
    else put_bytes(digits, format_integer(digits, value, directive == 'x' ? 16 : 10));
  } else {
    put_byte('%');
    if (directive != '%') put_character(directive);
  }
}

void w2c_env_tracef(struct w2c_env *env, u32 format, u32 values) {
  begin("tracef");
  for (uint8_t code; (code = character_at(format++)) != 0;) {
    if (code == '%') put_directive(character_at(format++), &values);
    else put_character(code);
  }
  end();
}
