// The four trace imports. They give the board UTF-8 in small pieces, so a line of any length needs little RAM.
// host/machine/traces.ts does the same in the machine, and a property test holds the two equal.
#include "wiring.h"

enum { REPLACEMENT = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF };

static const char *call;
static char piece[64];
static size_t piece_size;
/** The first half of a surrogate pair, while it waits for the second. */
static uint16_t high_half;
static bool was_dropping, is_shown;

static void put_byte(uint8_t byte) {
  if (piece_size == sizeof piece) {
    board_trace(piece, piece_size, false);
    piece_size = 0;
  }
  piece[piece_size++] = byte;
}

static void put_character(uint32_t code) {
  int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  put_byte((following ? 0xFF80 >> following : 0) | code >> 6 * following);
  while (following-- > 0) put_byte(0x80 | (code >> 6 * following & 0x3F));
}

/** Adds a unit of UTF-16, of which Latin-1 is a part. */
static void put_unit(uint16_t unit) {
  if (usage.drops_traces) return;
  bool is_high = unit >> 10 == 0xD800 >> 10, is_low = unit >> 10 == 0xDC00 >> 10;
  if (high_half && is_low) {
    put_character(0x10000 + ((high_half & 0x3FF) << 10) + (unit & 0x3FF));
  } else {
    if (high_half) put_character(REPLACEMENT);
    if (!is_high) put_character(is_low ? REPLACEMENT : unit);
  }
  high_half = is_high ? unit : 0;
}

static void put_latin1(const void *text, size_t size) {
  for (size_t at = 0; at < size && !usage.drops_traces; at++) put_unit(((const uint8_t *)text)[at]);
}

static void begin(const char *name) {
  call = name;
  spend_on_call(call, CALL_PRICE);
  piece_size = high_half = 0;
  was_dropping = usage.drops_traces;
  if (usage.traces++ >= MAX_TRACES || usage.trace_bytes >= MAX_TRACE_BYTES) usage.drops_traces = true;
  is_shown = !usage.drops_traces;
}

static void end(void) {
  if (high_half) put_character(REPLACEMENT);
  if (is_shown) board_trace(piece, piece_size, true);
  if (usage.drops_traces && !was_dropping) board_trace(TRACES_DROPPED, sizeof TRACES_DROPPED - 1, true);
}

/** Pays for reading a piece of a line. The piece that crosses the limit is the last to be kept. */
static void spend(uint32_t size) {
  spend_on_call(call, size * BYTE_PRICE);
  if (usage.trace_bytes >= MAX_TRACE_BYTES) usage.drops_traces = true;
  usage.trace_bytes += size;
}

static uint8_t character_at(uint32_t pointer) {
  if (pointer >= MEMORY_SIZE) stop(pointer == MEMORY_SIZE ? STOP_ENDLESS_TEXT : STOP_POINTER, call, pointer, 0);
  return console_memory[pointer];
}

static void put_string(uint32_t pointer) {
  uint32_t size = 0;
  while (character_at(pointer + size) != 0) size++;
  spend(size);
  put_latin1(console_memory + pointer, size);
}

static uint16_t unit_at(uint32_t pointer) { return console_memory[pointer] | console_memory[pointer + 1] << 8; }

void w2c_env_trace(struct w2c_env *env, u32 pointer) {
  begin("trace");
  put_string(pointer);
  end();
}

void w2c_env_traceUtf8(struct w2c_env *env, u32 pointer, u32 size) {
  begin("traceUtf8");
  check_range(call, pointer, size);
  spend(size);
  uint32_t at = size >= 3 && memcmp(console_memory + pointer, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  for (; at < size && is_shown; at++) put_byte(console_memory[pointer + at]);
  end();
}

void w2c_env_traceUtf16(struct w2c_env *env, u32 pointer, u32 size) {
  begin("traceUtf16");
  check_range(call, pointer, size);
  spend(size);
  uint32_t at = size >= 2 && unit_at(pointer) == BYTE_ORDER_MARK ? 2 : 0;
  for (; at + 2 <= size && is_shown; at += 2) put_unit(unit_at(pointer + at));
  // A pair that is cut short is one mistake and not two, and `end` marks it.
  if (size % 2 != 0 && !high_half) put_unit(REPLACEMENT);
  end();
}

static uint8_t next_character(uint32_t *format) {
  uint8_t code = character_at((*format)++);
  spend_on_call(call, FORMAT_PRICE);
  return code;
}

/** Copies out the next of `tracef`'s values. */
static void take(uint32_t *values, void *value, size_t size) {
  check_range(call, *values, size);
  if (size == sizeof(double)) spend_on_call(call, FLOAT_PRICE);
  memcpy(value, console_memory + *values, size);
  *values += size;
}

static void put_directive(uint8_t directive, uint32_t *values) {
  char digits[25];
  if (directive == 'f') {
    double value;
    take(values, &value, sizeof value);
    if (!usage.drops_traces) put_latin1(digits, format_double(digits, value));
  } else if (directive != 0 && strchr("cdxs", directive)) {
    int32_t value;
    take(values, &value, sizeof value);
    if (directive == 'c') put_unit(value);
    else if (directive == 's') put_string(value);
    else put_latin1(digits, format_integer(digits, value, directive == 'x' ? 16 : 10));
  } else {
    put_unit('%');
    if (directive != '%') put_unit(directive);
  }
}

void w2c_env_tracef(struct w2c_env *env, u32 format, u32 values) {
  begin("tracef");
  for (uint8_t code; (code = next_character(&format)) != 0;) {
    spend(1);
    if (code == '%') put_directive(next_character(&format), &values);
    else put_unit(code);
  }
  end();
}
