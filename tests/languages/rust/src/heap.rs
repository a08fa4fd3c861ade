//! The standard allocator grows memory, which the console forbids. This one hands out an array, and never frees.
use std::alloc::{GlobalAlloc, Layout};
use std::ptr::{addr_of_mut, null_mut};

const HEAP_SIZE: usize = 4096;

static mut HEAP: [u64; HEAP_SIZE / 8] = [0; HEAP_SIZE / 8];
static mut USED: usize = 0;

struct Bump;

unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = USED;
        USED += (layout.size() + 7) & !7;
        if USED > HEAP_SIZE {
            return null_mut();
        }
        (addr_of_mut!(HEAP) as *mut u8).add(start)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: Bump = Bump;
