//! The programs, tables and seeded inputs that the benchmark runs on.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::args::Args;
use super::process::Process;
use crate::cargo;

/// Odd, and no factor of the number of positions, so that each copy meets every order and position.
const COPIES: usize = 7;

/// Which tables a process is given.
#[derive(Clone, Copy)]
pub enum Set {
    Shipped,
    Depth8,
    Complete,
}

/// A checkout, and its build of minmoves.
struct Release {
    name: &'static str,
    checkout: PathBuf,
    binary: PathBuf,
}

impl Release {
    fn build(name: &'static str, checkout: &Path) -> Result<Self> {
        let binary = cargo::build(|build| in_checkout(build, checkout))?;
        Ok(Self { name, checkout: checkout.into(), binary })
    }

    /// As its own `cargo xtask` builds it, in whatever profile. The runner gets its path.
    fn build_xtask(&self) -> Result<PathBuf> {
        let mut run = cargo::cargo();
        run.args(["--config", r#"target."cfg(all())".runner = "echo""#, "xtask"]);
        let path = cargo::stdout(in_checkout(&mut run, &self.checkout))?;
        Ok(self.checkout.join(path.trim_end()))
    }
}

fn in_checkout<'a>(cargo: &'a mut Command, checkout: &Path) -> &'a mut Command {
    // Two checkouts must not share a folder of builds.
    cargo.current_dir(checkout).env_remove("CARGO_TARGET_DIR")
}

pub struct Fixture<'a> {
    pub args: &'a Args,
    ours: Release,
    previous: Option<Release>,
    dir: TempDir,
}

impl<'a> Fixture<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let ours = Release::build("ours", &cargo::project_root())?;
        let previous = args.previous.as_deref().map(|dir| Release::build("previous", dir));
        Ok(Self { args, ours, previous: previous.transpose()?, dir: tempfile::tempdir()? })
    }

    /// Our own build, which has the shipped tables in it.
    pub fn binary(&self) -> &Path {
        &self.ours.binary
    }

    pub fn minmoves(&self, words: &str, tables: Set) -> Result<Process> {
        self.process(&self.ours, words, tables)
    }

    /// `None` if there is no previous release, or it lacks one of the options.
    pub fn previous(&self, words: &str, tables: Set) -> Result<Option<Process>> {
        let Some(release) = &self.previous else { return Ok(None) };
        let tried = Command::new(&release.binary).args(words.split(' ')).arg("--help").output()?;
        tried.status.success().then(|| self.process(release, words, tables)).transpose()
    }

    /// Each release runs on a copy of its own tables, so that neither's are cached more favourably.
    fn process(&self, release: &Release, words: &str, tables: Set) -> Result<Process> {
        let (folder, names): (_, &[_]) = match tables {
            Set::Depth8 => ("depth8", &["hash-depth8.zst"]),
            Set::Shipped => ("shipped", &["grid.zst", "hash-depth8.zst", "hash-deep.zst"]),
            Set::Complete => ("complete", &["hash-depth8.zst", "hash-deep.zst"]),
        };
        let dir = self.path(&format!("{}-{folder}", release.name));
        if !dir.exists() {
            fs::create_dir(&dir)?;
            for name in names {
                fs::copy(release.checkout.join("tables").join(name), dir.join(name))?;
            }
            if matches!(tables, Set::Complete) {
                fs::hard_link(self.complete_table()?, dir.join("hash-complete.zst"))?;
            }
        }
        Ok(self
            .program(release.name, &release.binary)?
            .args(words.split(' '))
            .args([Path::new("--tables"), &dir]))
    }

    fn complete_table(&self) -> Result<PathBuf> {
        let path = self.path("complete").join("hash-complete.zst");
        if !path.exists() {
            let generate = self.xtask()?.args(["gen-tables", "--complete", "--out"]);
            generate.args([self.path("complete")]).seconds(0)?;
        }
        Ok(path)
    }

    pub fn empty(&self) -> Result<Process> {
        let program = self.args.empty.clone().unwrap_or_else(|| self.path("empty"));
        if self.args.empty.is_none() && !program.exists() {
            let options = "-O -C panic=abort -C strip=symbols -C lto -o".split(' ');
            let source = self.file("empty.rs", "fn main() {}")?;
            cargo::stdout(Command::new("rustc").args(options).args([&program, &source]))?;
        }
        self.program("empty", &program)
    }

    /// Times fresh copies of a program. A file starts about a tenth later where the linker left it, and
    /// two copies can differ by nearly as much.
    pub fn program(&self, name: &str, original: &Path) -> Result<Process> {
        let mut copies = Vec::new();
        for number in 0..COPIES {
            let copy = self.path(&format!("{name}-{number}{EXE_SUFFIX}"));
            if !copy.exists() {
                fs::copy(original, &copy).with_context(|| format!("cannot copy {original:?}"))?;
            }
            copies.push(copy);
        }
        Ok(Process::new(copies))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn file(&self, name: &str, text: &str) -> Result<PathBuf> {
        fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }

    pub fn judge_file(&self, name: &str, cases: &[String]) -> Result<PathBuf> {
        self.file(name, &format!("{}\n{}\n", cases.len(), cases.join("\n")))
    }

    pub fn scramble(&self, words: &str, count: usize) -> Result<Vec<String>> {
        let tables = if words.ends_with("26") { Set::Complete } else { Set::Shipped };
        let file =
            self.minmoves(&format!("scramble {words} -n {count} --seed 704"), tables)?.output()?;
        let lines: Vec<&str> = file.lines().skip(1).collect();
        Ok(lines.chunks(lines.len() / count).map(|case| case.join("\n")).collect())
    }

    pub fn xtask(&self) -> Result<Process> {
        self.program("xtask", &std::env::current_exe()?)
    }

    pub fn previous_xtask(&self) -> Result<Option<Process>> {
        let Some(release) = &self.previous else { return Ok(None) };
        self.program("previous-xtask", &release.build_xtask()?).map(Some)
    }
}
