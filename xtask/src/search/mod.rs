//! The three breadth-first searches that fill the tables and the censuses.

pub mod frontiers;
pub mod masks;
mod moves;
pub mod sweep;
