//! The memory against the computer's own files, and its side that faces the page.

use std::{
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use chicane_disk::{memory, now, system};

/// The memory is one for the whole program.
static TURN: Mutex<()> = Mutex::new(());

/// Does the same things to either kind of disk, and notes what came of each.
macro_rules! story {
    ($disk:ident, $root:expr) => {{
        let (root, mut told): (&Path, _) = ($root, Vec::new());
        let mut tell = |it: io::Result<String>| told.push(it.map_err(|error| error.kind()));
        let done = |it: io::Result<()>| it.map(|()| String::new());
        let at = |name: &str| root.join(name);
        let short = |path: PathBuf| path.strip_prefix(root).unwrap().display().to_string();
        let new = |text: &str| {
            let new = $disk::Temporary::new_in(root, ".new-", ".tmp").unwrap();
            new.as_file().write_all(text.as_bytes()).unwrap();
            new
        };
        for folder in ["b/c", "b", "b"] {
            tell(done($disk::create_dir(at(folder))));
        }
        tell(done($disk::create_dir_all(at("b/c/d"))));
        for name in [
            "A",
            "b.x",
            "b/Z",
            "b/c/é é",
            "b/.git",
            "none/a",
            "A/a",
            "A",
            "b/c",
        ] {
            tell(done(new(name).persist_noclobber(&at(name))));
        }
        let mut open = $disk::File::open(at("b.x")).unwrap();
        for name in ["b.x", "b"] {
            tell(done(new("new").persist(&at(name))));
        }
        open.seek(SeekFrom::End(-2)).unwrap();
        tell(io::read_to_string(&mut open));
        tell(done(open.seek(SeekFrom::Current(-9)).map(drop)));
        for name in ["b.x", "b/c/../Z", "b/./c/é é", "b", "none"] {
            tell($disk::read_to_string(at(name)));
            tell($disk::canonicalize(at(name)).map(short));
            tell($disk::metadata(at(name)).map(|it| format!("{}", it.is_file() && it.len() == 3)));
        }
        for name in ["", "b", "A", "none"] {
            tell($disk::read_dir(at(name)).map(|entries| {
                let mut names = Vec::from_iter(entries.map(|it| short(it.unwrap().path())));
                names.sort();
                names.join(",")
            }));
        }
        for (name, depth) in [("", 2), ("b", 9), ("none", 9)] {
            for found in $disk::walk(&at(name), depth, |it| !it.ends_with("c") || depth == 2) {
                tell(found.map(short).map_err(|it| it.1));
            }
        }
        let (held, path) = new("").keep().unwrap();
        held.lock().unwrap();
        let is_free = || $disk::File::open(&path).unwrap().try_lock_shared().is_ok();
        tell(Ok(is_free().to_string()));
        drop(held);
        tell(Ok(is_free().to_string()));
        for name in ["A", "A", "b"] {
            tell(done($disk::remove_file(at(name))));
        }
        told
    }};
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "other systems give other errors")]
fn the_memory_behaves_as_the_computer_does() {
    let (_turn, folder) = (TURN.lock(), tempfile::tempdir().unwrap());
    memory::create_dir("/story").unwrap();
    let real = story!(system, &folder.path().canonicalize().unwrap());
    assert_eq!(story!(memory, Path::new("/story")), real);
    assert!(real.contains(&Ok("b/c/é é".into())) && real.contains(&Ok(".x".into())));
}

#[test]
fn the_page_hears_only_what_is_new_and_can_take_it_back() {
    let (_turn, path) = (TURN.lock(), Path::new("/page/track"));
    let heard = Arc::new(Mutex::new(Vec::new()));
    let ears = heard.clone();
    let watch = memory::watch(move |path| ears.lock().unwrap().push(path.to_owned()));
    memory::take_changes();
    memory::put(path, b"old".into(), now()).unwrap();
    assert!(memory::take_changes().is_empty());

    let new = memory::Temporary::new_in(Path::new("/page"), "", "").unwrap();
    new.as_file().write_all(b"new").unwrap();
    new.persist(path).unwrap();
    let [replaced] = memory::take_changes().try_into().unwrap();
    assert_eq!((&*replaced.path, replaced.kept), (path, 0));
    (&memory::File::open(path).unwrap())
        .write_all(b"er")
        .unwrap();
    let [longer] = memory::take_changes().try_into().unwrap();
    assert_eq!((longer.kept, longer.added), (3, Some(b"er".into())));

    replaced.revert();
    assert_eq!(memory::read(path).unwrap(), b"old");
    assert!(memory::take_changes().is_empty());
    memory::remove_file(path).unwrap();
    let [removed] = memory::take_changes().try_into().unwrap();
    assert_eq!(removed.added, None);

    drop(watch);
    memory::put(path, Vec::new(), now()).unwrap();
    assert_eq!(*heard.lock().unwrap(), [path]);
}
