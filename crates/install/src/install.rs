//! Puts a track into the game. Everything is made and checked before the first byte is written.

use std::{fmt::Display, path::Path};

use chicane_map::Map;
use chicane_pod::{Track, Variant};
use chicane_scene::{Content, Scene, hash};

use crate::{
    Report,
    error::{Error, Result},
    folder::{Folder, split},
    game::{CIRCUITS, ListFile, Survey, inspect},
    list::{Details, Row},
    menu::Layout,
    record::{Entry, Lock, Placed, Record},
    uninstall,
};

/// The most laps that are reported to work.
pub const MOST_LAPS: u8 = 8;
/// More are reported to crash a game that has not been patched.
const MOST_TRACKS: usize = 32;

/// How to install. Start from `default()` and assign.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The track's name in the game: that of the track to replace, or a new one.
    pub name: String,
    /// The name of the file that it comes from, by which it can be uninstalled too.
    pub source: String,
    /// Whether to add it to the game's list, with menu pictures. Once added, it stays added.
    pub add: bool,
    /// An added track's name in the menu; otherwise the one that it has, or `name`.
    pub title: Option<String>,
    /// An added track's laps; otherwise those that it has, or those of the game's first track.
    pub laps: Option<u8>,
    /// An added track's id; otherwise the one that it has, or a free one.
    pub id: Option<u8>,
    /// The variant to write, whatever the folder uses.
    pub variant: Option<Variant>,
    /// Goes ahead though somebody has changed an installed file, which is then set aside.
    pub force: bool,
}

/// All that is to be written.
#[derive(Default)]
struct Plan {
    files: Vec<(String, Vec<u8>)>,
    /// The list with the track's row in it, and that row.
    listing: Option<(ListFile, Row)>,
    report: Report,
}

/// Installs a POD track in the game's folder, the one that holds `Data`. A map is compiled first.
pub fn install(content: &dyn Content, game: &Path, options: &Options) -> Result<Report> {
    let Some(map) = Map::of(content) else {
        return install_track(content, game, options);
    };
    let read_there = inspect(game)?.variants.first().copied();
    let variant = options.variant.or(read_there).unwrap_or(Variant::Bl4);
    let refused = |error: &dyn Display| Error::Refused(error.to_string());
    let compiled = chicane_convert::compile(map, variant).map_err(|error| refused(&error))?;
    let track = Track::read(&compiled.file, Some(variant)).map_err(|error| refused(&error))?;
    let laps = map.source().rules.laps.min(MOST_LAPS.into()) as u8;
    let options = Options {
        laps: options.laps.or(options.add.then_some(laps)),
        ..options.clone()
    };
    let mut report = install_track(&track, game, &options)?;
    let lost = compiled
        .lost
        .iter()
        .map(|lost| format!("As {variant}: {lost}"));
    report
        .warnings
        .extend(compiled.warnings.into_iter().chain(lost));
    Ok(report)
}

fn install_track(content: &dyn Content, game: &Path, options: &Options) -> Result<Report> {
    let folder = Folder::open(game)?;
    let _lock = Lock::take(&folder)?;
    let record = Record::read(&folder)?;
    let survey = Survey::new(&folder);
    let name = &options.name.to_ascii_uppercase();
    let earlier = record.position(name).map(|at| &record.tracks[at]);
    let add = options.add || earlier.is_some_and(|entry| !entry.listed.is_empty());

    let list = survey.list(&record);
    let is_listed = (list.as_ref()).is_ok_and(|file| file.list.position(name).is_some());
    let mut files = survey.tracks().map(|(path, _)| split(path).0);
    let exists = is_listed || files.any(|file| file.eq_ignore_ascii_case(name));
    check_name(&options.name, exists && !add)?;

    let mut plan = Plan::default();
    plan.report.name = name.clone();
    match list {
        list if add => plan.list(list?, &survey, &record, &content.read_scene(), options)?,
        _ if is_listed => {}
        Ok(_) => plan.warn(format!(
            "The game does not list {name}, so its menu will not offer it. Add it to the list, or \
             install it under the name of a track to replace."
        )),
        Err(error) => plan.warn(format!("The game may not list {name}: {error}.")),
    }
    let variants = options.variant.map(|variant| vec![variant]);
    let variants = variants.unwrap_or_else(|| survey.variants(&record));
    plan.tracks(&folder, content, variants)?;

    let is_first = earlier.is_none();
    let result = plan.carry_out(&folder, record, options);
    if result.is_err() && is_first {
        // If this fails too, the record stays for a later try.
        uninstall::take_out(&folder, name, false).ok();
    }
    result
}

