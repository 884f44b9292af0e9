//! `cargo xtask dist`: the release archive, one folder laid out as a prefix.

mod man;
mod notices;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use minmoves_core::{TableKind, Tables};
use sha2::{Digest, Sha256};

use crate::cargo::{self, project_root};

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the archive [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// A path within the prefix, and its contents.
type File = (String, Vec<u8>);

pub fn run(args: &Args) -> Result<()> {
    let binary = build()?;
    let mut files = vec![(format!("bin/minmoves{}", std::env::consts::EXE_SUFFIX), read(&binary)?)];
    files.extend(tables()?);
    files.push(("share/man/man1/minmoves.1".into(), man::page()?));
    for (shell, path) in [
        ("bash", "share/bash-completion/completions/minmoves"),
        ("zsh", "share/zsh/site-functions/_minmoves"),
        ("fish", "share/fish/vendor_completions.d/minmoves.fish"),
    ] {
        let script = cargo::stdout(Command::new(&binary).args(["completions", shell]))?;
        files.push((path.into(), script.into()));
    }
    files.extend(
        manual()?
            .into_iter()
            .chain(notices::collect()?)
            .map(|(path, bytes)| (format!("share/doc/minmoves/{path}"), bytes)),
    );

    let folder = format!("minmoves-{}-{}", env!("CARGO_PKG_VERSION"), rustc_says("host-tuple")?);
    let (name, archive) = (format!("{folder}.tar.gz"), pack(&folder, &files)?);
    let out = args.out.clone().unwrap_or_else(|| project_root().join("target/dist"));
    fs::create_dir_all(&out)
        .and_then(|()| fs::write(out.join(&name), &archive))
        .and_then(|()| {
            fs::write(out.join(format!("{name}.sha256")), checksum_line(&name, &archive))
        })
        .with_context(|| format!("cannot write the archive in {}", out.display()))?;
    Ok(writeln!(io::stdout(), "{}", out.join(name).display())?)
}

fn build() -> Result<PathBuf> {
    // These flags replace the user's own, so no `target-cpu` gets in, nor a path of this machine.
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(std::env::home_dir);
    let flags =
        format!("--remap-path-prefix={}=~", cargo_home.context("no home folder")?.display());
    // A folder of its own leaves `target/release/minmoves`, with its embedded tables, as it is.
    let target = project_root().join("target/dist-build");
    cargo::build_minmoves(|build| {
        build
            .args(["--no-default-features", "--target-dir"])
            .arg(target)
            .env("CARGO_ENCODED_RUSTFLAGS", flags)
    })
}

fn tables() -> Result<Vec<File>> {
    let dir = project_root().join("tables");
    let (mut files, mut sums) = (Vec::new(), String::new());
    for kind in [TableKind::Grid, TableKind::HashDepth8, TableKind::HashDeep] {
        Tables::in_dir(&dir).verify(kind)?;
        let (name, bytes) = (kind.file_name(), read(&dir.join(kind.file_name()))?);
        sums += &checksum_line(name, &bytes);
        files.push((format!("share/minmoves/{name}"), bytes));
    }
    files.push(("share/minmoves/SHA256SUMS".into(), sums.into()));
    Ok(files)
}

/// The README, and the pages that it links to.
fn manual() -> Result<Vec<File>> {
    let mut paths = vec!["README.md".to_owned()];
    for page in fs::read_dir(project_root().join("docs"))? {
        paths.push(format!("docs/{}", page?.file_name().display()));
    }
    paths.sort();
    paths.into_iter().map(|path| Ok((path.clone(), read(&project_root().join(path))?))).collect()
}

fn pack(folder: &str, files: &[File]) -> io::Result<Vec<u8>> {
    /// A fixed date makes the archive reproducible. Some tools balk at zero.
    const MODIFIED: u64 = 1_000_000_000;
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(if path.starts_with("bin/") { 0o755 } else { 0o644 });
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{path}"), &bytes[..])?;
    }
    archive.into_inner()?.finish()
}

/// As `sha256sum` writes it.
fn checksum_line(name: &str, bytes: &[u8]) -> String {
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{digest}  {name}\n")
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn rustc_says(what: &str) -> Result<String> {
    Ok(cargo::stdout(Command::new("rustc").args(["--print", what]))?.trim_end().to_owned())
}
