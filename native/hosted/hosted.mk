# What the boards that run under an operating system share. To cross-compile, set CC.
BOARD_SOURCES = $(wildcard *.c)

# The bytes of stack that the cartridge may use before it is stopped. A main thread has at least a megabyte.
CART_STACK ?= 524288

MACHINE := $(shell $(CC) -dumpmachine)
targets = $(strip $(foreach system,$(1),$(findstring $(system),$(MACHINE))))
ifneq ($(call targets,mingw windows cygwin),)
  LIBRARY_SUFFIX = .dll
  PROGRAM_SUFFIX = .exe
else ifneq ($(call targets,apple darwin macos),)
  LIBRARY_SUFFIX = .dylib
else
  LIBRARY_SUFFIX = .so
endif
