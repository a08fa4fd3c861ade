# Builds the game for the board that board.mk describes. Everything but the result goes into build/.
#
# board.mk sets TARGET, BOARD_SOURCES, BOARD_CFLAGS, BOARD_LDFLAGS and CART_STACK, and may set CC.
# CFLAGS and LDFLAGS are yours: they come last.

include generated/game.mk
include board.mk

SOURCES := $(wildcard generated/*.c wiring/*.c) $(BOARD_SOURCES)
# A Cortex-M0 or M0+ has no floating point, division or long multiplication, and ours are faster than its library's.
ifneq ($(findstring cortex-m0,$(BOARD_CFLAGS) $(CFLAGS)),)
SOURCES += $(wildcard armv6m/*.c armv6m/*.S)
# A function saves every register that it may need, so a call that draws one pixel must not hold the code for the rest.
build/generated/video.o: TUNING = -fno-inline-functions-called-once
endif
OBJECTS := $(patsubst %,build/%.o,$(basename $(SOURCES)))

# WebAssembly rounds after every operation, so a multiplication and an addition must not be fused.
COMPILE = $(CC) -std=gnu11 -O2 -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections \
  -Iwiring -Igenerated -DCART_STACK=$(CART_STACK) $(BOARD_CFLAGS)
OWN_FLAGS = -Wall -Wextra -Wno-unused-parameter
build/generated/%.o: OWN_FLAGS = -w
# Endless recursion must run out of stack, as it does on other hosts, and not become a loop.
build/generated/cart.o: OWN_FLAGS = -w -fno-optimize-sibling-calls
# The compiler must not turn the loops of memcpy into calls of memcpy.
build/armv6m/memory.o: OWN_FLAGS += -ffreestanding -fno-tree-loop-distribute-patterns

$(TARGET): $(OBJECTS) $(wildcard *.ld)
	$(COMPILE) $(CFLAGS) $(OBJECTS) $(BOARD_LDFLAGS) $(LDFLAGS) -lm -o $@

build/%.o: %.c build/flags
	@mkdir -p $(@D)
	$(COMPILE) $(OWN_FLAGS) $(TUNING) $(CFLAGS) -MMD -MP -c $< -o $@

build/%.o: %.S build/flags
	@mkdir -p $(@D)
	$(COMPILE) $(CFLAGS) -MMD -MP -c $< -o $@

# This file changes when the compiler or its flags do, and then everything is rebuilt.
build/flags: export FLAGS = $(COMPILE) $(CFLAGS) $(BOARD_LDFLAGS) $(LDFLAGS)
build/flags: always
	@mkdir -p build
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" > $@

clean:
	rm -f $(TARGET) $(OBJECTS) $(OBJECTS:.o=.d) build/flags

.PHONY: always clean
-include $(OBJECTS:.o=.d)
