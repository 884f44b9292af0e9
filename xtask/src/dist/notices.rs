//! The licence notices of the code that is linked into the binary.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{File, read};
use crate::cargo::{self, cargo, rustc};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// `None` for our own crates.
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn collect(target: &str) -> Result<Vec<File>> {
    let tree = "tree --locked --package minmoves --no-default-features --edges normal,no-proc-macro --prefix none";
    let linked = cargo::stdout(cargo().args(tree.split(' ')).args(["--target", target]))?;
    let metadata = "metadata --locked --format-version 1 --filter-platform";
    let metadata = cargo::stdout(cargo().args(metadata.split(' ')).arg(target))?;

    let mut files = Vec::new();
    for Package { name, version, source, manifest_path } in
        serde_json::from_str::<Metadata>(&metadata)?.packages
    {
        let id = [name.clone(), format!("v{version}")];
        if source.is_some() && linked.lines().any(|line| line.split(' ').take(2).eq(&id)) {
            let dir = manifest_path.parent().context("a manifest has a folder")?;
            files.extend(notices_in(dir, &name)?);
            if name == "zstd-sys" {
                // libzstd offers a choice of licences. This is the BSD one.
                files.push(("licenses/libzstd/LICENSE".into(), read(&dir.join("zstd/LICENSE"))?));
            }
        }
    }
    let standard_library =
        Path::new(&rustc(&["--print", "sysroot"])?).join("share/doc/rust/COPYRIGHT-library.html");
    files.push(("licenses/rust-std/COPYRIGHT-library.html".into(), read(&standard_library)?));
    files.sort();
    // Two versions of one crate may be linked in.
    files.dedup();
    Ok(files)
}

fn notices_in(dir: &Path, package: &str) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if ["LICENSE", "UNLICENSE", "COPY", "NOTICE"]
            .iter()
            .any(|start| name.to_uppercase().starts_with(start))
        {
            files.push((format!("licenses/{package}/{name}"), read(&dir.join(name))?));
        }
    }
    ensure!(!files.is_empty(), "{package} ships no licence notice");
    Ok(files)
}
