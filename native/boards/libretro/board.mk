# A libretro core with the game inside.
include hosted.mk

TARGET = $(GAME)_libretro$(LIBRARY_SUFFIX)
BOARD_CFLAGS = -fPIC -fvisibility=hidden
BOARD_LDFLAGS = -shared
