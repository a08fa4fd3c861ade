# One executable for a desktop or a Linux handheld. It finds SDL2 when it starts, so building it takes only a compiler.
include hosted.mk

# A game that is named as a folder or a rule of this project gets a longer name.
TARGET = $(GAME)$(if $(filter $(GAME),always build clean generated makefile wiring),_game)$(PROGRAM_SUFFIX)
BOARD_LDFLAGS = $(if $(PROGRAM_SUFFIX),-mwindows,-ldl)
