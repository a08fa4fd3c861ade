// What the assembly files share. By Arm's calling convention a function may change r0 to r3 and ip, and must keep the
// other registers. A 64-bit value takes two, with its low word in the first.
.syntax unified
.thumb

// Another way into the function that is being written.
.macro entry name
  .global \name
  .type \name, %function
  .thumb_func
\name:
.endm

// Each function has its own section, so that the linker can leave out those that a game never calls.
.macro function name
  .section .text.\name, "ax", %progbits
  .balign 4
  entry \name
.endm

// Hands the arguments on to another function. A plain `b` reaches only 2 KiB.
.macro jump name
  push {r4, lr}
  bl \name
  pop {r4, pc}
.endm

.macro round_tie_to_even value
  adds \value, #1
  lsrs \value, #1
  lsls \value, #1
.endm

// high:low = low * high, in 17 cycles. `muls` gives only 32 bits, so this sums the four products of their halves.
.macro multiply_wide low, high, spare1, spare2, spare3
  uxth \spare1, \low
  lsrs \low, #16
  uxth \spare2, \high
  lsrs \high, #16
  movs \spare3, \spare1
  muls \spare3, \spare2
  muls \spare1, \high
  muls \spare2, \low
  muls \high, \low
  lsls \low, \spare1, #16
  lsrs \spare1, #16
  adds \low, \spare3
  adcs \high, \spare1
  lsls \spare3, \spare2, #16
  lsrs \spare2, #16
  adds \low, \spare3
  adcs \high, \spare2
.endm
