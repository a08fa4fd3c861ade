# pins.h describes the board. CART_STACK may be set here, before the include.
include rp2040.mk
