//! The prebuilt tables of minmoves, for embedding in a program.
//!
//! Hand [`FILES`] to `minmoves_core::Tables::embedded`.

#![no_std]

/// The name and bytes of each shipped table.
pub static FILES: &[(&str, &[u8])] = &[
    ("grid.zst", include_bytes!("../grid.zst")),
    ("hash-depth8.zst", include_bytes!("../hash-depth8.zst")),
    ("hash-deep.zst", include_bytes!("../hash-deep.zst")),
];
