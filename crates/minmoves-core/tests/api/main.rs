//! The library's tests, in one program so that they link once.

mod cases;
mod complete;
mod damage;
mod entries;
mod fairness;
mod goals;
mod input_damage;
mod input_ends;
mod input_faults;
mod input_forms;
mod input_head;
mod input_labels;
mod input_slips;
mod marking;
mod naive;
mod page;
mod released;
mod rules;
mod support;
mod traits;
