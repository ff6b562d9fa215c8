//! Builds the release archive. It is laid out as a prefix, so it can be unpacked over `~/.local`.

use std::{
    collections::BTreeMap,
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
    time::UNIX_EPOCH,
};

use anyhow::{Context, ensure};
use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::cargo;

/// Each file's bytes, by its path in the archive.
type Files = BTreeMap<String, Vec<u8>>;

const COMPLETIONS: &[(&str, &str)] = &[
    ("bash", "bash-completion/completions/chicane"),
    ("fish", "fish/vendor_completions.d/chicane.fish"),
    ("powershell", "powershell/chicane.ps1"),
    ("zsh", "zsh/site-functions/_chicane"),
];
const ASSETS: &[(&str, &str)] = &[
    ("assets/chicane.desktop", "applications/chicane.desktop"),
    ("assets/icon.svg", "icons/hicolor/scalable/apps/chicane.svg"),
];
const MANUAL: &[&str] = &[
    "README.md",
    "ARCHITECTURE.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "docs",
];

pub fn build(out: &Path, program: Option<PathBuf>) -> anyhow::Result<()> {
    let program = program.map_or_else(|| cargo::build(&["--release", "--bin", "chicane"]), Ok)?;
    let program = std::path::absolute(program)?;
    let version = String::from_utf8(ask(&program, &["--version"])?)?;
    let name = format!("{}-{ARCH}-{OS}", version.trim().replace(' ', "-"));

    let (mut files, root) = (Files::new(), cargo::root());
    add(
        &mut files,
        &program,
        format!("{name}/bin/chicane{EXE_SUFFIX}"),
    )?;
    for (shell, place) in COMPLETIONS {
        let script = ask(&program, &["completions", shell])?;
        files.insert(format!("{name}/share/{place}"), script);
    }
    for (path, place) in ASSETS {
        add(
            &mut files,
            &root.join(path),
            format!("{name}/share/{place}"),
        )?;
    }
    for path in MANUAL {
        add(
            &mut files,
            &root.join(path),
            format!("{name}/share/doc/chicane/{path}"),
        )?;
    }

    let path = out.join(name + if cfg!(windows) { ".zip" } else { ".tar.gz" });
    let write = || {
        fs::create_dir_all(out)?;
        let pack = if cfg!(windows) { zip } else { tar };
        pack(&files, File::create(&path)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    println!("Built {}", path.display());
    Ok(())
}

/// What the program prints.
fn ask(program: &Path, arguments: &[&str]) -> anyhow::Result<Vec<u8>> {
    let output = Command::new(program).args(arguments).output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    ensure!(
        output.status.success(),
        "`chicane {}` failed",
        arguments.join(" ")
    );
    Ok(output.stdout)
}

/// Adds a file, or all that is in a folder.
fn add(files: &mut Files, path: &Path, place: String) -> anyhow::Result<()> {
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let name = entry?.file_name();
            add(
                files,
                &path.join(&name),
                format!("{place}/{}", name.display()),
            )?;
        }
    } else {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        files.insert(place, bytes);
    }
    Ok(())
}

fn tar(files: &Files, file: File) -> anyhow::Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(if path.contains("/bin/") { 0o755 } else { 0o644 });
        header.set_mtime(UNIX_EPOCH.elapsed()?.as_secs());
        archive.append_data(&mut header, path, &bytes[..])?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

fn zip(files: &Files, file: File) -> anyhow::Result<()> {
    let mut archive = ZipWriter::new(file);
    for (path, bytes) in files {
        archive.start_file(path, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    archive.finish()?;
    Ok(())
}
