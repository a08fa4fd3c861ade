# The BBC micro:bit's Cortex-M0, as QEMU emulates it. The real one has 16 KiB of RAM, which is too little.
CPU = -mcpu=cortex-m0
FLASH_START = 0x00000000
FLASH_SIZE = 256K
RAM_START = 0x20000000
RAM_SIZE = 256K

include cortex-m.mk
