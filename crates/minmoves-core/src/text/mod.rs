//! What the notations of both puzzles share.

pub(crate) mod cells;
pub(crate) mod comment;
pub(crate) mod error;
pub(crate) mod exact;
pub(crate) mod label;
pub(crate) mod notation;
pub(crate) mod quote;
pub(crate) mod syntax;
pub(crate) mod words;
