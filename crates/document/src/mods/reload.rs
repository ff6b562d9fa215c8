//! Reading a mod again after it, or one of its pictures, was changed.

use std::path::Path;

use chicane_scene::{Changes, Content, Edit};

use super::{Loaded, files};
use crate::{
    OpenCause, OpenOptions, Progress, options,
    origin::Origin,
    recipe::{Base, Past},
};

/// What a mod file says now.
pub(crate) struct Reloaded {
    pub base: Base,
    pub base_content: Box<dyn Content>,
    pub edits: Vec<Edit>,
}

/// The mod's file, what it makes and what it says. Only the edits after the last state that the
/// history shares with it are made again.
pub(crate) fn reload(
    path: &Path,
    mut past: Past,
    any_base: bool,
) -> Result<(Origin, Box<dyn Content>, Reloaded), OpenCause> {
    let mut loaded = Loaded::read(path)?;
    let (script, wanted) = (past.script(), &loaded.text.base);
    let options = OpenOptions {
        data: options::data_folder(&*past.content).map(Path::to_owned),
        any_base,
        ..OpenOptions::default()
    };
    // The base need not be beside a mod that was saved from it since it was opened.
    let other = match files::is_named(script.base, wanted) {
        true => None,
        false => Some(files::read_base(wanted, loaded.folder(), &options)?),
    };
    let other =
        other.filter(|(base, _)| (&base.hash, &base.map) != (&script.base.hash, &script.base.map));
    let base = other.as_ref().map_or(script.base, |it| &it.0).clone();
    loaded.gather(&base, &script.edits, &[])?;

    let start = script.start;
    let (first, mut content, base_content) = match other {
        Some((_, content)) => (0, content.duplicate(), content),
        None => {
            let (position, first) = past.nearest(&loaded.text.edits);
            past.rewind(position)?;
            let content = past.content.duplicate();
            past.rewind(start)?;
            (first, content, past.content)
        }
    };
    let (mut changes, progress) = (Changes::default(), Progress::default());
    loaded.play(first, &mut *content, &mut changes, &progress)?;
    let reloaded = Reloaded {
        base,
        base_content,
        edits: loaded.text.edits,
    };
    Ok((loaded.origin, content, reloaded))
}
