// Declares a name that index.ts imports from another file.
let shared = load<i32>(0xf018);
shared += 77;
store<i32>(0xf018, shared);
