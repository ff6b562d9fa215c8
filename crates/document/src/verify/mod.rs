//! Proof, on the user's own files, that opening, editing, undoing and saving lose nothing.

mod report;
mod trials;

use std::path::Path;

use chicane_disk as disk;
use chicane_map::{Map, package};
use chicane_scene::{Edit, EditError};
pub use report::{FileReport, Outcome, Report};
use sha2::{Digest, Sha256};

use crate::{
    Document, OpenCause, OpenOptions, Progress, Summary, folder, formats, mods, open,
    options::Tiles, recipe::Base, save,
};

/// Checks one file, or each track under a folder: reads it to the end, saves it unchanged, makes
/// and undoes an edit of each kind, and compares the bytes. It all happens in memory.
/// Once cancelled, it reports the files done so far.
pub fn verify(path: &Path, options: &OpenOptions, progress: &Progress) -> Report {
    let mut report = Report::default();
    let name = |found: &Path| match found.strip_prefix(path) {
        Ok(relative) if relative != Path::new("") => relative.to_string_lossy().replace('\\', "/"),
        _ => open::file_name(found),
    };
    if !disk::is_dir(path) || folder::is_map_folder(path) {
        report.files.push(verify_file(path, options, name(path)));
        return report;
    }
    let is_track = |found: &Path| match disk::is_dir(found) {
        true => folder::is_map_folder(found),
        false => formats::named_by(found).is_some(),
    };
    let entries: Vec<_> = disk::walk(path, usize::MAX, |_| true)
        .take_while(|_| progress.enter("Looking for tracks", 0.0).is_ok())
        .filter(|entry| entry.as_ref().map_or(true, |entry| is_track(entry)))
        .collect();
    let count = entries.len() as f32;
    for (done, entry) in entries.into_iter().enumerate() {
        if progress.enter("Checking", done as f32 / count).is_err() {
            break;
        }
        match entry {
            Ok(entry) => report
                .files
                .push(verify_file(&entry, options, name(&entry))),
            Err((unread, cause)) => {
                let mut folder = FileReport::new(name(&unread));
                folder.error = Some(OpenCause::from(cause).to_string());
                report.files.push(folder);
            }
        }
    }
    if report.files.is_empty() {
        report.empty_folders.push(name(path));
    }
    report
}

fn verify_file(path: &Path, options: &OpenOptions, name: String) -> FileReport {
    let mut report = FileReport::new(name);
    match check(path, options, &mut report) {
        Ok(outcome) => report.result = outcome,
        Err(error) => report.error = Some(error),
    }
    report
}

fn check(path: &Path, options: &OpenOptions, report: &mut FileReport) -> Result<Outcome, String> {
    let (is_folder, mut file) = (folder::is_map_folder(path), Vec::new());
    if !is_folder {
        file = open::read_file(path).map_err(|cause| cause.to_string())?;
        report.size = Some(file.len());
        report.sha256 = Some(format!("{:x}", Sha256::digest(&file)));
    }
    // A mod, a map's folder or an imported file stands for the file that it makes.
    let (mut file, format, tiles) = if is_folder || mods::is_mod(path) || formats::is_imported(path)
    {
        let made = Document::open_with(path, options, &Progress::default());
        let made = made.map_err(|error| error.cause.to_string())?;
        (
            made.content().encode(),
            Some(made.extension()),
            Tiles::of(made.content()),
        )
    } else {
        (file, formats::named_by(path), options.tiles_for(path))
    };
    let content = formats::read(&file, format, &tiles).map_err(|cause| cause.to_string())?;
    let scene = content.read_scene();
    report.format = Some(content.format());
    report.counts = Some(Summary::of(&scene).counts);
    report.warnings = content.warnings();

    let mut edits = match Map::of(&*content) {
        Some(map) => {
            check_package(map, &file, report)?;
            // From here on only the source is compared, so that no trial bakes light.
            file = package::pack_source(map);
            trials::map_edits(map)
        }
        None => trials::edits(&scene),
    };
    edits.extend(trials::tile_edits(&scene));
    let mut document = Document::new(content, String::new(), None, Base::default());
    compare(&document, &file, report).map_err(|error| format!("saved unchanged, {error}"))?;
    for (name, edit) in edits {
        let tried = try_edit(&mut document, &edit, &file, report);
        match tried.map_err(|error| format!("{name}: {error}"))? {
            Trial::Made => report.edits.push(name.to_owned()),
            Trial::NoChange => {}
            Trial::Refused(cause) => report.refused.push(format!("{name}: {cause}")),
        }
    }
    Ok(match document.content().is_fully_read() {
        true => Outcome::Passed,
        false => Outcome::PartlyRead,
    })
}

/// A map that another release or program packed need not save as the same bytes, only as the same
/// source.
fn check_package(map: &Map, file: &[u8], report: &mut FileReport) -> Result<(), String> {
    let saved = package::pack(map);
    if saved == file {
        return Ok(());
    }
    let read = save::read_back(map, &saved);
    read.map_err(|cause| format!("saved unchanged, the bytes do not read back: {cause}"))?;
    let warning =
        "Another program or release packed it, so saving keeps its source but not its bytes.";
    report.warnings.push(warning.into());
    let manifest = package::find_manifest(std::io::Cursor::new(file));
    let (stated, found) = (manifest.map_err(|it| it.to_string())?.hash, map.hash());
    if !stated.is_empty() && stated != found {
        let (stated, found) = (mods::short(&stated), mods::short(&found));
        let warning = format!("It states the content hash {stated}, but compiles to {found}.");
        report.warnings.push(warning);
    }
    Ok(())
}

enum Trial {
    Made,
    NoChange,
    Refused(EditError),
}

fn try_edit(
    document: &mut Document,
    edit: &Edit,
    file: &[u8],
    report: &mut FileReport,
) -> Result<Trial, String> {
    let trial = match document.edit(edit) {
        Err(EditError::Patch(error)) => return Err(error.to_string()),
        Err(refusal) => Trial::Refused(refusal),
        Ok(()) if !document.is_modified() => Trial::NoChange,
        Ok(()) => {
            let edited = formats::encode_source(document.content());
            if edited == file {
                return Err("the edit did not reach the saved bytes".into());
            }
            save::read_back(document.content(), &edited)
                .map_err(|cause| format!("the edited bytes do not read back: {cause}"))?;
            document.undo();
            Trial::Made
        }
    };
    compare(document, file, report).map_err(|error| format!("after undo, {error}"))?;
    Ok(trial)
}

fn compare(document: &Document, file: &[u8], report: &mut FileReport) -> Result<(), String> {
    let saved = formats::encode_source(document.content());
    if saved == file {
        return Ok(());
    }
    let at = saved.iter().zip(file).take_while(|(a, b)| a == b).count();
    report.first_difference = Some(at);
    let byte = |bytes: &[u8]| {
        bytes
            .get(at)
            .map_or("the end".into(), |byte| format!("{byte:#04x}"))
    };
    Err(format!(
        "the first difference is at byte {at}: {} became {}",
        byte(file),
        byte(&saved)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Template;

    #[test]
    fn the_first_difference_is_reported() {
        let document = Document::from_template(Template::Empty, "bl3").unwrap();
        let mut file = document.content().encode();
        let mut report = FileReport::new(String::new());
        assert_eq!(compare(&document, &file, &mut report), Ok(()));
        file[700] ^= 1;
        file[900] ^= 1;
        let error = compare(&document, &file, &mut report).unwrap_err();
        assert!(error.contains("at byte 700"), "{error}");
        assert_eq!(report.first_difference, Some(700));
    }
}
