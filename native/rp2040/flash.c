// Erases and writes the flash chip, with the commands that the chip's boot ROM uses. The ROM's own routines would do, but
// they return only when an erase has ended, which is three frames later.
//
// While the chip is busy, nothing can be read or run from it. A game that is too large for RAM therefore suspends the erase
// for each frame, with the commands of Winbond's W25Q. A chip without them keeps such a game waiting until the erase ends.
#include "handheld.h"

#define SSI_CTRLR0 REGISTER(0x18000000)
#define SSI_ENABLE REGISTER(0x18000008)
#define SSI_RECEIVED_COUNT REGISTER(0x18000024)
#define SSI_DATA REGISTER(0x18000060)
#define SELECT_CTRL REGISTER(0x4001800c)
enum { SELECT_BY_SSI = 0, SELECT_LOW = 2 << 8, SELECT_HIGH = 3 << 8 };

/** The SSI either exchanges single bytes, or maps the chip into memory as boot2.S set it to. */
enum { EXCHANGE_BYTES = 7 << 16, MAP_MEMORY = 31 << 16 | 3 << 8 };
enum { PAGE_PROGRAM = 0x02, READ_STATUS = 0x05, WRITE_ENABLE = 0x06, SECTOR_ERASE = 0x20, SUSPEND = 0x75, RESUME = 0x7a };
enum { STATUS_BUSY = 1 };

static enum { IDLE, ERASING, SUSPENDED } state;

/** Reading the register back waits until the write has crossed the bridge to the pin. */
static void drive_select(uint32_t how) {
  SELECT_CTRL = how;
  (void)SELECT_CTRL;
}

static void set_mode(uint32_t mode) {
  barrier();
  SSI_ENABLE = 0;
  SSI_CTRLR0 = mode;
  SSI_ENABLE = 1;
  // The SSI would end a command whenever an interrupt let its queue run dry.
  drive_select(mode == MAP_MEMORY ? SELECT_BY_SSI : SELECT_HIGH);
  barrier();
}

static uint8_t exchange(uint8_t byte) {
  SSI_DATA = byte;
  while (SSI_RECEIVED_COUNT == 0) {}
  return SSI_DATA;
}

static void begin_command(uint8_t code) {
  drive_select(SELECT_LOW);
  exchange(code);
}

/** The chip needs 50 ns between commands, and each crossing of the bridge takes at least 15. */
static void end_command(void) {
  drive_select(SELECT_HIGH);
  drive_select(SELECT_HIGH);
}

static void command(uint8_t code) {
  begin_command(code);
  end_command();
}

static void begin_change(uint8_t code, uint32_t offset) {
  command(WRITE_ENABLE);
  begin_command(code);
  for (int shift = 16; shift >= 0; shift -= 8) exchange(offset >> shift);
}

static bool chip_is_busy(void) {
  begin_command(READ_STATUS);
  uint8_t status = exchange(0);
  end_command();
  return status & STATUS_BUSY;
}

static void map_when_ready(void) {
  while (chip_is_busy()) {}
  set_mode(MAP_MEMORY);
}

void flash_write(uint32_t offset, const void *bytes, size_t size) {
  set_mode(EXCHANGE_BYTES);
  for (size_t done = 0; done < size;) {
    while (chip_is_busy()) {}
    begin_change(PAGE_PROGRAM, offset + done);
    do exchange(((const uint8_t *)bytes)[done++]);
    while (done < size && done % PAGE_SIZE != 0);
    end_command();
  }
  map_when_ready();
}

void flash_erase(uint32_t offset) {
  set_mode(EXCHANGE_BYTES);
  begin_change(SECTOR_ERASE, offset);
  end_command();
  state = ERASING;
}

/** If the erase ends just before this, the chip ignores both this command and the one that resumes it. */
void flash_suspend(void) {
  if (state != ERASING) return;
  command(SUSPEND);
  map_when_ready();
  state = SUSPENDED;
}

bool flash_is_busy(void) {
  if (state == SUSPENDED) {
    set_mode(EXCHANGE_BYTES);
    command(RESUME);
    state = ERASING;
    // An erase that is suspended again at once gets nowhere.
    sleep_ticks(1);
  }
  if (state == ERASING && !chip_is_busy()) {
    set_mode(MAP_MEMORY);
    state = IDLE;
  }
  return state != IDLE;
}

/** A reset without a power cut may have left an erase suspended, and the chip would refuse the next. */
void flash_start(void) {
  state = SUSPENDED;
  while (flash_is_busy()) sleep_until_interrupt();
}
