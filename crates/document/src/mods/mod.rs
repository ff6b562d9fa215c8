//! Mod files: the edits of a history as text, with the name and hash of the track that they
//! start from. `docs/reference/mods.md` gives the format.

mod apply;
mod beside;
mod files;
mod reload;
mod save;
mod text;
mod write;

use std::path::{Path, PathBuf};

use chicane_disk as disk;
use chicane_scene::{Asset, Changes, Content, Edit, Patch};
#[cfg(not(target_family = "wasm"))]
pub(crate) use files::picture_folders;
pub(crate) use reload::{Reloaded, reload};
pub use save::check_mod_name;
pub(crate) use save::save;
use text::Mod;
pub use text::{MAX_MOD_BYTES, parse_edit};

use crate::{
    Document, OpenCause, OpenError, OpenOptions, Progress, Step, compact, formats,
    history::Change,
    open,
    origin::{Fingerprint, Origin},
    recipe::{Base, Recipe},
    replace::folder_of,
};

pub use self::apply::{Applied, ApplyJob};
pub(crate) use self::files::{base_hashes, short};

/// How the name of a mod file ends, after a dot.
pub const MOD_EXTENSION: &str = "mod.ron";

/// Whether a file of this name is opened and saved as a mod. A download may be renamed to
/// `NAME.mod (1).ron`, so only the last extension counts.
pub fn is_mod(path: &Path) -> bool {
    open::has_extension(path, "ron")
}

/// Reads a picture or track for an [`Edit`].
pub fn read_asset(path: &Path) -> Result<Asset, OpenError> {
    let name = open::file_name(path);
    let bytes = match name.to_lowercase().ends_with(".assembly.ron") {
        true => open::read_within(path, chicane_map::source::limits::ASSEMBLY_BYTES),
        false => open::read_file(path),
    };
    Ok(Asset::new(name, bytes.map_err(|cause| cause.of(path))?))
}

/// A mod that was read from a file.
struct Loaded {
    text: Mod,
    origin: Origin,
}

impl Loaded {
    /// The edits do not hold their files yet.
    fn read(path: &Path) -> Result<Self, OpenCause> {
        if formats::named_by(path).is_some() {
            return Err(OpenCause::Content(
                "that is the name of a track, not a mod".into(),
            ));
        }
        let file = text::read_file(path)?;
        Ok(Self {
            text: Mod::parse(&file)?,
            origin: Origin::new(disk::absolute(path)?, Fingerprint::of(&file)),
        })
    }

    fn folder(&self) -> &Path {
        folder_of(&self.origin.path)
    }

    /// Reads the files that the edits name. A track among `known` edits need not be found again.
    fn gather(
        &mut self,
        base: &Base,
        known: &[&Edit],
        elsewhere: &[PathBuf],
    ) -> Result<(), OpenCause> {
        let folders = [self.folder().to_owned()].into_iter().chain(base.folder());
        let folders: Vec<PathBuf> = folders.chain(elsewhere.iter().cloned()).collect();
        let mut shelf = files::Shelf::new(&folders, known);
        for index in 0..self.text.edits.len() {
            let filled = shelf.fill(&mut self.text.edits[index]);
            filled.map_err(|cause| self.text.blame(&[index], cause))?;
        }
        self.origin.pictures = shelf.pictures;
        Ok(())
    }

    /// Makes the edits from `first` on, each as one step. After an error `content` is spoilt.
    fn play(
        &self,
        first: usize,
        content: &mut dyn Content,
        changes: &mut Changes,
        progress: &Progress,
    ) -> Result<Vec<Step>, OpenCause> {
        let edits = &self.text.edits;
        let step = |(index, edit): (usize, &Edit)| {
            let mut patch = Patch::default();
            for (trail, part) in parts(edit, vec![index]) {
                progress.enter("Applying the mod", index as f32 / edits.len() as f32)?;
                let made = content.edit(part, changes);
                let made = made.map_err(|error| self.text.blame(&trail, error))?;
                compact::append(&mut patch, made);
            }
            let recipe = Recipe::of(edit.clone());
            Ok(Step::new(edit.label(), Change::Patch(patch), recipe))
        };
        edits.iter().enumerate().skip(first).map(step).collect()
    }
}

/// The edits inside every `All`, each with the indices that lead to it.
fn parts(edit: &Edit, trail: Vec<usize>) -> Vec<(Vec<usize>, &Edit)> {
    let Edit::All(edits) = edit else {
        return vec![(trail, edit)];
    };
    let inner = |(index, edit)| parts(edit, [&trail[..], &[index]].concat());
    edits.iter().enumerate().flat_map(inner).collect()
}

pub(crate) fn open(
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
) -> Result<Document, OpenCause> {
    let mut loaded = Loaded::read(path)?;
    progress.enter("Looking for the base track", 0.0)?;
    let (base, mut content) = files::read_base(&loaded.text.base, loaded.folder(), options)?;
    loaded.gather(&base, &[], &options.folders)?;
    let steps = loaded.play(0, &mut *content, &mut Changes::default(), progress)?;
    let mut document = Document::new(content, open::file_name(path), Some(loaded.origin), base);
    document.history.extend(steps);
    document.history.saved = Some(document.history.position);
    document.any_base = options.any_base;
    Ok(document)
}

impl Document {
    /// The file name of the track that its edits start from.
    pub fn base_name(&self) -> &str {
        files::last_part(&self.history.script().base.file)
    }
}
