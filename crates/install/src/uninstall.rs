//! Takes a track out of the game. Each step can be made twice, so work that stopped can go on.

use std::path::Path;

use crate::{
    Report,
    error::{Error, Result},
    folder::{Folder, file_name, split},
    game::Survey,
    record::{Lock, Record},
};

/// Removes a track that Chicane installed, and puts back what it replaced. `track` is its name in
/// the game, or the file that it came from. With `force`, a file that somebody has changed since
/// is set aside, and a file whose backup is gone is left.
pub fn uninstall(track: &str, game: &Path, force: bool) -> Result<Report> {
    let folder = Folder::open(game)?;
    let _lock = Lock::take(&folder)?;
    let record = Record::read(&folder)?;
    let named = |name| record.position(name).map(|at| &record.tracks[at]);
    let all = record.tracks.iter();
    let copies: Vec<_> = (all.clone())
        .filter(|entry| entry.source.eq_ignore_ascii_case(file_name(track)))
        .collect();
    let by_source = match copies[..] {
        [only] => Some(only),
        _ => named(split(track).0),
    };
    if let Some(entry) = named(track).or(by_source) {
        return take_out(&folder, &entry.name, force);
    }
    let names: Vec<_> = all.map(|entry| entry.name.as_str()).collect();
    let (game, names) = (game.display(), names.join(", "));
    Err(Error::Refused(match (copies.len(), names.is_empty()) {
        (0, true) => format!("Chicane has installed nothing in {game}"),
        (0, false) => format!("Chicane has not installed {track} in {game}, only {names}"),
        _ => format!("{track} is installed more than once; choose a name among {names}"),
    }))
}

pub(crate) fn take_out(folder: &Folder, name: &str, force: bool) -> Result<Report> {
    let mut record = Record::read(folder)?;
    let mut report = Report {
        name: name.into(),
        ..Report::default()
    };
    let Some(entry) = record.position(name).map(|at| record.tracks.remove(at)) else {
        return Ok(report);
    };
    let unless_forced = |error: Error| if force { Ok(error) } else { Err(error) };
    let changed = |path: &str| Error::Changed {
        name: name.into(),
        path: folder.shown(path),
    };

    let mut work = Vec::new();
    for placed in &entry.files {
        let (found, backup) = (folder.read(&placed.path)?, placed.read_backup(folder)?);
        if found.as_ref().is_some_and(|it| placed.is_original(it)) {
            work.push((placed, None));
        } else if let (Some(name), None) = (placed.backup(), &backup) {
            let error = unless_forced(Error::NoBackup(folder.shown(&name)))?;
            (report.warnings).push(format!("{} is left as it is: {error}.", placed.path));
        } else {
            if found.as_ref().is_some_and(|it| placed.is_foreign(it)) {
                unless_forced(changed(&placed.path))?;
            }
            work.push((placed, Some((found, backup))));
        }
    }

    // First, so that the game never lists a track whose files are missing.
    if let Some(placed) = record.list.clone().filter(|_| !entry.listed.is_empty()) {
        let is_last = record.tracks.iter().all(|it| it.listed.is_empty());
        match Survey::new(folder).list(&record) {
            Ok(mut file) => {
                let rows = &file.list.rows;
                let ours = rows.iter().position(|it| entry.listed.contains(&it.hash()));
                if let Some(at) = ours.or(file.list.position(name)) {
                    if ours.is_none() {
                        let error = unless_forced(changed(&file.path))?;
                        (report.warnings).push(format!("{error}; that change is gone with it."));
                    }
                    report.id = Some(file.list.rows.remove(at).id());
                    folder.write(&file.path, &file.list.bytes(), Some(&file.found.metadata))?;
                    report.written.push(file.path);
                }
                if is_last {
                    if placed.original != Some(chicane_scene::hash(&file.list.bytes())) {
                        let path = &placed.path;
                        let kept = format!("Something else has changed {path} too; that is kept.");
                        report.warnings.push(kept);
                    }
                    placed.backup().map_or(Ok(()), |it| folder.remove(&it))?;
                }
            }
            Err(error) => {
                unless_forced(changed(&placed.path))?;
                let backup = placed.backup().unwrap_or_default();
                let left = format!("The list is left as it is: {error}. Its backup is {backup}.");
                report.warnings.push(left);
            }
        }
        folder.sweep(&placed.path);
        record.list.take_if(|_| is_last);
    }

    for (placed, change) in work {
        if let Some((found, backup)) = change {
            if let Some(found) = found.as_ref().filter(|it| placed.is_foreign(it)) {
                report.warnings.push(folder.set_aside(&placed.path, found)?);
            }
            if let Some(backup) = backup {
                folder.write(&placed.path, &backup.bytes, Some(&backup.metadata))?;
                report.written.push(placed.path.clone());
            } else if found.is_some() {
                folder.remove(&placed.path)?;
                report.removed.push(placed.path.clone());
            }
        }
        folder.sweep(&placed.path);
        placed.backup().map_or(Ok(()), |it| folder.remove(&it))?;
    }
    for index in (0..record.folders.len()).rev() {
        if folder.prune(&record.folders[index]) {
            record.folders.remove(index);
        }
    }
    record.write(folder)?;
    Ok(report)
}
