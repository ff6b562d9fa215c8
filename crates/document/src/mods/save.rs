//! Saving a history as a mod, with its pictures beside it.

use std::path::Path;

use chicane_disk as disk;
use chicane_scene::{Changes, Content, Edit};

use super::{
    MAX_MOD_BYTES, MOD_EXTENSION,
    beside::Beside,
    files::{self, last_part},
    is_mod,
    text::{self, Mod, Wanted},
    write,
};
use crate::{
    OpenCause, SaveError, backup, formats, open,
    origin::{Fingerprint, Origin},
    quake3,
    recipe::{Base, Past},
    replace::{self, Old, Stage, folder_of},
    save::Written,
};

/// Refuses a track's name for a mod, as saving it would.
pub fn check_mod_name(path: &Path) -> Result<(), SaveError> {
    match formats::named_by(path).is_some() || quake3::is_named(path) {
        true => Err(SaveError::NotAModName { path: path.into() }),
        false => Ok(()),
    }
}

/// Writes the steps of `past` to `path`, which is absolute, after making them again from the base.
pub(crate) fn save(
    path: &Path,
    mut past: Past,
    expected: Old,
    enter: &mut dyn FnMut(Stage) -> Result<(), SaveError>,
) -> Result<Written, SaveError> {
    check_mod_name(path)?;
    let unreadable = |cause| SaveError::ReadBack {
        path: path.into(),
        cause,
    };
    enter(Stage::Encode)?;
    let script = past.script();
    let (base, start) = (script.base.clone(), script.start);
    let made: Vec<Edit> = script.edits.into_iter().cloned().collect();
    let result = past.content.duplicate();
    past.rewind(start)
        .map_err(|error| unreadable(error.into()))?;
    let lean = without_drafts(&made).filter(|lean| leads_to(lean, &*past.content, &*result));
    let mut edits = lean.unwrap_or(made);
    let mut beside = Beside::new(folder_of(path));
    edits.iter_mut().for_each(|edit| beside.place_edit(edit));
    let wanted = Wanted {
        file: base.file.clone(),
        hash: base.hash.clone(),
        map: base.map.clone().unwrap_or_default(),
    };
    let old = text::read_file(path).and_then(|file| Mod::parse(&file));
    let (old, expected) = match old {
        Err(cause @ OpenCause::NewerMod(..)) => {
            return Err(SaveError::Newer {
                path: path.into(),
                cause,
            });
        }
        // Its comments cannot be carried over.
        Err(_) if matches!(expected, Old::From(origin) if !replace::is_same_file(&origin.path, path)) => {
            (None, Old::Unseen)
        }
        old => (old.ok(), expected),
    };
    let text = write::compose(old, &wanted, &edits);
    let text = text.map_err(|error| unreadable(OpenCause::Content(error.to_string())))?;

    enter(Stage::ReadBack)?;
    read_back(&text, &edits, &*past.content, &*result).map_err(unreadable)?;

    // The mod comes last, so that it never names a picture that is not there.
    let mut made = Vec::new();
    let pictures = beside.new.iter().try_for_each(|(picture, asset)| {
        let bytes = asset.bytes.as_deref().unwrap_or_default();
        let below = picture.parent().filter(|folder| *folder != beside.folder);
        let folder = below.map_or(Ok(()), disk::create_dir_all);
        let created = folder.and_then(|()| replace::create(picture, bytes));
        created.map_err(Stage::Write.failed(picture))?;
        made.push(picture);
        Ok(())
    });
    let backup = pictures.and_then(|()| replace::replace(path, text.as_bytes(), expected, enter));
    let backup = backup.inspect_err(|_| made.iter().for_each(|it| _ = disk::remove_file(it)))?;

    let mut warnings = Vec::new();
    if !is_mod(path) {
        let name = open::file_name(path);
        warnings.push(format!(
            "{name} will open as a mod only if its name ends in .ron, as NAME.{MOD_EXTENSION} does."
        ));
    }
    if start > 0 {
        let name = &base.file;
        warnings.push(format!("The mod starts from {name} as it was last reloaded, and leaves out the steps before that."));
    }
    let needed = locate(&base, &*past.content, beside.folder).unwrap_or_else(|warning| {
        warnings.push(warning);
        base.file.clone()
    });
    let needs = [vec![needed], beside.names].concat().join(", ");
    Ok(Written {
        origin: Origin {
            pictures: beside.pictures,
            ..Origin::new(path.into(), Fingerprint::of(text.as_bytes()))
        },
        backup,
        warning: (!warnings.is_empty()).then(|| warnings.join(" ")),
        needs: Some(format!("Whoever opens it needs {needs}")),
    })
}

