//! Our own materials and prop models. A map takes a copy of each that it uses.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::{Source, package};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../assets/library");

/// The library, which has only materials, models and their files.
pub fn library() -> &'static Source {
    static LIBRARY: LazyLock<Source> = LazyLock::new(|| {
        let files = FOLDER.files().chain(FOLDER.dirs().flat_map(Dir::files));
        let buffers = files.map(|file| (file.path().display().to_string(), file.contents().into()));
        let map =
            package::from_folder(buffers).expect("the library is a sound map, as its tests show");
        map.source().clone()
    });
    &LIBRARY
}
