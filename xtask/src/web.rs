//! Builds the page: `index.html`, and the rest in a folder named after its contents, so that no cache
//! can mix two releases.

use std::{
    collections::BTreeMap,
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io::Write,
    path::Path,
};

use anyhow::{Context, ensure};
use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo;

const TARGET: &str = "wasm32-unknown-unknown";
const FOLDER_PREFIX: &str = "chicane-";
const PROGRAM: &str = "editor.wasm.xz";
const MOST_BYTES: usize = 10_000_000;

pub fn build(out: &Path) -> anyhow::Result<()> {
    let (editor_js, editor) = compile("editor", &["-p", "chicane-web", "--profile", "web"])?;
    let (unpack_js, unpack) = compile(
        "unpack",
        &["--manifest-path", "xtask/unpack/Cargo.toml", "--release"],
    )?;
    eprintln!("Compressing {:.0} MB", editor.len() as f64 / 1e6);
    let mut packed = XzWriter::new(Vec::new(), XzOptions::with_preset(8))?;
    packed.write_all(&editor)?;

    let root = cargo::root();
    let mut files = BTreeMap::from([
        ("editor.js".into(), editor_js),
        (PROGRAM.into(), packed.finish()?),
        ("unpack.js".into(), unpack_js),
        ("unpack.wasm".into(), unpack),
        ("icon.svg".into(), fs::read(root.join("assets/icon.svg"))?),
    ]);
    let program_bytes = files[PROGRAM].len();
    for entry in fs::read_dir(root.join("web/page"))? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if !name.ends_with(".d.ts") {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    let bytes: usize = files.values().map(Vec::len).sum();
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&files);
    let folder = format!("{FOLDER_PREFIX}{hash:016x}");
    let index = String::from_utf8(files.remove("index.html").unwrap_or_default())?;
    let index = (index.replace("{folder}", &folder)).replace("{bytes}", &program_bytes.to_string());

    write(out, &folder, &files, &index)
        .with_context(|| format!("cannot write {}", out.display()))?;
    println!("Built {}: {:.2} MB", out.display(), bytes as f64 / 1e6);
    ensure!(bytes < MOST_BYTES, "the download has outgrown its 10 MB");
    Ok(())
}

/// A crate's script and its WebAssembly.
fn compile(name: &str, arguments: &[&str]) -> anyhow::Result<(Vec<u8>, Vec<u8>)> {
    let program = cargo::build(&[arguments, &["--target", TARGET]].concat())?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name(name).web(true)?;
    let mut bound = bindgen.remove_name_section(true).generate_output()?;
    Ok((bound.js().into(), bound.wasm_mut().emit_wasm()))
}

/// Of what is in `out`, it replaces only the page and removes only earlier builds.
fn write(
    out: &Path,
    folder: &str,
    files: &BTreeMap<String, Vec<u8>>,
    index: &str,
) -> anyhow::Result<()> {
    fs::create_dir_all(out.join(folder))?;
    for (name, bytes) in files {
        fs::write(out.join(folder).join(name), bytes)?;
    }
    fs::write(out.join("index.html"), index)?;
    for entry in fs::read_dir(out)? {
        let (name, path) = entry.map(|it| (it.file_name().display().to_string(), it.path()))?;
        if name != folder && name.starts_with(FOLDER_PREFIX) && path.join(PROGRAM).is_file() {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}
