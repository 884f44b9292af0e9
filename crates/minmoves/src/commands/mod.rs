//! A file per command.

pub mod apply;
pub mod check;
pub mod completions;
pub mod judge;
pub mod scramble;
pub mod solve;
pub mod stress;
pub mod tables;
