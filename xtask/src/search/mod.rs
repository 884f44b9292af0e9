//! The three breadth-first searches that fill the tables and the censuses.

pub mod frontiers;
pub mod masks;
pub mod metric;
pub mod sweep;
