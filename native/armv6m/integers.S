// The multiplication and division that the compiler calls a function for, under the names of Arm's run-time ABI.
#include "assembly.h"

// r1:r0 = r1:r0 * r3:r2. The high words reach only the high word of the result.
function __aeabi_lmul
entry __muldi3
  muls r1, r2
  muls r3, r0
  adds r1, r3
  push {r4, r5, lr}
  multiply_wide r0, r2, r3, r4, r5
  adds r1, r2
  pop {r4, r5, pc}

// The processor cannot divide, but an RP2040 has a divider among its single-cycle registers. Nothing saves its state,
// so an interrupt handler must not divide. WebAssembly traps before it would divide by zero.
#ifdef RP2040_DIVIDER
#define SIO_BASE 0xd0000000
#define DIV_UDIVIDEND 0x60
#define DIV_UDIVISOR 0x64
#define DIV_SDIVIDEND 0x68
#define DIV_SDIVISOR 0x6c
#define DIV_QUOTIENT 0x70
#define DIV_REMAINDER 0x74

// r0 = r0 / r1, and r1 = the remainder.
.macro divide dividend, divisor
  movs r2, #SIO_BASE >> 24
  lsls r2, #24
  str r0, [r2, #\dividend]
  str r1, [r2, #\divisor]
  .rept 4                 // the answer takes 8 cycles, and a branch to the next instruction takes 2
  b 1f
1:
  .endr
  ldr r1, [r2, #DIV_REMAINDER]
  ldr r0, [r2, #DIV_QUOTIENT]
  bx lr
.endm

function __aeabi_uidivmod
entry __aeabi_uidiv
entry __udivsi3
  divide DIV_UDIVIDEND, DIV_UDIVISOR

function __aeabi_idivmod
entry __aeabi_idiv
entry __divsi3
  divide DIV_SDIVIDEND, DIV_SDIVISOR
#endif
