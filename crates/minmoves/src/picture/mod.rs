//! Showing moves to a person, in words or in pictures. The pictures are ASCII, and colour only
//! repeats the letters.

mod grid;
mod render;
mod steps;
mod wheels;

pub use render::{Palette, Picture};
pub use steps::Replay;
