// Missile's world as a test sees it.

export const Mode = { Endless: 0, Raid: 1 };
export const Kind = { Plane: 0, Missile: 1, Base: 2, Explosion: 3 };
/** One unit of speed, in sixtieths of a pixel for each frame. */
export const UNIT = 8;

/** Oldest first. They are views of a pool's slots, so fetch them again once anything has left the world. */
export const thingsOf = (game, kind) => game.state.things.all().filter((thing) => thing.kind === kind);
