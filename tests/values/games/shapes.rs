//! Has a value of each shape that Rust's library has. The tests know these values.
#![allow(dead_code, unknown_lints, static_mut_refs)]

#[path = "../../languages/rust/src/heap.rs"]
mod heap;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::mem::MaybeUninit;
use std::rc::Rc;

#[derive(PartialEq, Eq, Hash)]
struct Point {
    x: i32,
    y: i32,
}

enum Mood {
    Asleep,
    Flying,
}

enum Event {
    Nothing,
    Walked(i32),
    Caught { bat: u8, at: Point },
}

struct All {
    word: &'static str,
    owned: String,
    points: Vec<Point>,
    queue: VecDeque<u8>,
    slice: &'static [i16],
    boxed: Box<Point>,
    shared: Rc<RefCell<Point>>,
    some: Option<u32>,
    none: Option<Box<Point>>,
    mood: Option<Mood>,
    cell: Cell<f32>,
    late: MaybeUninit<u16>,
    ages: HashMap<String, u8>,
    places: HashMap<Point, char>,
    seen: HashSet<i32>,
    squares: BTreeMap<u16, u32>,
    pair: (i8, (bool, char)),
    events: [Event; 3],
    result: Result<u8, &'static str>,
}

static mut ALL: Option<All> = None;

mod left {
    pub static mut COUNT: u32 = 1;
}

mod right {
    pub static mut COUNT: u32 = 2;
}

#[no_mangle]
unsafe fn start() {
    // Its elements wrap round the end of its buffer.
    let mut queue: VecDeque<u8> = (2..4).collect();
    queue.push_front(1);
    ALL = Some(All {
        word: "héllo",
        owned: "BAT CAVE".to_string(),
        points: vec![Point { x: 1, y: 2 }, Point { x: 3, y: 4 }],
        queue,
        slice: &[-1, 0, 1],
        boxed: Box::new(Point { x: 5, y: 6 }),
        shared: Rc::new(RefCell::new(Point { x: 7, y: 8 })),
        some: Some(7),
        none: None,
        mood: Some(Mood::Flying),
        cell: Cell::new(0.1),
        late: MaybeUninit::new(9),
        ages: [("Ada".to_string(), 3), ("Bo".to_string(), 4)].into(),
        places: [(Point { x: 1, y: 2 }, 'é')].into(),
        seen: [-5].into(),
        squares: (0..40).map(|n| (n, n as u32 * n as u32)).collect(),
        pair: (-1, (true, 'x')),
        events: [Event::Nothing, Event::Walked(-2), Event::Caught { bat: 1, at: Point { x: 0, y: 9 } }],
        result: Err("lost"),
    });
}

#[no_mangle]
unsafe fn update() {
    left::COUNT += right::COUNT;
    right::COUNT += 10;
}
