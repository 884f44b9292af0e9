//! End-to-end tests of the real binary.

mod check;
#[cfg(unix)]
mod completions;
mod damaged_files;
mod docs;
mod hint;
mod judge;
mod mutants;
mod scramble;
mod scramble_toy;
mod show;
mod solve;
mod streams;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod stress_causes;
#[cfg(unix)]
mod stress_file;
#[cfg(target_os = "linux")]
mod stress_languages;
#[cfg(unix)]
mod stress_limits;
#[cfg(unix)]
mod stress_processes;
#[cfg(target_os = "linux")]
mod stress_runtimes;
mod support;
mod tables;
#[cfg(unix)]
mod tables_in_use;
mod toy;
