use crate::wasm4::*;

const BAT_SIZE: i32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Flying,
    Caught,
}

pub struct Bat {
    pub x: i32,
    pub y: i32,
    pub speed: i32,
    pub mood: Mood,
    pub bounces: u8,
    pub name: &'static str,
}

impl Bat {
    pub fn new(name: &'static str, x: i32, y: i32, speed: i32) -> Bat {
        Bat { x, y, speed, mood: Mood::Flying, bounces: 0, name }
    }

    #[inline(always)]
    fn turn(&mut self) {
        self.speed = -self.speed;
        self.bounces = self.bounces.wrapping_add(1);
    }

    pub fn fly(&mut self) {
        if self.mood != Mood::Flying {
            return;
        }
        let next = self.x + self.speed;
        // The planted bug: a fast bat steps over 0, and leaves the screen.
        let at_wall = next == 0 || next >= SCREEN_SIZE - BAT_SIZE;
        if at_wall {
            self.turn();
        }
        self.x = next;
    }

    pub fn draw(&self) {
        let wings = if self.x / 4 % 2 == 0 { 3 } else { 0 };
        set_colors(3);
        rect(self.x, self.y + wings, BAT_SIZE as u32, 2);
        set_colors(0x44);
        oval(self.x + 2, self.y, 4, 5);
    }
}
