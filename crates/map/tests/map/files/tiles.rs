//! The frozen map of version 2, which has a grid.

use chicane_map::package::*;
use chicane_scene::Id;

use super::{folder::fixture, *};

const PACKED: &[u8] = include_bytes!("../fixtures/version-2.chicane");

#[test]
fn version_2_opens_whole_and_keeps_its_content_hash() {
    let (map, manifest) = (unpack(PACKED).unwrap(), read_manifest(PACKED).unwrap());
    assert_eq!((manifest.version, map.warnings()), (2, vec![]));
    assert_eq!(
        (map.hash(), source_hash(&map)),
        (manifest.hash, manifest.index.hash)
    );
    let track = map.track(0).unwrap();
    assert_eq!((track.grid.columns(), track.grid.rows()), (4, 5));
    assert_eq!(track.set.size, DVec3::new(10.0, 10.0, 4.0));
    let hut = ["tile", "height", "rotation"].map(|it| map.get(Id::Tile(0, 0, 1, 0), it).unwrap());
    assert_eq!(hut, ["hut".into(), (-1.0).into(), 3.into()]);
    assert_eq!(map.read_scene().routes.len(), 1);
}

#[test]
fn its_folder_is_the_same_map_and_is_written_again_as_it_is() {
    let files = fixture("version-2");
    let map = from_folder(files.clone()).unwrap();
    assert!(map.buffers() == unpack(PACKED).unwrap().buffers());
    let written = to_folder(&map).into_iter().map(|it| (it.0, it.1.into()));
    assert!(files == written.collect());
}
