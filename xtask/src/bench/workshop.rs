//! The programs, tables and seeded inputs that the benchmark runs on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::Args;
use super::process::Process;
use crate::cargo;

pub struct Workshop<'a> {
    pub args: &'a Args,
    binary: PathBuf,
    pub dir: TempDir,
}

impl<'a> Workshop<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        Ok(Self { args, binary: cargo::build_minmoves(|build| build)?, dir: tempfile::tempdir()? })
    }

    pub fn minmoves(&self, words: &str, tables: &Path) -> Process {
        Process::new(&self.binary).args(words.split(' ')).args([Path::new("--tables"), tables])
    }

    pub fn file(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.dir.path().join(name);
        fs::write(&path, text)?;
        Ok(path)
    }

    pub fn judge_file(&self, name: &str, cases: &[String]) -> Result<PathBuf> {
        self.file(name, &format!("{}\n{}\n", cases.len(), cases.join("\n")))
    }

    pub fn scramble(&self, words: &str, count: usize) -> Result<Vec<String>> {
        self.scramble_from(&shipped(), words, count)
    }

    pub fn scramble_from(&self, tables: &Path, words: &str, count: usize) -> Result<Vec<String>> {
        let file =
            self.minmoves(&format!("scramble {words} -n {count} --seed 704"), tables).output()?;
        let lines: Vec<&str> = file.lines().skip(1).collect();
        Ok(lines.chunks(lines.len() / count).map(|case| case.join("\n")).collect())
    }

    /// Positions that go round distances 9 to 20.
    pub fn spread(&self, count: usize) -> Result<Vec<String>> {
        let at =
            |distance| self.scramble(&format!("hash --distance {distance}"), count.div_ceil(12));
        let by_distance = (9..=20).map(at).collect::<Result<Vec<_>>>()?;
        Ok((0..count).map(|case| by_distance[case % 12][case / 12].clone()).collect())
    }

    pub fn depth8_only(&self) -> Result<PathBuf> {
        let dir = self.dir.path().join("depth8");
        fs::create_dir_all(&dir)?;
        fs::copy(shipped().join("hash-depth8.zst"), dir.join("hash-depth8.zst"))?;
        Ok(dir)
    }

    pub fn gen_tables(&self, folder: &str) -> Result<Process> {
        Ok(xtask()?.args(["gen-tables", "--out"]).args([self.dir.path().join(folder)]))
    }

    pub fn complete(&self) -> Result<PathBuf> {
        let dir = self.dir.path().join("complete");
        if !dir.exists() {
            self.gen_tables("complete")?.args(["--complete"]).seconds()?;
        }
        Ok(dir)
    }
}

pub fn shipped() -> PathBuf {
    cargo::project_root().join("tables")
}

pub fn xtask() -> Result<Process> {
    Ok(Process::new(&std::env::current_exe()?))
}
