//! Bats fly from wall to wall. Left and right move the hero, X catches the bat overhead, and Z lets it go.
#![allow(unknown_lints, static_mut_refs)]

mod bat;
mod heap;
mod wasm4;

use bat::{Bat, Mood};
use wasm4::*;

enum Event {
    Nothing,
    Walked(i32),
    Caught { bat: usize, frame: u32 },
}

struct Hero {
    x: i32,
    score: u8,
    stamina: f32,
}

struct Game {
    bats: Vec<Bat>,
    hero: Hero,
    title: String,
    caught: Option<usize>,
    event: Event,
    held: u8,
}

static mut GAME: Option<Game> = None;
static mut FRAME: u32 = 0;
static ROCKS: [[u8; 3]; 2] = [[4, 9, 6], [7, 3, 8]];

fn nearest(bats: &[Bat], x: i32, reach: i32) -> Option<usize> {
    bats.iter().position(|bat| bat.mood == Mood::Flying && (bat.x - x).abs() < reach)
}

impl Game {
    fn steer(&mut self, buttons: u8) {
        let pressed = buttons & !self.held;
        self.held = buttons;
        let step = (buttons & BUTTON_RIGHT != 0) as i32 - (buttons & BUTTON_LEFT != 0) as i32;
        if step != 0 {
            self.hero.x += step;
            self.hero.stamina -= 0.001;
            self.event = Event::Walked(step);
        }
        if pressed & BUTTON_1 != 0 {
            if let Some(index) = nearest(&self.bats, self.hero.x, 6) {
                self.bats[index].mood = Mood::Caught;
                self.caught = Some(index);
                self.hero.score += 1;
                self.event = Event::Caught { bat: index, frame: unsafe { FRAME } };
            }
        }
        if pressed & BUTTON_2 != 0 {
            self.release();
        }
    }

    /// Panics if no bat has been caught.
    fn release(&mut self) {
        let index = self.caught.take().unwrap();
        self.bats[index].mood = Mood::Flying;
    }

    fn draw_cave(&self) {
        set_colors(2);
        for (side, heights) in ROCKS.iter().enumerate() {
            for (i, &height) in heights.iter().enumerate() {
                rect((side * 112 + i * 16) as i32, 0, 16, height as u32);
            }
        }
        set_colors(4);
        match self.event {
            Event::Caught { bat, frame } if unsafe { FRAME } < frame + 60 => text(self.bats[bat].name, 48, 12),
            Event::Walked(step) if step < 0 => text("WEST", 48, 12),
            _ => text(&self.title, 48, 12),
        }
        rect(self.hero.x, 148, 8, 12);
    }
}

#[no_mangle]
unsafe fn start() {
    let bats = vec![
        Bat::new("Ada", 20, 30, 1),
        Bat::new("Bo", 60, 50, -2),
        Bat::new("Cy", 100, 70, -3),
        Bat::new("Dee", 40, 90, 2),
    ];
    let hero = Hero { x: 76, score: 0, stamina: 1.5 };
    GAME = Some(Game { bats, hero, title: "BAT CAVE".to_string(), caught: None, event: Event::Nothing, held: 0 });
}

#[no_mangle]
unsafe fn update() {
    FRAME += 1;
    let game = GAME.as_mut().unwrap();
    game.steer(gamepad());
    game.draw_cave();
    for bat in &mut game.bats {
        bat.fly();
        bat.draw();
    }
}
