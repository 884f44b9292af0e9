use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// An empty Rust program [default: built with rustc]
    #[arg(long, value_name = "PROGRAM")]
    pub empty: Option<PathBuf>,

    /// A solution of HDU 3278 that reads standard input
    #[arg(long, value_name = "PROGRAM")]
    pub hdu3278: Option<PathBuf>,

    /// A solution of UVa 704 that reads standard input
    #[arg(long, value_name = "PROGRAM")]
    pub uva704: Option<PathBuf>,

    /// The C++ twsearch
    #[arg(long, value_name = "PROGRAM")]
    pub twsearch: Option<PathBuf>,

    /// Colour Hash with its mirror images, for twsearch [default: written afresh]
    #[arg(long, value_name = "FILE")]
    pub twsearch_puzzle: Option<PathBuf>,

    /// A checkout of an earlier release, to build and time beside this one
    #[arg(long, value_name = "DIR")]
    pub previous: Option<PathBuf>,

    /// Multiply the batch sizes by N
    #[arg(long, value_name = "N", default_value = "1")]
    pub scale: NonZeroUsize,

    /// Run only the rows whose name contains TEXT
    #[arg(long, value_name = "TEXT", default_value = "", allow_hyphen_values = true)]
    pub only: String,
}
