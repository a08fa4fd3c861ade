// Addition and multiplication of doubles, by the methods of float32.S. A double is a sign, 11 bits of exponent and 52
// of fraction. The operands come in r1:r0 and r3:r2, and the result goes in r1:r0.
#include "assembly.h"

// Shifts r3:r2 right by r5, which is under 32. The bits that fall off go to the top of r4.
.macro shift_smaller
  movs r4, r2
  rors r4, r5
  lsrs r2, r5
  eors r4, r2
  movs r6, r3
  rors r6, r5
  lsrs r3, r5
  eors r6, r3
  orrs r2, r6
.endm

// Makes any value but 0 into 1. Of the bits far below the result, rounding needs to know only whether any is set.
.macro keep_whether_set value, spare
  subs \spare, \value, #1
  sbcs \value, \spare
.endm

// Leaves the significand alone in r1:r0, and takes 1 from the sign and exponent in r6, as packing adds the hidden bit.
.macro unpack_result
  subs r6, #1
  lsls r5, r6, #20
  subs r1, r5
.endm

// Rounds r1:r0 by the bits that fell off it, which are at the top of r4, and returns.
.macro round_and_return
  lsls r4, #1
  bcc 8f
  bne 7f
  lsrs r4, r0, #1         // a tie goes to the even neighbour
  bcc 8f
7:movs r4, #0
  adds r0, #1
  adcs r1, r4
8:pop {r4-r7, pc}
.endm

function __aeabi_dsub
  push {r4-r7, lr}
  movs r4, #1
  lsls r4, #31
  eors r3, r4
  b 1f
entry __aeabi_dadd
  push {r4-r7, lr}
1:lsls r4, r1, #1
  lsls r5, r3, #1
  cmp r4, r5
  bhi 3f
  bne 2f
  cmp r0, r2
  bhs 3f
2:movs r5, r0             // swap them, so that r1:r0 is the larger
  movs r0, r2
  movs r2, r5
  movs r5, r1
  movs r1, r3
  movs r3, r5
  movs r5, r4
  lsls r4, r1, #1
3:lsrs r4, #21
  lsrs r5, #21
  subs r5, r4, r5         // r5 = the difference of the exponents
  subs r4, #128
  lsrs r4, #7
  cmp r4, #14             // with an exponent from 128 to 1919, nothing below can overflow or be denormal
  bhs .Lunusual_sum
  movs r7, r1
  eors r7, r3             // r7 is negative if the signs differ
  lsls r3, #12
  adds r3, #1
  movs r4, #12
  rors r3, r4             // the 1 comes round to the hidden bit's place
  cmp r5, #32
  bhs .Lfar_apart
  shift_smaller
.Laligned:
  lsrs r6, r1, #20        // r6 = the sign and exponent
  cmp r7, #0
  blt .Lsubtract

  adds r0, r2
  adcs r1, r3
  lsrs r5, r1, #20
  cmp r5, r6
  beq .Lround
  unpack_result           // the sum is a bit too long, so halve it
  keep_whether_set r4, r5
  lsls r5, r0, #31
  orrs r4, r5
  lsrs r0, #1
  lsls r5, r1, #31
  orrs r0, r5
  lsrs r1, #1
  adds r6, #1
.Lpack:
  lsls r6, #20
  adds r1, r6
.Lround:
  round_and_return

.Lsubtract:
  negs r4, r4
  sbcs r0, r2
  sbcs r1, r3
  lsrs r5, r1, #20
  cmp r5, r6
  beq .Lround
  unpack_result           // the difference is too short, so double it until it has its hidden bit
  movs r5, r0
  orrs r5, r1
  orrs r5, r4
  beq .Lreturn
4:subs r6, #1
  adds r4, r4
  adcs r0, r0
  adcs r1, r1
  lsrs r5, r1, #20
  beq 4b
  b .Lpack

.Lfar_apart:
  subs r5, #32
  cmp r5, #54 - 32
  bhi .Lreturn            // the smaller is too small to count, or is zero
  shift_smaller
  keep_whether_set r4, r5
  orrs r4, r2
  movs r2, r3
  movs r3, #0
  b .Laligned

.Lunusual_sum:
  lsls r4, r1, #1
  orrs r4, r0
  bne 5f
  ands r1, r3             // a sum of zeros is negative only if both are
.Lreturn:
  pop {r4-r7, pc}
5:bl general_add64
  pop {r4-r7, pc}

function __aeabi_dmul
  push {r4-r7, lr}
  movs r6, #768 >> 8
  lsls r6, #29
  lsls r4, r1, #1
  subs r4, r6
  lsls r5, r3, #1
  subs r5, r6
  orrs r4, r5
  lsrs r4, #30            // with both exponents from 768 to 1279, the product is a normal double
  beq 1f
  bl general_multiply64
  pop {r4-r7, pc}

1:lsrs r4, r1, #20
  subs r4, #1
  lsls r4, #20
  subs r1, r4             // r1:r0 = the first significand
  lsrs r5, r3, #20
  subs r5, #1
  lsls r5, #20
  subs r3, r5             // r3:r2 = the second
  adds r4, r5             // adding the signs along with the exponents gives the product's sign
  ldr r5, =1022 << 20
  subs r4, r5
  mov ip, r4

  // The four products of their words are summed in r3:r1:r2:lr. Whole numbers and simple fractions have a low word
  // of zero, and its products are skipped.
  push {r0, r1}
  mov lr, r2
  movs r7, r2
  beq 3f
  multiply_wide r7, r1, r4, r5, r6
  mov lr, r0
  cmp r0, #0
  beq 2f
  multiply_wide r0, r2, r4, r5, r6
  mov lr, r0
  movs r0, #0
  adds r7, r2
  adcs r1, r0
2:movs r2, r7
  b 4f
3:movs r1, #0
4:pop {r0}
  cmp r0, #0
  beq 5f
  movs r7, r3
  multiply_wide r0, r7, r4, r5, r6
  adds r2, r0
  adcs r1, r7
5:pop {r0}
  multiply_wide r0, r3, r4, r5, r6
  movs r4, #0
  adds r1, r0
  adcs r3, r4

  // The product has 106 bits, or has 105 and is doubled.
  lsrs r6, r3, #9
  bne 6f
  adds r2, r2
  adcs r1, r1
  adcs r3, r3
6:lsls r6, #20
  add r6, ip
  lsls r0, r1, #11
  lsrs r4, r2, #21
  orrs r0, r4
  lsrs r1, #21
  lsls r3, #11
  orrs r1, r3
  adds r1, r6
  mov r4, lr
  keep_whether_set r4, r5
  lsls r2, #11
  orrs r4, r2
  round_and_return
  .ltorg
