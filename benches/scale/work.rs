//! What a user waits for. Each starts from a document whose scene is shown, as in the window.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use chicane_document::{Document, Overwrite, Progress};
use chicane_scene::{Edit, Scene};

use crate::{
    cost::Cost,
    documents::{Specimen, options},
};

type Work = (&'static str, fn(&Specimen) -> Result<Cost>);

pub const WORKS: &[Work] = &[
    ("open", open),
    ("edit", edit),
    ("undo", undo),
    ("check", check),
    ("compile", compile),
    ("save", save),
];

struct Shown {
    document: Document,
    scene: Scene,
}

impl Shown {
    fn open(file: &Path) -> Result<Self> {
        let document = Document::open_with(file, &options()?, &Progress::default())?;
        let scene = document.content().read_scene();
        Ok(Self { document, scene })
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.document.edit(edit)?;
        self.refresh();
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        ensure!(self.document.undo(), "the edit changed nothing");
        self.refresh();
        Ok(())
    }

    fn refresh(&mut self) {
        let changes = self.document.take_changes();
        self.document.content().refresh(&mut self.scene, changes);
    }
}

fn open(specimen: &Specimen) -> Result<Cost> {
    Cost::least(|| Cost::of(|| Shown::open(&specimen.file)))
}

fn edit(specimen: &Specimen) -> Result<Cost> {
    let mut shown = Shown::open(&specimen.file)?;
    Cost::least(|| {
        let cost = Cost::of(|| shown.edit(&specimen.edit))?;
        shown.undo().map(|()| cost)
    })
}

fn undo(specimen: &Specimen) -> Result<Cost> {
    let mut shown = Shown::open(&specimen.file)?;
    Cost::least(|| {
        shown.edit(&specimen.edit)?;
        Cost::of(|| shown.undo())
    })
}

/// Each run has a document of its own, which remembers nothing of the last.
fn after_an_edit<T>(specimen: &Specimen, work: impl Fn(&mut Shown) -> Result<T>) -> Result<Cost> {
    Cost::least(|| {
        let mut shown = Shown::open(&specimen.file)?;
        shown.edit(&specimen.edit)?;
        Cost::of(|| work(&mut shown))
    })
}

fn check(specimen: &Specimen) -> Result<Cost> {
    after_an_edit(specimen, |shown| {
        Ok(chicane_check::check(shown.document.content(), &shown.scene))
    })
}

fn compile(specimen: &Specimen) -> Result<Cost> {
    let target = specimen.file.with_extension(specimen.compiles_to);
    after_an_edit(specimen, |shown| {
        Ok(chicane_convert::export(shown.document.content(), &target)?)
    })
}

/// The worst case: the files of maps hold no light, so all of it is baked.
fn save(specimen: &Specimen) -> Result<Cost> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    after_an_edit(specimen, |Shown { document, .. }| {
        let file = folder
            .path()
            .join(format!("saved.{}", document.extension()));
        document.save(&file, Overwrite::IfUnchanged)?;
        // The next run would make a backup of it.
        Ok(fs::remove_file(file)?)
    })
}
