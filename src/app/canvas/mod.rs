//! A picture that answers to the pointer and the keys. Each kind of puzzle has a [`View`].

mod board;
mod camera;
pub(crate) mod descriptions;
mod globe;
mod keys;
mod map;
mod move_input;
mod paint;
mod raster;
mod ring_drag;
mod surface;
mod touch;
mod view;
pub(crate) mod viewport;

pub(crate) use camera::Camera;
pub(crate) use keys::{DigitKeys, arrow, take_keys, use_digit_keys};
pub(crate) use move_input::MoveInput;
pub(crate) use paint::paint;
pub(crate) use surface::Canvas;
pub(crate) use view::{DIGITS, Gesture, Handling, Shown, View, point_at};
