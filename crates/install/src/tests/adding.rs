//! Adding a track to the game's list.

use std::collections::BTreeSet;

use super::*;

/// The five texts of a row of the list, and the bytes after them.
fn row_at(disk: &Disk, index: usize) -> (Vec<String>, Vec<u8>) {
    let row = Vec::from_iter(
        disk.read(LIST)[4 + 140 * index..][..140]
            .iter()
            .map(|it| it ^ 0x50),
    );
    let text = |at: usize| {
        row[at..]
            .iter()
            .take_while(|it| **it != 0)
            .map(|&it| char::from(it))
    };
    let texts = [0, 20, 84, 97, 110].map(|at| text(at).collect());
    (texts.to_vec(), row[124..].to_vec())
}

#[test]
fn a_new_row_follows_the_counted_ones_and_looks_like_them() {
    let disk = Disk::new();
    let old = disk.read(LIST);
    let mut options = added("Mine");
    (options.title, options.laps) = (Some("Côte d'Azur".into()), Some(2));
    let report = disk.install(100.0, &options).unwrap();
    assert_eq!((report.id, report.warnings), (Some(127), vec![]));
    let new = disk.read(LIST);
    assert_eq!(
        (new[0], &new[4..284], &new[424..]),
        (3, &old[4..284], &old[284..])
    );
    let (texts, numbers) = row_at(&disk, 2);
    assert_eq!(
        texts,
        ["MINE", "Côte d'Azur", "MINE.tga", "sMINE.tga", "MINER.tga"]
    );
    assert_eq!(
        numbers,
        [1, 1, 127, 0, 144, 1, 0, 0, 2, 4, 0, 0, 0, 0, 0, 0]
    );

    // A second install keeps the row's choices, and measures the track again.
    disk.install(200.0, &named("mine")).unwrap();
    let game = inspect(&disk.game()).unwrap();
    let [_, _, mine] = &game.listed[..] else {
        panic!("{game:?}");
    };
    assert_eq!(
        (&*mine.title, mine.id, mine.laps, mine.length),
        ("Côte d'Azur", 127, 2, 800)
    );
    assert!(game.installed[0].added && game.variants == [Variant::Bl4]);
}

#[test]
fn the_file_name_goes_in_the_field_where_the_game_has_it() {
    for (theirs, ours) in [
        (["Alpha City", "ALPHA"], ["My Title", "MINE"]),
        (
            ["Alpha City", "lev\\alpha.lev"],
            ["My Title", "lev\\MINE.lev"],
        ),
        (["Alpha", "alpha.lev"], ["MINE", "MINE.lev"]),
    ] {
        let disk = Disk::new();
        disk.write(
            LIST,
            &list(1, &[row([theirs[0], theirs[1], "", "", ""], 1)]),
        );
        let mut options = added("mine");
        options.title = Some("My Title".into());
        disk.install(10.0, &options).unwrap();
        assert_eq!(row_at(&disk, 1).0, [ours[0], ours[1], "", "", ""]);
    }
}

#[test]
fn the_pictures_are_drawn_in_the_layout_of_the_games_own() {
    let disk = Disk::new();
    disk.install(100.0, &added("mine")).unwrap();
    let (ours, theirs) = (disk.read("DATA/binary/mimg/MINE.IMG"), pictures());
    assert_eq!((ours.len(), &ours[..60]), (theirs.len(), &theirs[..60]));
    let (palette, data) = ours[60..].split_at(512);
    let red = |x: usize, y: usize| palette[2 * usize::from(data[y * 40 + x]) + 1] >> 2;
    // From the top: the void, the racing line, and the grey ground inside it.
    assert!(red(2, 15) < 6 && red(20, 2) > 26 && (12..18).contains(&red(20, 15)));
    let (forward, reverse) = data[1200..].split_at(512);
    assert!(forward != reverse && BTreeSet::from_iter(forward.chunks(2)).len() > 8);
}

#[test]
fn tracks_come_out_in_any_order() {
    let names = ["one", "two", "alpha"];
    for order in [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ] {
        let disk = Disk::new();
        let before = disk.snapshot();
        let ids = [added("one"), added("two"), named("alpha")];
        let ids = ids.map(|options| disk.install(10.0, &options).unwrap().id);
        assert_eq!(ids, [Some(127), Some(128), None]);
        for index in order {
            assert!(disk.uninstall(names[index]).unwrap().warnings.is_empty());
        }
        assert_eq!(disk.snapshot(), before);
    }
}

#[test]
fn the_thirty_third_track_draws_a_warning() {
    let disk = Disk::new();
    let rows = Vec::from_iter((0..31).map(|id| row(["Alpha", "", "", "", ""], id)));
    disk.write(LIST, &list(31, &rows));
    assert!(
        disk.install(10.0, &added("one"))
            .unwrap()
            .warnings
            .is_empty()
    );
    assert!(disk.install(10.0, &added("two")).unwrap().warnings[0].contains("33 tracks"));
}

#[test]
fn what_cannot_be_added_is_refused() {
    let disk = Disk::new();
    let refuses = |words, change: fn(&mut Options)| {
        let mut options = added("mine");
        change(&mut options);
        disk.refuses(words, || disk.install(10.0, &options));
    };
    refuses("already lists BETA", |it| it.name = "beta".into());
    refuses("has the id 126", |it| it.id = Some(126));
    refuses("1 to 8 laps", |it| it.laps = Some(9));
    refuses("Windows-1252", |it| it.title = Some("道".into()));
    refuses("at most 63", |it| it.title = Some("a".repeat(64)));
    let good = disk.read(LIST);
    let full = Vec::from_iter((0..=255).map(|id| row(["Alpha", "", "", "", ""], id)));
    for (words, bytes) in [
        ("no free id", list(256, &full)),
        ("counts 2 tracks, but holds 1", good[..200].to_vec()),
        ("cut short", vec![]),
        ("no listed track has an .IMG", list(0, &[])),
    ] {
        disk.write(LIST, &bytes);
        refuses(words, |_| ());
    }
    disk.write(LIST, &good);
    for (at, byte) in [(0, 2), (7, 255), (11, 255), (12, 0), (13, 255), (24, 1)] {
        let mut bytes = pictures();
        bytes[at] = byte;
        disk.write("DATA/binary/mimg/ALPHA.img", &bytes);
        refuses("ALPHA.img: it does not hold", |_| ());
    }
    fs::remove_file(disk.game().join(LIST)).unwrap();
    refuses("no CIRCUITS.BIN", |_| ());
}
