# Builds firmware.uf2 for any RP2040 with an ST7789. pins.h describes the board.
TOOLS = arm-none-eabi-
CC = $(TOOLS)gcc
BOARD_SOURCES = $(wildcard *.c)

# The bytes of stack that the cartridge may use before it is stopped, and what the cores and interrupts need beyond them.
CART_STACK ?= 10240
OTHER_STACK ?= 4096

BOARD_CFLAGS = -mthumb -mcpu=cortex-m0plus -DRP2040_DIVIDER -DGAME_READS_DATA=$(GAME_READS_DATA)
BOARD_LDFLAGS = -nostartfiles -Wl,--gc-sections,--no-warn-rwx-segments build/boot2.o \
  -Wl,--defsym=STACK_SIZE=$(CART_STACK)+$(OTHER_STACK) -Wl,--defsym=RAM_SIZE=$(RAM_SIZE) -L$(@D) -T rp2040.ld

firmware.uf2: build/firmware.elf uf2.S
	$(TOOLS)objcopy -O binary $< build/firmware.bin
	$(CC) -c uf2.S -o build/uf2.o
	$(TOOLS)objcopy -O binary build/uf2.o $@

# The Makefile links once with all the RAM that the firmware wants. fit.sh then says what must stay in flash, if anything,
# and the firmware is linked again with the RAM that the chip has.
TARGET = build/roomy/firmware.elf
RAM_SIZE = 16M
CHIP_RAM_SIZE = 270336
$(TARGET): build/boot2.o build/roomy/overflow.ld

build/firmware.elf: private RAM_SIZE = $(CHIP_RAM_SIZE)
build/firmware.elf: $(TARGET) fit.sh generated/game.mk
	sh fit.sh $(TOOLS)nm $< $(CHIP_RAM_SIZE) "$(GAME_RARE_FUNCTIONS)" > build/overflow.ld
	$(COMPILE) $(CFLAGS) $(OBJECTS) $(BOARD_LDFLAGS) $(LDFLAGS) -lm -o $@

build/roomy/overflow.ld:
	@mkdir -p $(@D)
	@: > $@

build/boot2.o: boot2.S
	@mkdir -p $(@D)
	$(CC) -mcpu=cortex-m0plus -c $< -o $@

clean: clean-rp2040
clean-rp2040:
	rm -f firmware.uf2 build/firmware.elf build/firmware.bin build/boot2.o build/uf2.o build/overflow.ld

.PHONY: clean-rp2040
