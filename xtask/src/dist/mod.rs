//! `cargo xtask dist`: the release archive, one folder laid out as a prefix.

mod archive;
mod binary;
// Included as a file, since a binary for another system cannot be run to print its scripts.
#[path = "../../../crates/minmoves/src/commands/completions/script.rs"]
mod completions;
mod man;
mod notices;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap_complete::Shell;
use minmoves_core::{TableKind, Tables};
use sha2::{Digest, Sha256};

use crate::cargo::{project_root, rustc};

const COMPLETIONS: [(Shell, &str); 4] = [
    (Shell::Bash, "share/bash-completion/completions/minmoves"),
    (Shell::Zsh, "share/zsh/site-functions/_minmoves"),
    (Shell::Fish, "share/fish/vendor_completions.d/minmoves.fish"),
    (Shell::PowerShell, "share/powershell/minmoves.ps1"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the archive [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The system to build for, such as x86_64-pc-windows-gnu [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

/// A path within the prefix, and its contents.
type File = (String, Vec<u8>);

pub fn run(args: &Args) -> Result<()> {
    let target = match &args.target {
        Some(target) => target.clone(),
        None => rustc(&["--print", "host-tuple"])?,
    };
    let files = contents(&target)?;
    let folder = format!("minmoves-{}-{target}", env!("CARGO_PKG_VERSION"));
    let (name, bytes) = if target.contains("-windows-") {
        (format!("{folder}.zip"), archive::zip(&folder, &files)?)
    } else {
        (format!("{folder}.tar.gz"), archive::tar_gz(&folder, &files)?)
    };
    let out = args.out.clone().unwrap_or_else(|| project_root().join("target/dist"));
    write_with_checksum(&out, &name, &bytes)
        .with_context(|| format!("cannot write the archive in {}", out.display()))?;
    Ok(writeln!(io::stdout(), "{}", out.join(name).display())?)
}

fn contents(target: &str) -> Result<Vec<File>> {
    let binary = binary::build(target)?;
    let binary_name = binary.file_name().context("the binary has no name")?;
    let mut files = vec![(format!("bin/{}", binary_name.display()), read(&binary)?)];
    files.extend(tables()?);
    files.push(("share/man/man1/minmoves.1".into(), man::page()?.into()));
    for (shell, path) in COMPLETIONS {
        files.push((path.into(), completions::for_shell(shell).into()));
    }
    for (path, bytes) in manual()?.into_iter().chain(notices::collect(target)?) {
        files.push((format!("share/doc/minmoves/{path}"), bytes));
    }
    Ok(files)
}

fn tables() -> Result<Vec<File>> {
    let dir = project_root().join("tables");
    let mut files = Vec::new();
    let mut sums = String::new();
    for kind in [TableKind::Grid, TableKind::HashDepth8, TableKind::HashDeep] {
        Tables::in_dir(&dir).verify(kind)?;
        let name = kind.file_name();
        let bytes = read(&dir.join(kind.file_name()))?;
        sums += &checksum_line(name, &bytes);
        files.push((format!("share/minmoves/{name}"), bytes));
    }
    files.push(("share/minmoves/SHA256SUMS".into(), sums.into()));
    Ok(files)
}

/// The README, and the pages that it links to.
fn manual() -> Result<Vec<File>> {
    let mut paths = vec!["README.md".to_owned(), "CONTRIBUTING.md".to_owned()];
    for page in fs::read_dir(project_root().join("docs"))? {
        paths.push(format!("docs/{}", page?.file_name().display()));
    }
    paths.sort();
    paths.into_iter().map(|path| Ok((path.clone(), read(&project_root().join(path))?))).collect()
}

fn write_with_checksum(dir: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    fs::write(dir.join(name), bytes)?;
    fs::write(dir.join(format!("{name}.sha256")), checksum_line(name, bytes))
}

/// As `sha256sum` writes it.
fn checksum_line(name: &str, bytes: &[u8]) -> String {
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{digest}  {name}\n")
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
