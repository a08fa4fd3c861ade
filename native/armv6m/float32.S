// Addition and multiplication of floats: see soft-float.h. A float is a sign, 8 bits of exponent and 23 of fraction.
// Its significand is the fraction with a hidden 1 above it. The operands come in r0 and r1, and the result goes in r0.
#include "assembly.h"

// Unpacks the float in r1 and shifts its significand right by r3. The bits that fall off go to the top of r4.
.macro align_smaller
  lsls r1, #9
  adds r1, #1
  movs r4, #9
  rors r1, r4             // the 1 comes round to the hidden bit's place
  movs r4, r1
  rors r4, r3
  lsrs r1, r3
  eors r4, r1
.endm

// Leaves the significand alone in r0, and takes 1 from the sign and exponent in r2, as packing adds the hidden bit.
.macro unpack_result
  subs r2, #1
  lsls r3, r2, #23
  subs r0, r3
.endm

// The smaller operand is added straight to the larger one's packed bits, which is right unless the exponent changes.
function __aeabi_fsub
  movs r2, #1
  lsls r2, #31
  eors r1, r2
entry __aeabi_fadd
  lsls r2, r0, #1
  lsls r3, r1, #1
  cmp r2, r3
  bhs 1f
  movs r3, r2             // swap them, so that r0 is the larger
  movs r2, r0
  movs r0, r1
  movs r1, r2
  lsls r2, r0, #1
1:lsrs r2, #24
  lsrs r3, #24
  subs r3, r2, r3         // r3 = the difference of the exponents
  subs r2, #51
  cmp r2, #253 - 51       // with an exponent from 51 to 253, nothing below can overflow or be denormal
  bhi .Lunusual_sum
  cmp r3, #25
  bhi .Lreturn            // the smaller is too small to count, or is zero
  push {r4, lr}
  lsrs r2, r0, #23        // r2 = the sign and exponent
  movs r4, r0
  eors r4, r1
  bmi .Lsubtract

  align_smaller
  adds r0, r1
  lsrs r3, r0, #23
  cmp r3, r2
  beq .Lround
  unpack_result           // the sum is a bit too long, so halve it
  lsrs r4, #1
  lsls r3, r0, #31
  orrs r4, r3
  lsrs r0, #1
  adds r2, #1
.Lpack:
  lsls r2, #23
  adds r0, r2
.Lround:
  lsls r4, #1             // the carry is the first bit that fell off, and zero means that no other is set
  bcc 2f
  beq 3f
  adds r0, #1
2:pop {r4, pc}
3:round_tie_to_even r0
  pop {r4, pc}

.Lsubtract:
  align_smaller
  negs r4, r4
  sbcs r0, r1
  lsrs r3, r0, #23
  cmp r3, r2
  beq .Lround
  unpack_result           // the difference is too short, so double it until it has its hidden bit
  movs r3, r0
  orrs r3, r4
  beq 2b
4:subs r2, #1
  adds r4, r4
  adcs r0, r0
  lsrs r3, r0, #23
  beq 4b
  b .Lpack

.Lunusual_sum:
  lsls r2, r0, #1
  bne 5f
  ands r0, r1             // a sum of zeros is negative only if both are
.Lreturn:
  bx lr
5:jump general_add32

// Sets the flags so that `bhi` is taken unless the exponent is from 65 to 190. A product of two such is a normal float.
.macro compare_exponent float
  lsls r2, \float, #1
  lsrs r2, #24
  subs r2, #65
  cmp r2, #190 - 65
.endm

function __aeabi_fmul
  compare_exponent r0
  bhi .Lunusual_product
  compare_exponent r1
  bhi .Lunusual_product
  lsrs r2, r0, #23
  lsrs r3, r1, #23
  adds r3, r2             // adding the signs along with the exponents gives the product's sign
  subs r3, #127
  mov ip, r3
  subs r2, #1
  lsls r2, #23
  subs r0, r2             // r0 = the first significand

  // `muls` gives only 32 bits, so multiply by the second significand a byte at a time.
  uxtb r3, r1
  muls r3, r0
  lsrs r1, #8
  uxtb r2, r1
  muls r2, r0
  lsls r1, #17
  lsrs r1, #25
  adds r1, #128           // the hidden bit
  muls r1, r0
  lsrs r0, r3, #8
  adds r2, r0
  orrs r3, r2             // the low byte of r3 is zero only if the product's lowest 16 bits are
  lsrs r2, #8
  mov r0, ip
  adds r1, r2             // r1 = the product's highest 32 bits
  bmi 2f
  lsls r1, #1
  subs r0, #1
2:lsls r0, #23
  lsrs r2, r1, #8
  adds r0, r2

  lsls r1, #25            // the carry is the first bit that fell off, and zero means that the next seven are clear
  bcc 4f
  bne 3f
  lsls r3, #24
  beq 5f
3:adds r0, #1
4:bx lr
5:round_tie_to_even r0
  bx lr

.Lunusual_product:
  jump general_multiply32