/// The game has the last word on the length of a name that it already uses.
fn check_name(name: &str, any_length: bool) -> Result<()> {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-+!".contains(letter);
    let upper = name.to_ascii_uppercase();
    let is_device = matches!(
        upper.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    );
    let fits = match any_length {
        true => !name.is_empty() && !name.contains(['/', '\\']),
        false => (2..=8).contains(&name.len()) && name.chars().all(allowed),
    };
    let cause = match (fits, is_device) {
        (true, false) => return Ok(()),
        (true, true) => "Windows keeps it for a device",
        (false, _) => "a name has 2 to 8 letters, digits or _-+!",
    };
    let name = name.into();
    Err(Error::BadName { name, cause })
}

impl Plan {
    fn warn(&mut self, sentence: String) {
        self.report.warnings.push(sentence);
    }

    fn tracks(
        &mut self,
        folder: &Folder,
        content: &dyn Content,
        mut variants: Vec<Variant>,
    ) -> Result<()> {
        let file = content.encode();
        let track = Track::read(&file, Variant::from_extension(&content.format()));
        let track = track.map_err(|error| Error::Refused(error.to_string()))?;
        let own = track.variant();
        if variants.is_empty() {
            variants.push(own);
            self.warn(format!(
                "Nothing in the folder shows which variant the game reads, so the track stays {own}. \
                 POD Gold from GOG reads BL4."
            ));
        }
        for variant in variants {
            let bytes = if variant == own {
                file.clone()
            } else {
                let refused = |error| Error::Refused(format!("the game needs {variant}: {error}"));
                let converted = track.convert(variant).map_err(refused)?;
                for lost in converted.lost {
                    self.warn(format!("As {variant}: {lost}"));
                }
                converted.file
            };
            let path = format!("{CIRCUITS}/{}.{variant}", self.report.name);
            self.files.push((folder.spelled(&path), bytes));
        }
        Ok(())
    }

    /// The track's row in the game's list, and its menu pictures.
    fn list(
        &mut self,
        mut file: ListFile,
        survey: &Survey,
        record: &Record,
        scene: &Scene,
        options: &Options,
    ) -> Result<()> {
        let refuse = |cause: String| Err(Error::Refused(cause));
        let (name, list) = (&self.report.name.clone(), &mut file.list);
        let ours = record.position(name).map(|at| &record.tracks[at].listed);
        let position = list.position(name);
        let old = position.map(|at| list.rows.remove(at));
        match (&old, ours.filter(|hashes| !hashes.is_empty())) {
            (Some(_), None) => {
                return refuse(format!(
                    "the game already lists {name}: choose another name to add the track, or \
                     install it without adding to replace that one"
                ));
            }
            (Some(old), Some(ours)) if !ours.contains(&old.hash()) && !options.force => {
                let (name, path) = (name.clone(), survey.folder.shown(&file.path));
                return Err(Error::Changed { name, path });
            }
            _ => {}
        }
        let (model, model_path, layout) = Layout::find(survey, list)?;
        let id = match options.id {
            Some(id) if list.has_id(id) => return refuse(format!("another track has the id {id}")),
            id => id.or(old.as_ref().map(Row::id)).or(list.free_id()),
        };
        let Some(id) = id else {
            return refuse("the game's list has no free id".into());
        };
        let usual_laps = old.as_ref().unwrap_or(model).laps().clamp(1, MOST_LAPS);
        let laps = options.laps.unwrap_or(usual_laps);
        if !(1..=MOST_LAPS).contains(&laps) {
            return refuse(format!("a race has 1 to {MOST_LAPS} laps, not {laps}"));
        }
        let title = options.title.clone().or(old.map(|row| list.title(&row)));
        let title = &title.unwrap_or(options.name.clone());
        let line = scene.routes.first().map_or(&[][..], |route| &route.line);
        let steps = line.iter().zip(line.iter().cycle().skip(1));
        let length = steps.map(|(a, b)| a.distance(*b)).sum::<f64>().round() as u32;
        let has_reverse = scene.routes.get(1).is_some_and(|it| it.start.is_some());
        let details = Details {
            name,
            title,
            id,
            length,
            laps,
            has_reverse,
        };
        let row = list.row_like(model, &details)?;
        let at = position.unwrap_or(list.rows.len());
        list.rows.insert(at, row.clone());

        let beside = model_path.rsplit_once('/').unwrap_or_default().0;
        let path = survey.folder.spelled(&format!("{beside}/{name}.IMG"));
        let is_ours = record.files().any(|it| it.path.eq_ignore_ascii_case(&path));
        let mut others = list.rows.iter().filter(|it| it.id() != id);
        if !is_ours && others.any(|row| row.picture().eq_ignore_ascii_case(name)) {
            return refuse(format!("another track's pictures are named {name}"));
        }
        self.files.push((path, layout.draw(scene, title, name)));
        if line.is_empty() {
            self.warn("The track has no racing line, so its length is listed as 0.".into());
        }
        if list.rows.len() > MOST_TRACKS {
            self.warn(format!(
                "The game now lists {} tracks. More than {MOST_TRACKS} are reported to crash it, \
                 unless it is patched.",
                list.rows.len()
            ));
        }
        self.report.id = Some(id);
        self.listing = Some((file, row));
        Ok(())
    }

