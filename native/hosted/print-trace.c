// Prints traces to the standard output, with a question mark for each character that could drive a terminal.
#include <stdio.h>

#include "console.h"

void board_trace(const char *text, size_t size, bool ends_line) {
  // In UTF-8 the controls from U+0080 to U+009F are this byte and then one below 0xA0, perhaps in the next piece.
  enum { LEAD = 0xC2 };
  static bool follows_lead;
  for (size_t at = 0; at < size; at++) {
    uint8_t byte = text[at];
    bool is_control = (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
    if (follows_lead && byte >= 0x80 && byte < 0xA0) is_control = true;
    else if (follows_lead) putchar(LEAD);
    follows_lead = byte == LEAD;
    if (!follows_lead) putchar(is_control ? '?' : byte);
  }
  if (!ends_line) return;
  follows_lead = false;
  putchar('\n');
  fflush(stdout);
}
