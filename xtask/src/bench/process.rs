//! Running and timing one process.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Process {
    /// Copies of one program, which the rounds take in turn.
    copies: Vec<PathBuf>,
    args: Vec<OsString>,
    input: Option<PathBuf>,
    status: i32,
}

impl Process {
    pub fn new(copies: Vec<PathBuf>) -> Self {
        Self { copies, args: Vec::new(), input: None, status: 0 }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn on_one_thread(&self) -> Self {
        self.clone().args(["--threads", "1"])
    }

    pub fn ending_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    /// Completes `command`, which names the program.
    fn complete(&self, mut command: Command) -> Result<Command> {
        // Cargo's library path would slow every start, and so flatter the ratios of short runs.
        command.args(&self.args).env_remove("LD_LIBRARY_PATH").env_remove("MINMOVES_TABLES");
        match &self.input {
            Some(input) => command.stdin(File::open(input)?),
            None => command.stdin(Stdio::null()),
        };
        Ok(command)
    }

    pub fn output(&self) -> Result<String> {
        crate::cargo::stdout(&mut self.complete(Command::new(&self.copies[0]))?)
    }

    /// Wall time from start to exit, with the output thrown away.
    pub fn seconds(&self, round: usize) -> Result<f64> {
        let mut command = self.complete(Command::new(&self.copies[round % self.copies.len()]))?;
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(status.code() == Some(self.status), "{command:?} ended with {status}");
        Ok(seconds)
    }

    /// From GNU time, if it is installed. A child of ours would be charged with our own peak.
    pub fn peak_kib(&self) -> Option<u64> {
        let mut time = Command::new("time");
        time.arg("--format=%M").arg(&self.copies[0]).stdout(Stdio::null());
        let output = self.complete(time).ok()?.output().ok()?;
        String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()
    }
}