/// The edits with each picture only as it was last imported, or `None` if none was imported twice.
/// A linked picture is imported at each save of the paint program.
fn without_drafts(edits: &[Edit]) -> Option<Vec<Edit>> {
    let mut kept: Vec<Edit> = Vec::new();
    for edit in edits {
        if let Edit::ImportPage { page, picture } = edit
            && let Some(draft) = kept.iter_mut().rev().find_map(|earlier| match earlier {
                Edit::ImportPage {
                    page: same,
                    picture: draft,
                } if same == page => Some(draft),
                Edit::AddPage { picture: draft } if draft.file == picture.file => Some(draft),
                _ => None,
            })
        {
            *draft = picture.clone();
        } else {
            kept.push(edit.clone());
        }
    }
    (kept.len() < edits.len()).then_some(kept)
}

fn leads_to(edits: &[Edit], base: &dyn Content, result: &dyn Content) -> bool {
    let (mut content, mut changes) = (base.duplicate(), Changes::default());
    edits
        .iter()
        .all(|edit| content.edit(edit, &mut changes).is_ok())
        && content.buffers() == result.buffers()
}

/// Checks that `text` says `edits`, and that they turn `base` into `result`.
fn read_back(
    text: &str,
    edits: &[Edit],
    base: &dyn Content,
    result: &dyn Content,
) -> Result<(), OpenCause> {
    if text.len() as u64 > MAX_MOD_BYTES {
        return Err(OpenCause::ModTooLarge(text.len() as u64));
    }
    let (again, mut content) = (Mod::parse(text.as_bytes())?, base.duplicate());
    for (index, edit) in edits.iter().enumerate() {
        let made = content.edit(edit, &mut Changes::default());
        made.map_err(|error| again.blame(&[index], error))?;
    }
    let mut pairs = again.edits.iter().zip(edits);
    let same = again.edits.len() == edits.len()
        && pairs.all(|(written, edit)| write::says(written, edit))
        && content.buffers() == result.buffers();
    same.then_some(())
        .ok_or_else(|| OpenCause::Content("they differ from the document".into()))
}

/// Says which file the base is now. A template, or a track that was saved over and has no backup,
/// is written out: the mod would be of no use without it.
fn locate(base: &Base, content: &dyn Content, folder: &Path) -> Result<String, String> {
    let name = &base.file;
    let mut folders = [folder.to_owned()].into_iter().chain(base.folder());
    let path = match folders.find_map(|it| files::find_track(&it, name, &base.hash)) {
        Some((path, _)) => path,
        None if quake3::is_named(name.as_ref()) => {
            return Err(format!("{name} is no longer on disk as it was opened."));
        }
        None => {
            let own = base.folder().unwrap_or(folder.into()).join(last_part(name));
            let path = match base.folder.is_none() && !disk::exists(&own) {
                true => own,
                false => backup::of_version(&own, &base.hash),
            };
            replace::create(&path, &content.encode()).map_err(|error| {
                format!("{name} is not on disk as it was opened, and cannot be kept: {error}.")
            })?;
            path
        }
    };
    Ok(match open::file_name(&path) {
        now if now.eq_ignore_ascii_case(last_part(name)) => now,
        now => format!("{name} as it was opened (now {now})"),
    })
}
