# Bare metal on any Cortex-M. board.mk names the processor and says where its flash and RAM are.
CC = arm-none-eabi-gcc
TARGET = firmware.elf
BOARD_SOURCES = $(wildcard *.c)

# The bytes of stack that the cartridge may use before it is stopped, and what the cores and the board need beyond them.
CART_STACK ?= 10240
OTHER_STACK ?= 2048

BOARD_CFLAGS = -mthumb $(CPU)
BOARD_LDFLAGS = -nostartfiles -Wl,--gc-sections \
  -Wl,--defsym=FLASH_START=$(FLASH_START),--defsym=FLASH_SIZE=$(FLASH_SIZE) \
  -Wl,--defsym=RAM_START=$(RAM_START),--defsym=RAM_SIZE=$(RAM_SIZE) \
  -Wl,--defsym=STACK_SIZE=$(CART_STACK)+$(OTHER_STACK) -T cortex-m.ld
