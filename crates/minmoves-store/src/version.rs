/// The newest format version. This crate reads every version from 1 to this one.
pub const FORMAT_VERSION: u32 = 2;
