//! Each way in which a document begins: from a file, an import, a template or a new map.

use std::{io, path::Path};

use chicane_disk as disk;

use crate::{
    Document, OpenCause, OpenError, OpenOptions, Progress, Template, folder, formats, mods, open,
    options::Tiles,
    origin::{Fingerprint, Origin},
    quake3,
    recipe::Base,
};

impl Document {
    /// Reads a file. Devices and files past [`crate::MAX_FILE_BYTES`] are refused unread, and so is
    /// any folder but an unpacked map, which opens with no file of its own. A mod opens as its base
    /// track, with each of its edits as a step. A Stunts track opens as an unsaved one of Ultimate
    /// Stunts, and a `.bsp`, `.pk3` or `.map` as a map with no file of its own.
    pub fn open(path: &Path, progress: &Progress) -> Result<Self, OpenError> {
        Self::open_with(path, &OpenOptions::default(), progress)
    }

    /// The same as [`Document::open`], with options.
    pub fn open_with(
        path: &Path,
        options: &OpenOptions,
        progress: &Progress,
    ) -> Result<Self, OpenError> {
        Self::read(path, options, progress).map_err(|cause| cause.of(path))
    }

    fn read(path: &Path, options: &OpenOptions, progress: &Progress) -> Result<Self, OpenCause> {
        progress.enter("Reading", 0.0)?;
        let document = if folder::is_map_folder(path) {
            let (map, path) = (folder::read(path)?, disk::canonicalize(path)?);
            let packed = path.with_added_extension(formats::MAP);
            let base = Base::at(&packed, formats::base_hash_of(&map));
            Self::new(Box::new(map), open::file_name(&path), None, base)
        } else if mods::is_mod(path) {
            mods::open(path, options, progress)?
        } else if quake3::is_named(path) {
            if open::has_extension(path, quake3::RADIANT) {
                open::check_within(path, quake3::MAX_RADIANT_BYTES)?;
            }
            // Before the import, so that a level that is rewritten meanwhile is reloaded.
            let hash = formats::base_hash(io::BufReader::new(open::open_file(path)?.0))?;
            let fingerprint = Fingerprint::of_file(path)?;
            let (name, imported) = quake3::import(path, path, options)?;
            progress.enter("Checking", 0.9)?;
            let path = disk::absolute(path)?;
            let mut options = options.clone();
            options.map = open::has_extension(&path, quake3::PK3).then(|| name.clone());
            let mut base = Base::at(&path, hash);
            base.map = options.map.clone();
            let mut document = Self::new(Box::new(imported.map), name, None, base);
            document.losses = imported.lost;
            document.imported_from = Some((Origin::new(path, fingerprint), options));
            document
        } else if formats::is_imported(path) {
            Self::import(path, &options.tiles_for(path))?
        } else {
            let file = open::read_file(path)?;
            progress.enter("Decoding", 0.3)?;
            let content = formats::read(&file, formats::named_by(path), &options.tiles_for(path))?;
            progress.enter("Checking", 0.9)?;
            let origin = Origin::new(disk::absolute(path)?, Fingerprint::of(&file));
            let base = Base::at(&origin.path, formats::base_hash_of_file(&file));
            Self::new(content, open::file_name(path), Some(origin), base)
        };
        progress.finish();
        Ok(document)
    }

    fn import(path: &Path, tiles: &Tiles) -> Result<Self, OpenCause> {
        let file = open::read_within(path, chicane_stunts::MAX_TRK_BYTES)?;
        let imported = chicane_stunts::import_trk(&file, &tiles.library())?;
        let track = disk::absolute(path)?.with_extension(formats::STUNTS);
        let base = Base::at(&track, formats::base_hash_of(&imported.track));
        let name = open::file_name(&path.with_extension(""));
        let mut document = Self::new(Box::new(imported.track), name, None, base);
        (document.history.saved, document.losses) = (None, imported.lost);
        Ok(document)
    }

    /// An untitled, unmodified document, of the format that `extension` names.
    pub fn from_template(template: Template, extension: &str) -> Result<Self, OpenError> {
        Self::build(template, extension, &Tiles::Nowhere)
    }

    /// The same as [`Document::from_template`], for a file that is to be saved at `path`.
    pub fn from_template_for(
        template: Template,
        path: &Path,
        options: &OpenOptions,
    ) -> Result<Self, OpenError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::build(template, &extension, &options.tiles_for(path))
    }

    /// A map that has not been saved yet.
    pub fn from_map(map: chicane_map::Map, name: String) -> Self {
        let file_name = format!("{name}.{}", formats::MAP);
        let base = Base::at(file_name.as_ref(), formats::base_hash_of(&map));
        let mut document = Self::new(Box::new(map), name, None, base);
        document.history.saved = None;
        document
    }

    fn build(template: Template, extension: &str, tiles: &Tiles) -> Result<Self, OpenError> {
        let name = formats::title(template);
        let file_name = format!("{name}.{extension}");
        let make = || -> Result<Self, OpenCause> {
            let content = formats::build(template, extension, tiles)?;
            let base = Base::at(file_name.as_ref(), formats::base_hash_of(&*content));
            Ok(Self::new(content, name.to_owned(), None, base))
        };
        make().map_err(|cause| cause.of(&file_name))
    }
}
