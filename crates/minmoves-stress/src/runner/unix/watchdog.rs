//! Ending the program's processes when this one is killed, and so cannot.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

/// Descendants inherit this variable, by which they are found even if they leave the group. It has a
/// mark for each watchdog above them.
const TAG: &str = "MINMOVES_RUN";

/// The second `read` returns only when the pipe closes, which it does however this process ends.
const SCRIPT: &str = r#"
read -r group && { read -r _; kill -s KILL -- "-$group"; }
kill -s KILL $(grep -lF "$1" /proc/[0-9]*/environ | cut -d/ -f3)
"#;

/// A shell that waits for this process to end. Dropping it calls the shell off.
pub struct Watchdog {
    /// A system with no shell goes without.
    shell: Option<Child>,
    mark: String,
}

impl Watchdog {
    pub fn start() -> Self {
        let mark = format!("{:016x}", RandomState::new().hash_one(()));
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "watchdog", &mark]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A signal for our whole group must not reach it.
        shell.process_group(0);
        Self { shell: shell.spawn().ok(), mark }
    }

    pub fn tag(&self, command: &mut Command) {
        let mut marks = env::var_os(TAG).unwrap_or_default();
        marks.push(&self.mark);
        command.env(TAG, marks);
    }

    pub fn id(&self) -> Option<libc::pid_t> {
        self.shell.as_ref().map(|shell| shell.id() as libc::pid_t)
    }

    pub fn has_tagged(&self, process: libc::pid_t) -> bool {
        let variables = fs::read(format!("/proc/{process}/environ")).unwrap_or_default();
        String::from_utf8_lossy(&variables).contains(&self.mark)
    }

    pub fn watch_group(&mut self, group: libc::pid_t) {
        if let Some(pipe) = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            let _ = pipe.write_all(format!("{group}\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.shell {
            let _ = shell.kill();
            let _ = shell.wait();
        }
    }
}