    fn carry_out(self, folder: &Folder, mut record: Record, options: &Options) -> Result<Report> {
        let mut report = self.report;
        let at = record.position(&report.name).unwrap_or_else(|| {
            record.tracks.push(Entry::default());
            record.tracks.len() - 1
        });
        let entry = &mut record.tracks[at];
        (entry.name, entry.source) = (report.name.clone(), options.source.clone());
        let mut work = Vec::new();
        for (path, bytes) in &self.files {
            let (found, new) = (folder.read(path)?, hash(bytes));
            let known = (entry.files.iter()).position(|it| it.path.eq_ignore_ascii_case(path));
            let index = known.unwrap_or_else(|| {
                entry.files.push(Placed::new(path, found.as_ref()));
                entry.files.len() - 1
            });
            let placed = &mut entry.files[index];
            placed.written.push(new.clone());
            if !options.force && found.as_ref().is_some_and(|it| placed.is_foreign(it)) {
                let (name, path) = (report.name, folder.shown(path));
                return Err(Error::Changed { name, path });
            }
            let parents = path.match_indices('/').map(|(end, _)| &path[..end]);
            for parent in parents.filter(|parent| !folder.shown(parent).exists()) {
                if !record.folders.iter().any(|made| made == parent) {
                    record.folders.push(parent.into());
                }
            }
            work.push((index, found, bytes, new));
        }
        if let Some((file, row)) = &self.listing {
            entry.listed.push(row.hash());
            (record.list).get_or_insert(Placed::new(&file.path, Some(&file.found)));
        }
        record.write(folder)?;

        let entry = &mut record.tracks[at];
        for (index, found, bytes, new) in work {
            let placed = &mut entry.files[index];
            if let Some(found) = &found {
                placed.back_up(folder, found, &mut report)?;
                if placed.is_foreign(found) {
                    report.warnings.push(folder.set_aside(&placed.path, found)?);
                }
            }
            folder.write(&placed.path, bytes, None)?;
            placed.written = vec![new];
            report.written.push(placed.path.clone());
        }
        // Last, so that the game never lists a track whose files are missing.
        if let (Some((file, row)), Some(placed)) = (self.listing, &record.list) {
            placed.back_up(folder, &file.found, &mut report)?;
            folder.write(&file.path, &file.list.bytes(), Some(&file.found.metadata))?;
            entry.listed = vec![row.hash()];
            report.written.push(file.path);
        }
        record.write(folder)?;
        Ok(report)
    }
}
