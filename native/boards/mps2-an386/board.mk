# Arm's MPS2 board with a Cortex-M4 and its single-precision unit, as QEMU emulates it.
CPU = -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard
FLASH_START = 0x00000000
FLASH_SIZE = 4096K
RAM_START = 0x20000000
RAM_SIZE = 4096K

include cortex-m.mk
