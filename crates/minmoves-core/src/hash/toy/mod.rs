//! The toy in its owner's colours, with any goal.

pub(super) mod colouring;
pub(super) mod goal;
pub(super) mod solver;
