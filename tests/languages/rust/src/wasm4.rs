//! The part of the console that this game uses.

pub const SCREEN_SIZE: i32 = 160;
pub const BUTTON_1: u8 = 1;
pub const BUTTON_2: u8 = 2;
pub const BUTTON_LEFT: u8 = 16;
pub const BUTTON_RIGHT: u8 = 32;

#[link(wasm_import_module = "env")]
extern "C" {
    #[link_name = "rect"]
    fn console_rect(x: i32, y: i32, width: u32, height: u32);
    #[link_name = "oval"]
    fn console_oval(x: i32, y: i32, width: u32, height: u32);
    #[link_name = "textUtf8"]
    fn console_text(bytes: *const u8, length: usize, x: i32, y: i32);
}

pub fn gamepad() -> u8 {
    unsafe { *(0x16 as *const u8) }
}

pub fn set_colors(colors: u16) {
    unsafe { *(0x14 as *mut u16) = colors }
}

pub fn rect(x: i32, y: i32, width: u32, height: u32) {
    unsafe { console_rect(x, y, width, height) }
}

pub fn oval(x: i32, y: i32, width: u32, height: u32) {
    unsafe { console_oval(x, y, width, height) }
}

pub fn text(string: &str, x: i32, y: i32) {
    unsafe { console_text(string.as_ptr(), string.len(), x, y) }
}
