//! The templates, as maps and as POD tracks.

mod circuit;
mod racing;
#[path = "../../../../tests/oracle/ubipod.rs"]
mod ubipod;
mod world;

use std::sync::LazyLock;

use chicane_demo::Template;
use chicane_map::Map;
use chicane_pod::{Track, Variant};
use chicane_scene::{Content, Scene};
use sha2::{Digest, Sha256};

static MAP: LazyLock<Map> = LazyLock::new(|| Template::Demo.map());
static SCENE: LazyLock<Scene> = LazyLock::new(|| MAP.read_scene());
static TRACKS: LazyLock<[(Variant, Vec<u8>); 2]> = LazyLock::new(|| {
    [Variant::Bl3, Variant::Bl4].map(|it| (it, Template::Demo.build(it).unwrap()))
});

fn tracks() -> impl Iterator<Item = Track> {
    TRACKS
        .iter()
        .map(|(variant, file)| Track::read(file, Some(*variant)).unwrap())
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

#[test]
fn every_template_reads_fully_in_every_variant() {
    for &template in Template::ALL {
        for &variant in Variant::ALL {
            let track = Track::read(&template.build(variant).unwrap(), Some(variant)).unwrap();
            assert_eq!((track.variant(), track.warnings()), (variant, Vec::new()));
            assert!(track.is_fully_read());
        }
    }
}

#[test]
fn templates_go_by_their_names() {
    assert_eq!("Demo".parse(), Ok(Template::Demo));
    assert_eq!(Template::Empty.to_string().parse(), Ok(Template::Empty));
    let error = "oval".parse::<Template>().unwrap_err().to_string();
    assert!(error.contains("\"oval\"") && error.contains("demo, empty"));
}

#[test]
fn the_empty_track_is_small_and_has_a_grid_and_the_empty_map_has_nothing() {
    let file = Template::Empty.build(Variant::Bl3).unwrap();
    assert!(file.len() < 200_000);
    assert_eq!(
        sha256(&file),
        "848cec04fd7d71a8238a39b93724bd543f2716b17ff80a4ee46a37217eac2df1"
    );
    let routes = Track::read(&file, None).unwrap().read_scene().routes;
    assert!(routes.len() == 2 && routes.iter().all(|route| route.start.is_some()));
    assert!(Template::Empty.map().source().pieces.is_empty());
}

#[test]
fn the_tiles_template_has_no_fault_and_room_on_every_side() {
    let map = Template::Tiles.map();
    let track = map.track(0).unwrap();
    assert_eq!(
        (chicane_tiles::faults(track), map.warnings()),
        (vec![], vec![])
    );
    let start = chicane_tiles::race::starts(track).next().unwrap().cell;
    assert_eq!(
        [
            start.column,
            start.row,
            track.grid.columns(),
            track.grid.rows()
        ],
        [15, 15, 30, 30]
    );
    assert!(map.read_scene().sky.fog_distance > Some(2.0 * track.bounds().size().length()));
}

/// A hash map's order or a platform's sine would show here. So does any change to the demo or to how
/// maps compile: no stored file depends on this hash, so then write the new one.
#[test]
fn the_demo_has_the_same_bytes_everywhere() {
    assert_eq!(
        sha256(&TRACKS[0].1),
        "a3e6e05f103163861f7c3db22ddc4a9b711198f298f12a7d3f3bb4945312c46d"
    );
}

#[test]
fn the_demo_is_of_stock_size() {
    for scene in tracks().map(|track| track.read_scene()) {
        let faces: usize = scene.sectors.iter().map(|mesh| mesh.faces.len()).sum();
        assert!((3000..=4000).contains(&faces), "{faces} faces");
        assert!(scene.pages <= 7 && scene.sky.horizon.is_some());
    }
}

#[test]
#[ignore = "needs ubipod, in the Python that CHICANE_PYTHON names"]
fn ubipod_reads_the_demo() {
    let folder = tempfile::tempdir().unwrap();
    for ((variant, file), track) in TRACKS.iter().zip(tracks()) {
        let path = folder
            .path()
            .join("DEMO")
            .with_extension(variant.extension());
        std::fs::write(&path, file).unwrap();
        let theirs = ubipod::ask("read_track.py", ["--exact".into(), path]).remove(0);
        let sectors = theirs["route_file"]["sectors"].as_array().unwrap();
        assert_eq!(sectors.len(), track.read_scene().sectors.len());
    }
}
