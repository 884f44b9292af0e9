//! Running and timing one process.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Process {
    words: Vec<OsString>,
    input: Option<PathBuf>,
}

impl Process {
    pub fn new(program: &Path) -> Self {
        Self { words: vec![program.into()], input: None }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    fn command(&self, wrapper: &[&str]) -> Result<Command> {
        let mut words =
            wrapper.iter().map(OsStr::new).chain(self.words.iter().map(OsString::as_os_str));
        let mut command = Command::new(words.next().context("a process has a program")?);
        // Cargo's library path would slow every start, and so flatter the ratios of short runs.
        command.args(words).env_remove("LD_LIBRARY_PATH").env_remove("MINMOVES_TABLES");
        command.stdin(
            self.input
                .as_ref()
                .map_or(Ok(Stdio::null()), |input| File::open(input).map(Stdio::from))?,
        );
        Ok(command)
    }

    pub fn output(&self) -> Result<String> {
        crate::cargo::stdout(&mut self.command(&[])?)
    }

    /// Wall time from start to exit, with the output thrown away.
    pub fn seconds(&self) -> Result<f64> {
        let mut command = self.command(&[])?;
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(status.success(), "{command:?} ended with {status}");
        Ok(seconds)
    }

    /// From GNU time, if it is installed. A child of ours would be charged with our own peak.
    pub fn peak_kib(&self) -> Option<u64> {
        let output =
            self.command(&["time", "--format=%M"]).ok()?.stdout(Stdio::null()).output().ok()?;
        String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()
    }
}
