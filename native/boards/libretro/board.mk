# A libretro core with the game inside. To cross-compile, set CC.
TARGET = $(GAME)_libretro.so
BOARD_SOURCES = board.c

# The bytes of stack that the cartridge may use before it is stopped. A frontend's thread has at least a megabyte.
CART_STACK ?= 524288

BOARD_CFLAGS = -fPIC -fvisibility=hidden
BOARD_LDFLAGS = -shared
