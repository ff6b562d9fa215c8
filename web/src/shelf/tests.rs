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
        has_handle: false,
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

fn give(files: Vec<Arrival>) -> Result<Received, String> {
    receive(files, &|_| false)
}

#[test]
fn a_namesake_never_takes_the_place_of_another_file() {
    let _turn = TURN.lock();
    let place = |name, bytes: &str| give(vec![file(name, bytes)]).unwrap().files.remove(0).0;
    let places = [
        place("A.BL4", "mine"),
        place("A.BL4", "other"),
        place("A.BL4", "mine"),
    ];
    assert_eq!(places[..], paths(&["/A.BL4", "/2/A.BL4", "/A.BL4"]));
    assert_eq!(folders()[..2], paths(&["/", "/2"]));
    assert_eq!(place("a.mod.ron", "old"), place("a.mod.ron", "new"));

    let with_handle = |known_as: Option<&str>| {
        let (has_handle, known_as) = (true, known_as.map(PathBuf::from));
        let file = Arrival {
            has_handle,
            known_as,
            ..file("A.BL4", "mine")
        };
        receive(vec![file], &|_| true).unwrap().documents()
    };
    assert_eq!(with_handle(None), paths(&["/3/A.BL4"]));
    assert_eq!(with_handle(Some("/2/A.BL4")), paths(&["/2/A.BL4"]));
}

#[test]
fn a_mod_is_opened_rather_than_the_track_that_came_with_it() {
    let _turn = TURN.lock();
    let files = ["B.BL4", "Jump.MOD.ron", "sign.png"].map(|name| file(name, ""));
    let received = give(files.into()).unwrap();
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
    let received = give(vec![zip("game.ZIP", &names)]).unwrap();
    assert!(received.has_data());
    assert_eq!(received.files.len(), 2);
    assert_eq!(
        received.documents(),
        paths(&["/ultimate-stunts/tracks/x.track"])
    );
    let with_track = give(vec![zip("game.zip", &names), file("y.track", "")]).unwrap();
    assert_eq!(with_track.documents(), paths(&["/y.track"]));

    let edited = Path::new("/ultimate-stunts/tracks/x.track");
    memory::put(edited, "edited".into(), SystemTime::UNIX_EPOCH).unwrap();
    give(vec![zip("more.zip", &["tiles/b.conf", "tracks/x.track"])]).unwrap();
    assert_eq!(memory::read(edited).unwrap(), b"edited");
    assert!(memory::metadata("/ultimate-stunts/Tiles/a.conf").is_ok());
}

#[test]
fn a_zip_stays_in_a_folder_of_its_own() {
    let _turn = TURN.lock();
    let names = ["../C.BL4", "/C.BL4", "a/../../C.BL4", "./D.BL4"];
    let received = give(vec![zip(".chicane.zip", &names)]).unwrap();
    assert_eq!(received.documents(), paths(&["/.chicane 2/D.BL4"]));
    assert!(memory::metadata("/C.BL4").is_err());
    let damaged = give(vec![file("bad.zip", "not a zip")]);
    assert!(damaged.unwrap_err().starts_with("bad.zip: "));
}

#[test]
fn an_unpacked_map_comes_back_from_its_download() {
    let _turn = TURN.lock();
    let names = [FOLDER_FILE, "pieces/0.ron"];
    let files = names.map(|name| (Path::new("/downloads/Mesa").join(name), name.into()));
    let (name, bytes) = pack(files.into()).unwrap();
    let received = give(vec![file(&name, bytes)]).unwrap();
    assert_eq!(received.documents(), paths(&["/Mesa"]));
    assert_eq!(memory::read("/Mesa/pieces/0.ron").unwrap(), b"pieces/0.ron");
}
