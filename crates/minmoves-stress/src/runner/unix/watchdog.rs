//! Ending the program's processes when this one is killed, and so cannot.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use super::mark::Mark;

/// The second `read` returns only when the pipe closes, which it does however this process ends.
const SCRIPT: &str = r#"
read -r group && { read -r _; kill -s KILL -- "-$group"; }
kill -s KILL $(grep -lF "$1" /proc/[0-9]*/limits | cut -d/ -f3)
"#;

/// A shell that waits for this process to end. Dropping it calls the shell off.
pub struct Watchdog {
    /// A system with no shell goes without.
    shell: Option<Child>,
}

impl Watchdog {
    pub fn start(mark: Mark) -> Self {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "watchdog", &mark.text()]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A signal for our whole group must not reach it.
        shell.process_group(0);
        Self { shell: shell.spawn().ok() }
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
