use std::sync::Mutex;

use super::*;
use crate::parcel::pack;

/// The disk is one for the whole program.
static TURN: Mutex<()> = Mutex::new(());

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Arrival {
    Arrival {
        name: name.into(),
        bytes: bytes.into(),
        modified: SystemTime::UNIX_EPOCH,
        known_as: None,
    }
}

fn zip(name: &str, names: &[&str]) -> Arrival {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT)
            .unwrap();
        io::Write::write_all(&mut zip, name.as_bytes()).unwrap();
    }
    file(name, zip.finish().unwrap().into_inner())
}

fn paths(paths: &[&str]) -> Vec<PathBuf> {
    paths.iter().map(PathBuf::from).collect()
}

#[test]
fn a_namesake_never_takes_the_place_of_the_open_file() {
    let (_turn, open) = (TURN.lock(), Some(Path::new("/A.BL4")));
    receive(vec![file("A.BL4", "mine")], None).unwrap();
    let other = receive(vec![file("A.BL4", "other")], open).unwrap();
    assert_eq!(other.documents(), paths(&["/other/A.BL4"]));
    assert_eq!(memory::read("/A.BL4").unwrap(), b"mine");

    let mut same = file("A.BL4", "newer");
    same.known_as = Some("/A.BL4".into());
    assert_eq!(
        receive(vec![same], open).unwrap().documents(),
        paths(&["/A.BL4"])
    );
    assert_eq!(memory::read("/A.BL4").unwrap(), b"newer");
}

#[test]
fn a_mod_is_opened_rather_than_the_track_that_came_with_it() {
    let _turn = TURN.lock();
    let files = ["B.BL4", "Jump.MOD.ron", "sign.png"].map(|name| file(name, ""));
    let received = receive(files.into(), None).unwrap();
    assert_eq!(received.documents(), paths(&["/Jump.MOD.ron"]));
}

#[test]
fn a_data_folder_is_found_however_deep_it_was_zipped() {
    let _turn = TURN.lock();
    let names = [
        "game/README",
        "game/data/Tiles/a.conf",
        "game\\data\\tracks\\x.track",
        "__MACOSX/game/._x",
    ];
    let received = receive(vec![zip("game.ZIP", &names)], None).unwrap();
    assert!(received.has_data());
    assert_eq!(received.files.len(), 2);
    assert_eq!(
        received.documents(),
        paths(&["/ultimate-stunts/tracks/x.track"])
    );
    let with_track = receive(vec![zip("game.zip", &names), file("y.track", "")], None).unwrap();
    assert_eq!(with_track.documents(), paths(&["/y.track"]));
}

#[test]
fn a_zip_stays_in_a_folder_of_its_own() {
    let _turn = TURN.lock();
    let names = ["../C.BL4", "/C.BL4", "a/../../C.BL4", "./D.BL4"];
    let received = receive(vec![zip(".chicane.zip", &names)], None).unwrap();
    assert_eq!(received.documents(), paths(&["/.chicane 2/D.BL4"]));
    assert!(memory::metadata("/C.BL4").is_err());
    let damaged = receive(vec![file("bad.zip", "not a zip")], None);
    assert!(damaged.unwrap_err().starts_with("bad.zip: "));
}

#[test]
fn an_unpacked_map_comes_back_from_its_download() {
    let _turn = TURN.lock();
    let names = [FOLDER_FILE, "pieces/0.ron"];
    let files = names.map(|name| (Path::new("/downloads/Mesa").join(name), name.into()));
    let (name, bytes) = pack(files.into()).unwrap();
    let received = receive(vec![file(&name, bytes)], None).unwrap();
    assert_eq!(received.documents(), paths(&["/Mesa"]));
    assert_eq!(memory::read("/Mesa/pieces/0.ron").unwrap(), b"pieces/0.ron");
}
