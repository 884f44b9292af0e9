//! How `stress` starts, stops and ends a program.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::stress::{assert_causes, stress};
use crate::support::{Feed, minmoves, shell};

#[test]
fn standard_input_is_a_file() {
    let solution = "[[ -f /dev/stdin ]] && minmoves judge grid";
    stress("grid --cases 20", solution).feed("").saying(0, "passed");
}

#[test]
fn a_caller_may_ignore_sigchld() {
    let script = "trap '' CHLD; exec minmoves stress grid --cases 2 -- minmoves judge grid";
    shell(script).feed("").saying(0, "passed");
}

#[test]
fn a_program_that_cannot_start_gets_the_likely_cause() {
    let dir = tempfile::tempdir().unwrap();
    for (name, text, mode) in [
        ("sol", "#!/bin/sh\n", 0o755),
        ("crlf", "#!/bin/sh\r\n", 0o755),
        ("env-crlf", "#!/usr/bin/env sh\r\n", 0o755),
        ("elsewhere", "#!/no/python\n", 0o755),
        ("plain", "#!/bin/sh\n", 0o644),
        ("sol.py", "print(1)\n", 0o755),
        ("g.cpp", "int main() {}\n", 0o644),
        ("g.js", "1\n", 0o644),
        ("g.o", "\x7fELF\0", 0o644),
        ("Main.java", "class Main {}\n", 0o644),
        ("Main.class", "\0\0", 0o644),
        ("g.jar", "PK\0", 0o644),
    ] {
        fs::write(dir.path().join(name), text).unwrap();
        fs::set_permissions(dir.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    for (program, cause) in [
        ("./no-such-program", "cannot run ./no-such-program: No such file"),
        ("sol", "write ./sol"),
        ("python3 sol.py", "as separate words"),
        ("./crlf", "ends in CRLF"),
        ("./env-crlf", "ends in CRLF"),
        ("./elsewhere", "names /no/python"),
        ("./plain", "chmod +x ./plain"),
        ("./sol.py", "`python3 ./sol.py`"),
        ("./g.cpp", "compile it, or name its interpreter first\n"),
        ("./g.js", "`node ./g.js`"),
        ("./g.o", "not linked"),
        ("./Main.java", "`java ./Main.java`"),
        ("./Main.class", "`java -cp . Main`"),
        ("./g.jar", "`java -jar ./g.jar`"),
        ("./", "it is a folder"),
    ] {
        minmoves("stress hash --").arg(program).current_dir(&dir).feed("").saying(3, cause);
    }
}

#[test]
fn a_file_that_the_kernel_refuses_is_not_handed_to_a_shell() {
    let dir = tempfile::tempdir().unwrap();
    let path = format!("{}:{}", dir.path().display(), env!("PATH"));
    for (bytes, cause) in [
        (&b"\x7fELF\x02>junk\n\0\0"[..], "not a program that this system can run"),
        (b": >junk\n", "text with no #! line"),
        (b"\xEF\xBB\xBF#!/bin/sh\n: >junk\n", "a byte order mark hides its #! line"),
    ] {
        let file = dir.path().join("refused");
        fs::write(&file, bytes).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
        for name in ["./refused", "refused"] {
            let mut stress = minmoves("stress grid --");
            stress.arg(name).env("PATH", &path).current_dir(&dir).feed("").saying(3, cause);
            assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
        }
    }
}

#[test]
fn the_program_gets_its_name_its_arguments_and_our_environment() {
    let solution = r#"[[ $0/$KEPT == "bash/a=b c" ]] && minmoves judge grid"#;
    stress("grid --cases 1", solution).env("KEPT", "a=b c").feed("").saying(0, "passed");
}

#[test]
fn a_program_that_disappears_leaves_its_failure_as_far_as_it_was_cut() {
    let dir = tempfile::tempdir().unwrap();
    for (last_run, edit, headline) in [
        (
            3,
            "30s/: ./: 77/",
            "wrong-number: not the fewest moves that solve the board, on a file of 100",
        ),
        (
            5,
            "30s/: ./: 77/",
            "wrong-number: not the fewest moves that solve the board, on a file of 30",
        ),
        (2, "s/$/ /", "every answer was right: 10 cases\npresentation"),
    ] {
        let script = format!(
            "#!/bin/bash\necho >> runs; (($(wc -l < runs) == {last_run})) && rm sol runs
            minmoves judge grid | sed '{edit}'"
        );
        let mut stress =
            shell(r#"echo "$SOL" > sol; chmod +x sol; minmoves stress grid --seed 7 -- ./sol"#);
        let outcome = stress.env("SOL", script).current_dir(&dir).feed("");
        assert_causes(&outcome, &["cut down only so far"]);
        assert!(outcome.err.starts_with(headline), "{outcome:?}");
        minmoves("judge grid --strict").feed(&outcome.saying(4, "seed: 7")).clean();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use tempfile::TempDir;

    use super::*;
    use crate::support::json_lines;

    /// Writes down itself, a child, and a child that leaves its group.
    const START_CHILDREN: &str = "echo $$ >> ids; sleep 600 & echo $! >> ids
        setsid sh -c 'echo $$ >> ids; exec sleep 600' &
        until (($(wc -l < ids) % 3 == 0)); do sleep 0.01; done";

    /// Starts `stress` as a shell starts a job, and waits for the program's three processes.
    fn start(words: &str, then: &str) -> (Child, Vec<String>, TempDir) {
        let dir = tempfile::tempdir().unwrap();
        let mut command = stress(words, &format!("{START_CHILDREN}; {then}"));
        obey_signals(&mut command);
        let child = command.process_group(0).current_dir(&dir).spawn().unwrap();
        let read_ids = || fs::read_to_string(dir.path().join("ids")).unwrap_or_default();
        wait_until(|| read_ids().lines().count() == 3);
        let ids = read_ids().lines().map(String::from).collect();
        (child, ids, dir)
    }

    /// A test runner in the background may have been told to ignore these.
    fn obey_signals(command: &mut Command) {
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                libc::signal(libc::SIGTSTP, libc::SIG_DFL);
                Ok(())
            })
        };
    }

    /// To the whole job, as a terminal does.
    fn send(job: &Child, signal: i32) {
        // SAFETY: sending a signal touches no memory.
        assert_eq!(unsafe { libc::kill(-(job.id() as i32), signal) }, 0);
    }

    /// `T` is stopped, and `Z` has ended but is not yet waited for.
    fn state(id: &str) -> Option<char> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        stat.rsplit_once(") ")?.1.chars().next()
    }

    #[track_caller]
    fn wait_until(is_so: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(start.elapsed() < Duration::from_secs(60));
            sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn nothing_outlives_a_run() {
        let (mut job, ids, _dir) = start("grid --cases 1 --time-limit 600", "minmoves judge grid");
        assert!(job.wait().unwrap().success());
        assert!(ids.iter().all(|id| state(id).is_none()));
    }

    #[test]
    fn a_descendant_with_no_group_and_no_environment_is_ended_too() {
        let dir = tempfile::tempdir().unwrap();
        let solution = "(env -i setsid sh -c 'echo $$ > id; exec sleep 600' &)
            until [[ -s id ]]; do sleep 0.01; done; minmoves judge grid";
        stress("grid --cases 1", solution).current_dir(&dir).feed("").saying(0, "passed");
        assert_eq!(state(fs::read_to_string(dir.path().join("id")).unwrap().trim()), None);
    }

    #[test]
    fn an_orphan_that_the_program_did_not_start_lives() {
        let dir = tempfile::tempdir().unwrap();
        // The shell's job leaves its orphan while the program runs.
        let script = r#"(until [[ -e ids ]]; do sleep 0.01; done; sleep 60 & echo $! > other) >&- 2>&- &
            export JOB=$!
            exec minmoves stress grid --cases 1 --time-limit 60 -- bash -c "$SOLUTION""#;
        let solution = format!(
            "{START_CHILDREN}; until grep -q ') Z' /proc/$JOB/stat; do sleep 0.01; done
            minmoves judge grid"
        );
        shell(script).env("SOLUTION", solution).current_dir(&dir).feed("").saying(0, "passed");

        let read = |name| fs::read_to_string(dir.path().join(name)).unwrap();
        assert!(matches!(state(read("other").trim()), Some('S' | 'R')));
        shell("kill $(<other)").current_dir(&dir).feed("").clean();
        wait_until(|| read("ids").lines().all(|id| matches!(state(id), None | Some('Z'))));
    }

    #[test]
    #[ignore = "needs namespaces, and util-linux"]
    fn as_process_1_it_ends_only_the_programs_orphans() {
        let dir = tempfile::tempdir().unwrap();
        // As `docker exec` does, this enters from outside and leaves an orphan, during the first run.
        let script = r#"unshare -r --pid --fork --mount-proc minmoves stress grid --cases 2 -- bash -c "$SOLUTION" &
            until [[ -e started ]]; do sleep 0.01; done
            nsenter -U -p -m --preserve-credentials -t $(grep -l "^PPid:.$!$" /proc/[0-9]*/status | cut -d/ -f3) -w bash -c 'sleep 60 & echo $! > other'
            touch entered; wait $!"#;
        let solution = "touch started; until [[ -e entered ]]; do sleep 0.01; done
            kill -0 $(<other) && minmoves judge grid";
        shell(script).env("SOLUTION", solution).current_dir(&dir).feed("").saying(0, "passed");
    }

    #[test]
    fn nothing_outlives_a_stress_that_is_killed_inside_another() {
        let dir = tempfile::tempdir().unwrap();
        let outer = r#"minmoves stress grid --time-limit 600 -- bash -c "$INNER; touch ready; wait" >&- &
            until [[ -e ready ]]; do sleep 0.01; done; minmoves judge grid"#;
        let mut stress = stress("grid --cases 1 --time-limit 600", outer);
        stress.env("INNER", START_CHILDREN).current_dir(&dir).feed("").saying(0, "passed");
        let ids = fs::read_to_string(dir.path().join("ids")).unwrap();
        assert!(ids.lines().count() == 3 && ids.lines().all(|id| state(id).is_none()));
    }

    #[test]
    fn nothing_outlives_ctrl_c() {
        let (mut job, ids, _dir) = start("grid --time-limit 600", "wait");
        send(&job, libc::SIGINT);
        assert_eq!(job.wait().unwrap().signal(), Some(libc::SIGINT));
        assert!(ids.iter().all(|id| state(id).is_none()));
    }

    #[test]
    fn nothing_outlives_sigkill() {
        let (mut job, ids, _dir) = start("grid --time-limit 600", "wait");
        send(&job, libc::SIGKILL);
        job.wait().unwrap();
        wait_until(|| ids.iter().all(|id| matches!(state(id), None | Some('Z'))));
    }

    #[test]
    fn ctrl_z_stops_everything_and_the_pause_is_not_counted() {
        let then = "mkfifo go; read < go; minmoves judge grid";
        let (job, ids, dir) = start("grid --cases 1 --time-limit 0.5 --json", then);
        // A shell that is starting a command cannot be seen to stop.
        wait_until(|| dir.path().join("go").exists() && state(&ids[0]) == Some('S'));
        send(&job, libc::SIGTSTP);
        wait_until(|| state(&job.id().to_string()) == Some('T'));
        wait_until(|| ids.iter().all(|id| state(id) == Some('T')));
        // Longer than the time-out.
        sleep(Duration::from_millis(2100));
        send(&job, libc::SIGCONT);
        fs::write(dir.path().join("go"), "\n").unwrap();

        let out = String::from_utf8(job.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(json_lines(&out)[0]["verdict"], "passed");
        // A second run would mean that the first had timed out.
        assert_eq!(fs::read_to_string(dir.path().join("ids")).unwrap().lines().count(), 3);
    }

    #[test]
    fn the_peak_is_the_programs_own() {
        // The shell has waited for a child of 50 MB when it becomes `stress`.
        let script = "dd if=/dev/zero of=/dev/null bs=50000000 count=1 2>&-
            exec minmoves stress hash --cases 1 --json -- echo PUZZLE ALREADY SOLVED";
        let object = json_lines(&shell(script).feed("").clean()).remove(0);
        assert!(object["peak_memory_bytes"].as_u64().unwrap() < 16 << 20, "{object}");
    }
}
