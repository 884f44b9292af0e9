//! Showing moves to a person, in words or in pictures. The pictures are ASCII, and colour only
//! repeats the letters.

mod drawing;
mod grid;
mod steps;
mod wheels;

pub use drawing::{Palette, Picture};
pub use steps::Replay;
