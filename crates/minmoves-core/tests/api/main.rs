//! The library's tests, in one program so that they link once.

mod cases;
mod complete;
mod damage;
mod entries;
mod input_faults;
mod input_forms;
mod naive;
mod page;
mod released;
mod rules;
mod support;
