//! What real runs leave alone in the process that makes them.

use std::ffi::c_int;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use minmoves_core::grid::Board;

use super::pretence::solver;
use crate::{Cases, Error, Limits, Program, Report, Tester};

fn stress(script: &str, cases: Cases<Board>) -> Result<Report<Board>, Error> {
    let solver = solver();
    let program = Program::new("sh", ["-c", script]);
    let tester = Tester::new(&solver, &program, Limits::of_grid(program.language()));
    crate::test(tester, cases, &|_| {})
}

#[test]
fn no_cases_are_an_error() {
    for cases in [Cases::Own(Vec::new()), Cases::Generated { seed: 1, count: Some(0) }] {
        assert!(matches!(stress("true", cases), Err(Error::NoCases)));
    }
}

extern "C" fn own_handler(_: c_int) {}

/// Gives the handler that it replaces.
fn set_handler(handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the only handler that these tests set does nothing.
    unsafe { libc::signal(libc::SIGINT, handler) }
}

#[test]
fn the_hosts_child_and_its_signal_handler_outlast_a_run() {
    let dir = tempfile::tempdir().unwrap();
    let own_handler = own_handler as *const () as libc::sighandler_t;
    let first_handler = set_handler(own_handler);
    let script = format!(
        "cd '{}'; touch started; until test -e go; do sleep 0.01; done; echo Case 1: 0",
        dir.path().display()
    );
    let start_child_during_run = || {
        while !dir.path().join("started").exists() {
            thread::sleep(Duration::from_millis(5));
        }
        let child = Command::new("sleep").arg("600").spawn().unwrap();
        fs::write(dir.path().join("go"), "").unwrap();
        child
    };
    let mut child = thread::scope(|scope| {
        let starter = scope.spawn(start_child_during_run);
        let report = stress(&script, Cases::Generated { seed: 1, count: Some(1) }).unwrap();
        assert!(report.failure.is_none());
        starter.join().unwrap()
    });

    assert!(child.try_wait().unwrap().is_none());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(set_handler(first_handler), own_handler);
}
