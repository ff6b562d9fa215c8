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
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo;

const TARGET: &str = "wasm32-unknown-unknown";
const FOLDER_PREFIX: &str = "chicane-";
const MOST_BYTES: usize = 10_000_000;

pub fn build(out: &Path) -> anyhow::Result<()> {
    let program = cargo::build(&["-p", "chicane-web", "--profile", "web", "--target", TARGET])?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("editor").web(true)?;
    bindgen
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&bound.wasm_mut().emit_wasm())?;

    let root = cargo::root();
    let mut files = BTreeMap::from([
        ("editor.js".into(), bound.js().into()),
        // Some servers would unzip a .gz themselves, or say that they had.
        ("editor.gzipped".into(), packed.finish()?),
        ("icon.svg".into(), fs::read(root.join("assets/icon.svg"))?),
    ]);
    let program_bytes = files["editor.gzipped"].len();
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
        if name != folder
            && name.starts_with(FOLDER_PREFIX)
            && path.join("editor.gzipped").is_file()
        {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}
