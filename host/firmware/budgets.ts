/**
 * What a game may take of a Cortex-M4. The instructions are those of a frame at 48 MHz and two cycles for each. The stack
 * is the CART_STACK of every microcontroller board.
 */
export const BUDGETS = { flash: 64 * 1024, ram: 96 * 1024, instructions: 400_000, stack: 10_240 };
