//! Building the archive's binary, for this system or another.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cargo::{self, project_root, rustc};

const MINGW_TARGET: &str = "x86_64-pc-windows-gnu";
const MINGW_GCC: &str = "x86_64-w64-mingw32-gcc";

pub fn build(target: &str) -> Result<PathBuf> {
    // These flags replace the user's own, so no `target-cpu` gets in, nor a path of this machine.
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(env::home_dir);
    let flags =
        format!("--remap-path-prefix={}=~", cargo_home.context("no home folder")?.display());
    // A folder of its own leaves `target/release/minmoves`, with its embedded tables, as it is.
    let target_dir = project_root().join("target/dist-build");
    let built = cargo::build(|build| {
        build
            .args(["--no-default-features", "--target", target, "--target-dir"])
            .arg(target_dir)
            .env("CARGO_ENCODED_RUSTFLAGS", flags)
            .envs(c_flag_variables(target).map(|name| (name, "")))
    });
    // Only now, since cargo may have been set up to use other tools.
    if built.is_err() {
        ensure_tools_are_installed(target)?;
    }
    built.with_context(|| {
        format!("cannot build for {target}, which needs a C compiler and a linker for that system")
    })
}

/// Every variable from which the C compiler of libzstd takes flags, such as `-march=native`.
fn c_flag_variables(target: &str) -> [String; 5] {
    [
        "CFLAGS".into(),
        "HOST_CFLAGS".into(),
        "TARGET_CFLAGS".into(),
        format!("CFLAGS_{target}"),
        format!("CFLAGS_{}", target.replace(['-', '.'], "_")),
    ]
}

fn ensure_tools_are_installed(target: &str) -> Result<()> {
    let Ok(standard_library) = rustc(&["--print", "target-libdir", "--target", target]) else {
        bail!("Rust has no target {target}; `rustc --print target-list` names them all");
    };
    if !Path::new(&standard_library).is_dir() {
        bail!("the Rust target {target} is not installed; run `rustup target add {target}`");
    }
    if target == MINGW_TARGET && Command::new(MINGW_GCC).arg("--version").output().is_err() {
        bail!(
            "the linker {MINGW_GCC} was not found; install MinGW-w64, \
             which on Debian and Ubuntu is the package gcc-mingw-w64-x86-64-win32"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(target: &str) -> String {
        ensure_tools_are_installed(target).unwrap_err().to_string()
    }

    #[test]
    fn a_missing_target_comes_with_its_cure() {
        assert!(advice("windows").contains("`rustc --print target-list`"));
        // No toolchain comes with a standard library for this one.
        assert!(advice("i686-unknown-haiku").contains("`rustup target add i686-unknown-haiku`"));
    }
}
