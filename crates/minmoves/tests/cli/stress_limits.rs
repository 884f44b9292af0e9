//! The time and the memory that `stress` counts, and when it ends a run.

use crate::stress::{assert_causes, report, stress};
use crate::support::{Feed, shell, side_by_side};

/// Works until the shell has used a second of processor time, however busy the machine is.
/// `ulimit -t` would count clock ticks, which overstate the time on a busy core.
const WORK_A_SECOND: &str = r#"(
    clock=$(mktemp)
    until times >"$clock"; read -r used <"$clock"; [[ $used == 0m1* ]]; do
        for _ in {1..10000}; do :; done
    done
    rm "$clock"
)"#;

#[test]
fn waiting_is_not_counted_and_the_work_of_children_is() {
    let works = format!("{WORK_A_SECOND}; minmoves judge grid");
    let rows = [("sleep 1.1; minmoves judge grid", 0.0..0.9), (&works, 0.9..2.0)];
    side_by_side(rows, |(solution, seconds)| {
        let object = report(&stress("grid --cases 1 --json", solution).feed(""));
        assert_eq!(object["verdict"], "passed");
        assert!(seconds.contains(&object["slowest_seconds"].as_f64().unwrap()), "{object}");
    });
}

#[test]
fn a_time_out_tells_whether_the_program_worked_or_waited() {
    let rows = [
        ("sleep 600", "waited more"),
        ("while :; do sleep 0.05; done", "waited more"),
        ("kill -STOP $$", "waited more"),
        ("echo 42; while :; do :; done", "slow to start, or does not end"),
        ("echo PUZZLE ALREADY SOLVED; sleep 600", "did not read standard input, which"),
        ("minmoves judge hash; sleep 600", "does not exit"),
    ];
    side_by_side(rows, |(solution, cause)| {
        let outcome = stress("hash --time-limit 0.01", solution).feed("");
        assert_causes(&outcome, &[cause]);
        assert!(
            outcome.err.starts_with("timed-out: still running after 1.02 s, with "),
            "{outcome:?}"
        );
        assert_eq!(outcome.err.contains("did not read"), !solution.contains("judge"));
    });
}

#[test]
fn endless_errors_do_not_hold_off_the_time_out() {
    stress("hash --time-limit 0.01", "yes >&2").feed("").saying(4, "timed-out");
}

#[test]
fn leak_detection_is_off_unless_the_user_sets_it() {
    for (own, expected) in [
        ("", "detect_leaks=0 detect_leaks=0"),
        ("ASAN_OPTIONS=verbosity=1", "verbosity=1:detect_leaks=0 detect_leaks=0"),
        ("ASAN_OPTIONS=detect_leaks=1", "detect_leaks=1"),
        ("LSAN_OPTIONS=detect_leaks=1", "detect_leaks=1"),
    ] {
        let script = format!(
            "unset ASAN_OPTIONS LSAN_OPTIONS
            {own} minmoves stress grid --json -- sh -c 'echo $ASAN_OPTIONS $LSAN_OPTIONS'"
        );
        assert_eq!(report(&shell(&script).feed(""))["got"], format!("{expected}\n"));
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    /// On one core with nine busy loops, 0.2 s of work take longer than the time-out.
    #[test]
    fn waiting_for_a_processor_is_not_counted() {
        let script = r#"taskset -cp $(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/$$/status) $$ >&2
            for loop in {1..9}; do while kill -0 $$; do :; done >&- 2>&- & done
            exec minmoves stress grid --cases 1 --time-limit 0.3 --json -- bash -c "$SOLUTION""#;
        let solution =
            "until read -a stat < /proc/$$/stat; ((stat[13] + stat[14] >= 20)); do :; done
            echo Case 1: 0";
        assert_eq!(report(&shell(script).env("SOLUTION", solution).feed(""))["verdict"], "passed");
    }

    #[test]
    #[ignore = "needs 3 GiB of memory"]
    fn a_runaway_is_ended_at_the_ceiling_in_one_process_or_several() {
        // `tail` keeps a line that never ends. The caps only protect the machine if the test fails.
        // In huge pages it grows faster, but several would grow unevenly and reach their caps one by one.
        for solution in [
            "ulimit -v 3000000; GLIBC_TUNABLES=glibc.malloc.hugetlb=1 tail /dev/zero",
            "ulimit -v 1000000; (setsid tail /dev/zero &); tail /dev/zero | tail /dev/zero | tail /dev/zero",
        ] {
            let outcome = stress("hash --time-limit 60", solution).feed("");
            assert_causes(&outcome, &["--memory-limit"]);
            let rest = outcome.err.strip_prefix("over-memory: it was ended at ").unwrap();
            let mebibytes: f64 = rest.split_once(" MiB").unwrap().0.parse().unwrap();
            assert!((2048.0..2560.0).contains(&mebibytes), "{outcome:?}");
        }
    }

    #[test]
    fn memory_that_processes_share_counts_once() {
        let solution = "printf -v table %30000000s
            mkfifo never; for copy in {1..80}; do read < never & done
            sleep 0.1; minmoves judge hash";
        let dir = tempfile::tempdir().unwrap();
        stress("hash --cases 1", solution).current_dir(&dir).feed("").saying(0, "passed");
    }
}
