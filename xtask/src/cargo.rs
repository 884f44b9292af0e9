//! The checkout, and running cargo in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};

/// Cargo names the package's folder at run time too, which stays right after the checkout moves.
pub fn project_root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().map(Path::to_path_buf).unwrap_or_default()
}

pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(project_root());
    command
}

/// The line that `rustc` prints.
pub fn rustc(args: &[&str]) -> Result<String> {
    Ok(stdout(Command::new("rustc").args(args))?.trim_end().to_owned())
}

/// What a command prints, if it succeeds. If it fails, the error holds its standard error.
pub fn stdout(command: &mut Command) -> Result<String> {
    let Output { status, stdout, stderr } =
        command.output().with_context(|| format!("cannot run {command:?}"))?;
    if !status.success() {
        let message =
            format!("{command:?} ended with {status}\n{}", String::from_utf8_lossy(&stderr));
        bail!("{}", message.trim_end());
    }
    Ok(String::from_utf8(stdout)?)
}

/// Builds minmoves for release, after `configure` has added to the command, and gives its path.
pub fn build(configure: impl FnOnce(&mut Command) -> &mut Command) -> Result<PathBuf> {
    let mut build = cargo();
    build.args(["build", "--release", "--locked", "--package", "minmoves"]);
    // A build is long, so its progress is shown.
    build.stderr(Stdio::inherit());
    let messages = stdout(configure(build.arg("--message-format=json-render-diagnostics")))?;
    let executable = |line| {
        Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into())
    };
    messages.lines().find_map(executable).context("cargo built no executable")
}
