// Keeps the disk and the settings in flash. The second mebibyte of the chip is eight slots, one for each of the eight games
// that saved last. A slot is a ring of records, and the game's save is the newest whose checksum is right.
//
// A record is only ever added, and the sector of the newest is never erased. So a power cut at any instant leaves the old
// save or the new, and wear is spread over the whole ring.
#include <string.h>

#include "game.h"
#include "handheld.h"

/** rp2040.ld keeps the firmware below FIRST_SLOT, so flashing it leaves the slots alone. */
enum { FIRST_SLOT = 1 << 20, SLOT_SIZE = 128 << 10, SLOTS = 8 };
/** A game that saves on every frame writes one record in this time. */
enum { SAVE_TICKS = TICKS_IN(1500) };
/** "CWS1", in which the digit is the format's version. */
enum { FORMAT = 0x31535743 };

/** It begins a page and lies within one sector. It ends after the bytes of the disk that are in use. */
struct record {
  uint32_t format;
  /** The CRC-32 of the rest. */
  uint32_t checksum;
  /** It counts the records of all slots, from 1. */
  uint32_t sequence;
  char key[16];
  struct settings settings;
  uint8_t unused;
  struct console_disk disk;
};

/** Offsets in the chip: of the game's slot, of its newest record or 0, and of the first page after what has been written. */
static uint32_t slot, newest, next;
static uint32_t last_sequence;
static bool has_changed;
static uint32_t changed_at, written_at = -SAVE_TICKS;

static const struct record *record_at(uint32_t offset) { return FLASH_AT(offset); }
static uint32_t size_with(const struct console_disk *disk) { return offsetof(struct record, disk.bytes) + disk->size; }
static uint32_t round_up(uint32_t offset, uint32_t unit) { return (offset + unit - 1) & -unit; }

static uint32_t checksum_of(const struct record *record) {
  const uint8_t *byte = (const uint8_t *)&record->sequence, *end = (const uint8_t *)record + size_with(&record->disk);
  uint32_t crc = ~0u;
  while (byte < end) {
    crc ^= *byte++;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

static bool is_whole(const struct record *record) {
  return record->format == FORMAT && record->disk.size <= DISK_SIZE && record->checksum == checksum_of(record);
}

static bool is_erased(uint32_t from, uint32_t to) {
  for (const uint32_t *word = FLASH_AT(from); word < (const uint32_t *)FLASH_AT(to); word++) {
    if (*word != ~0u) return false;
  }
  return true;
}

static uint32_t sequence_at(uint32_t offset) { return offset ? record_at(offset)->sequence : 0; }

/** Returns 0 for an empty slot. It goes backwards so that it need work out only a checksum or two. */
static uint32_t find_newest(uint32_t start) {
  uint32_t found = 0;
  for (uint32_t offset = start + SLOT_SIZE - PAGE_SIZE; offset >= start; offset -= PAGE_SIZE) {
    const struct record *record = record_at(offset);
    if (record->format == FORMAT && record->sequence > sequence_at(found) && is_whole(record)) found = offset;
  }
  return found;
}

void saves_load(void) {
  // A slot is the game's whose record is its newest. A game with no slot will take an empty one, or else the stalest.
  bool is_own = false;
  for (uint32_t start = FIRST_SLOT; start < FIRST_SLOT + SLOTS * SLOT_SIZE; start += SLOT_SIZE) {
    uint32_t found = find_newest(start), sequence = sequence_at(found);
    if (sequence > last_sequence) last_sequence = sequence;
    if (is_own) continue;
    is_own = found && memcmp(record_at(found)->key, GAME_SAVE_KEY, sizeof record_at(0)->key) == 0;
    if (is_own || !slot || sequence < sequence_at(newest)) slot = start, newest = found;
  }
  const struct record *record = record_at(newest);
  next = newest ? round_up(newest + size_with(&record->disk), PAGE_SIZE) : slot;
  // A power cut may have left a part of a record after the newest.
  if (!is_erased(next, round_up(next, SECTOR_SIZE))) next = round_up(next, SECTOR_SIZE);
  if (!is_own) return;
  settings = record->settings;
  console_disk.size = record->disk.size;
  memcpy(console_disk.bytes, record->disk.bytes, console_disk.size);
}

void saves_note_change(void) {
  if (!has_changed) changed_at = ticks;
  has_changed = true;
}

void board_save(const struct console_disk *disk) { saves_note_change(); }

/** Moves `next` to where the record fits. Returns false if it had to begin erasing that sector. */
static bool make_room(void) {
  static uint32_t erased_sector;
  if (next % SECTOR_SIZE != 0 && next % SECTOR_SIZE + size_with(&console_disk) <= SECTOR_SIZE) return true;
  next = slot + (round_up(next, SECTOR_SIZE) - slot) % SLOT_SIZE;
  // Only a chip so worn that a whole ring of writes has failed comes round to the newest record.
  if (next == (newest & -SECTOR_SIZE)) next = slot + (next + SECTOR_SIZE - slot) % SLOT_SIZE;
  if (next == erased_sector) return true;
  erased_sector = next;
  if (is_erased(next, next + SECTOR_SIZE)) return true;
  flash_erase(next);
  return false;
}

static void write_record(void) {
  struct record record = {FORMAT, 0, ++last_sequence, GAME_SAVE_KEY, settings, 0, console_disk};
  record.checksum = checksum_of(&record);
  uint32_t size = size_with(&record.disk);
  flash_write(next, &record, size);
  written_at = ticks;
  // If the chip did not take it, the next attempt goes to other pages.
  if (memcmp(record_at(next), &record, size) == 0) newest = next, has_changed = false;
  else changed_at = ticks;
  next = round_up(next + size, PAGE_SIZE);
}

void saves_work(void) {
  // The erase runs beside the game. Only a game that leaves it no time has to wait, so that its save is not late.
  bool is_overdue = has_changed && ticks - changed_at >= SAVE_TICKS;
  while (flash_is_busy() || (has_changed && !make_room())) {
    if (!is_overdue) return;
    sleep_until_interrupt();
  }
  if (has_changed && ticks - written_at >= SAVE_TICKS) write_record();
}
