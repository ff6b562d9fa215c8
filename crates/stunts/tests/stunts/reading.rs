//! Tracks, descriptions, models and pictures: sound, as people save them, and damaged.

use chicane_scene::{
    Collision, Content, DVec3, Face, Paint, Surface,
    tiles::{Cell, Tile, TileRole},
};
use chicane_stunts::{Disk, Library, Track, import_trk, model::Model, read_sgi};

use crate::{
    data::{self, Files, RING, model, object},
    editing::seeded,
    library, read,
};

const WHOLE: [f64; 4] = [-30.0, -30.0, 30.0, 30.0];

fn with(track: &str, change: impl FnOnce(&mut Files)) -> Track {
    let mut files = data::files();
    change(&mut files);
    Track::read(track.as_bytes(), &Library::new(files)).unwrap()
}

fn rewrite(files: &mut Files, name: &str, change: impl FnOnce(&str) -> String) {
    let text = change(str::from_utf8(&files[name]).unwrap());
    files.insert(name.into(), text.into());
}

fn tile(track: &Track, column: i32, row: i32) -> &Tile {
    let tiles = track.tiles();
    tiles.set.tile(tiles.grid.stack(column, row)[0].tile)
}

#[track_caller]
fn assert_warns(track: &Track, words: &[&str]) {
    let warnings = track.warnings();
    let has_all = |it: &&String| words.iter().all(|word| it.contains(word));
    assert_eq!(warnings.iter().filter(has_all).count(), 1, "{warnings:#?}");
}

#[test]
fn a_track_is_a_grid_with_every_tile_and_a_route() {
    let track = read(RING);
    assert_eq!((track.warnings(), track.encode()), (vec![], RING.into()));
    let scene = track.read_scene();
    assert!(scene.only_tiles && scene.is_lit() && !scene.is_map());
    assert_eq!(scene.grids[&0].set.tiles.len(), 8);
    assert_eq!(tile(&track, 2, 2).title, "The roadhoriz");
    let [route] = &scene.routes[..] else { panic!() };
    assert_eq!(route.checkpoints.len(), 7);
    assert_eq!(route.start, Some((DVec3::new(60.0, -138.0, 0.0), DVec3::Y)));
    assert!(route.timing.as_ref().unwrap().is_circuit());
    let mut pictures = scene.materials.values().flat_map(|it| &it.picture);
    assert!(pictures.any(|it| !it.is_decoded()));
    assert!(
        scene
            .atmosphere
            .unwrap()
            .horizon_picture
            .unwrap()
            .texture()
            .is_ok()
    );
}

#[test]
fn a_track_reads_alike_however_it_was_saved() {
    let clean = read(RING);
    for (text, is_odd) in [
        (RING.replace('\n', "\r\n"), false),
        (
            RING.replace("tiles/corner.conf", "Tiles/CORNER.conf"),
            false,
        ),
        (RING.replace('\n', "\r"), true),
        (format!("\u{FEFF}{RING}"), true),
        (RING.replace('\n', " \n"), true),
        (RING.replace('\t', "    "), true),
        (RING.replace("conf\n", "conf\n\n"), true),
    ] {
        let track = read(&text);
        assert!(track.read_scene() == clean.read_scene(), "{text}");
        assert_eq!(track.encode(), text.as_bytes());
        assert_eq!(!track.warnings().is_empty(), is_odd, "{text}");
    }
}

#[test]
fn a_wrong_track_is_refused_with_the_cause() {
    for (old, new, cause) in [
        ("TRACKFILE", "TRACK", "must be TRACKFILE"),
        ("\n4\n5\n", "\n99999\n5\n", "line 2: the number of columns"),
        ("\n4\n5\n1\n", "\n4000\n4000\n9\n", "past the limit"),
        ("\n4\n5\n1\n", "\n4\n5\n2\n", "has 5 sections"),
        ("\n4\n5\n", "\n4\n6\n", "layer 0 has 5 rows"),
        ("\t4/0/0", "", "the row has 3 cells"),
        ("4/0/0", "5/0/0", "has tile 5, but the list ends at 4"),
        ("4/0/0", "4/4/0", "rotation"),
        ("4/0/0", "4/0/99999999999", "height"),
        ("4/0/0", "4/0", "is not id/rotation/height"),
        ("END\n# Bye", "", "has no END"),
        ("END\n# Bye", "end", "capitals"),
        ("tiles/corner", "../corner", "\"../corner.conf\" is refused"),
        ("tiles/corner", "/corner", "absolute"),
        ("tiles/corner", "tiles\\corner", "backslash"),
        ("tiles/corner", "C:/corner", "drive letter"),
        ("textures/grass", "textures/../../grass", "is refused"),
        ("BEGIN\nEND", "BEGIN\n../a.png\nEND", "is refused"),
    ] {
        let error = Track::read(RING.replace(old, new).as_bytes(), &library()).unwrap_err();
        assert!(error.0.contains(cause), "{new}: {error}");
    }
}

#[test]
fn what_the_game_would_get_wrong_is_a_warning() {
    for (old, new, words) in [
        (
            "roadhoriz.conf\n",
            "roadhoriz.conf\ntiles/corner.conf\n",
            "has this tile already",
        ),
        ("1,2,0:0.0\n", "", "is not the start"),
        ("2,1,0:", "2,9,0:", "names no tile"),
        ("2,2,0:", "2,2,0: end", "away from the finish"),
        ("4/0/0", "2/0/0", "has 2 start tiles"),
        ("\t2/0/0", "\t4/0/0", "no start tile"),
    ] {
        assert_warns(&read(&RING.replace(old, new)), &[words]);
    }
}

#[test]
fn what_is_missing_has_a_placeholder_and_one_warning() {
    for name in ["tiles/corner.conf", "tiles/corner.glb"] {
        let track = with(RING, |files| _ = files.remove(name));
        assert_warns(&track, &[name, "missing", "placeholder"]);
        let corner = tile(&track, 1, 1);
        assert_eq!(corner.role, TileRole::Missing);
        assert!(
            corner
                .mesh
                .faces
                .iter()
                .any(|it| it.drawn && it.paint == Paint::Missing)
        );
        assert_eq!(tile(&track, 2, 2).name, "roadhoriz");
    }
    let track = with(RING, |files| _ = files.remove("textures/road.png"));
    assert_warns(&track, &["textures/road.png", "missing"]);
    let faces = tile(&track, 2, 2).mesh.faces.iter();
    assert_eq!(faces.filter(|it| it.paint == Paint::Missing).count(), 6);

    let track = Track::read(RING.as_bytes(), &Library::new(Disk::new("nowhere"))).unwrap();
    assert_eq!((track.warnings().len(), track.encode()), (1, RING.into()));
    assert_warns(&track, &["nowhere", "--data", "tiles/corner.conf"]);
}

#[test]
fn nothing_outside_the_data_folder_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let (outside, inside) = (folder.path(), folder.path().join("data"));
    data::write(outside);
    data::write(&inside);
    let open = || Track::read(RING.as_bytes(), &Library::new(Disk::new(&inside))).unwrap();
    let conf = "[model]\nglbfile = ../tiles/corner.glb";
    std::fs::write(inside.join("tiles/corner.conf"), conf).unwrap();
    assert_warns(&open(), &["../tiles/corner.glb", "refused"]);
    assert_eq!(tile(&open(), 1, 1).triangles, 0);
    #[cfg(unix)]
    {
        let name = "tiles/horiz.glb";
        std::fs::remove_file(inside.join(name)).unwrap();
        std::os::unix::fs::symlink(outside.join(name), inside.join(name)).unwrap();
        assert_warns(&open(), &[name, "refused", "link"]);
    }
}

#[test]
fn in_a_description_the_first_key_wins_and_case_does_not_matter() {
    let track = with(RING, |files| {
        rewrite(files, "tiles/corner.conf", |text| {
            let text = text.replace("[model]\nglbfile =", "' glbfile = no\n [MODEL]\nGlbFile=");
            format!("\u{FEFF}{text}[model]\nglbfile = other.glb").replace('\n', "\r\n")
        })
    });
    assert!(track.read_scene() == read(RING).read_scene());
}

#[test]
fn a_description_with_quotes_says_so() {
    let quote = |text: &str| text.replace("out_0 = 1,0,0", "out_0 = \"1,0,0\"");
    let track = with(RING, |files| rewrite(files, "tiles/corner.conf", quote));
    assert_warns(&track, &["tiles/corner.conf", "line 16", "quotes"]);
}

#[test]
fn a_bare_model_wears_the_tracks_own_textures() {
    let text = RING
        .replace(
            "BEGIN\nEND",
            "BEGIN\ntextures/grass.png\ntextures/road.png mu=0.5\nEND",
        )
        .replace("horiz.conf\ntiles/start", "horiz.glb 1\ntiles/start");
    let track = read(&text);
    let bare = tile(&track, 0, 0);
    assert_eq!((&*bare.name, track.warnings()), ("horiz.glb+1", vec![]));
    let Face {
        paint: Paint::Material(key),
        flags,
        ..
    } = bare.mesh.faces[0]
    else {
        panic!()
    };
    assert_eq!(flags, Surface::ROAD | Surface::ICY);
    let picture = track.catalogue().materials[&key].picture.as_ref();
    assert_eq!(picture.unwrap().name(), "textures/road.png");
}

#[test]
fn an_objects_mask_says_whether_it_is_drawn_and_touched() {
    let mut objects = Vec::from([0x2F, 0x10, 0x3F, 0x0E].map(|it| object(1, it, "0", &[WHOLE])));
    objects.push(object(0, 0x1F, "", &[[0.0, -30.0, 0.0, 30.0]]));
    let track = with(RING, |files| {
        _ = files.insert("tiles/horiz.glb".into(), model(&objects))
    });
    let Tile {
        mesh, triangles, ..
    } = tile(&track, 0, 0);
    let uses = Vec::from_iter(
        mesh.faces
            .iter()
            .step_by(2)
            .map(|it| (it.drawn, it.collision)),
    );
    let expected = [
        (true, Collision::Road),
        (false, Collision::Wall),
        (true, Collision::None),
    ];
    assert_eq!((&uses[..], *triangles), (&expected[..], 6));
    // The first corner is the north-west one, a quarter of the way up its picture.
    assert_eq!(mesh.positions[0], DVec3::new(-30.0, 30.0, 0.0));
    assert_eq!(
        (mesh.normals[0], mesh.faces[0].uv[0]),
        ([0.0, 0.0, 1.0], [0.0, 0.75])
    );
}

const TEXT_MODEL: &str = "#Tedit-name Floor\r\nTexture 0\r\nQuads\r\nVertex 20,0,20\r\nVertex 20,0,-20
Vertex -20,0,-20\nVertex -20, 0, 20\nEnd\nNotex\nColor 1,0,0\nLod 2\nTrianglestrip\nVertex 0,0,0\nVertex 1,0,0
Vertex 0,1,0\nVertex 1,1,0\nEnd\nPolygon\nVertex 0,0,0\nVertex 1,0,0\nVertex 1,1,0\nVertex 0,1,0\nEnd
VertexArray\nVertex 0,0,0\nVertex 1,0,0\nVertex 0,1,0\nIndex 2\nIndex 1\nIndex 0\nEnd\nTriangles\nEnd\n";

#[test]
fn the_old_text_is_scaled_and_can_be_driven_on() {
    let objects = Model::read("a.glt", TEXT_MODEL.as_bytes()).unwrap().objects;
    let triangles = Vec::from_iter(objects.iter().map(|it| it.triangles.concat()));
    let (fan, strip) = (vec![0, 1, 2, 0, 2, 3], vec![0, 1, 2, 2, 1, 3]);
    assert_eq!(triangles, [fan.clone(), strip, fan, vec![2, 1, 0], vec![]]);
    assert_eq!((objects[1].slot, objects[1].colour), (None, [255, 0, 0]));
    assert_eq!(
        objects[0].vertices[0].position,
        DVec3::new(20.0, -20.0, 0.0)
    );
    let track = with(RING, |files| {
        files.insert("old.gl".into(), TEXT_MODEL.into());
        rewrite(files, "tiles/horiz.conf", |it| {
            it.replace("tiles/horiz.glb", "old.gl")
        });
    });
    let mesh = &tile(&track, 0, 0).mesh;
    assert_eq!(mesh.bounds.max, DVec3::new(30.0, 30.0, 0.0));
    assert_eq!(
        (mesh.faces.len(), mesh.faces[0].collision),
        (2, Collision::Road)
    );
}

/// Two by two, with three channels.
fn sgi(is_coded: bool) -> Vec<u8> {
    let mut file = vec![1, 0xDA, is_coded.into(), 1, 0, 3, 0, 2, 0, 2, 0, 3];
    file.resize(512, 0);
    if !is_coded {
        return [file, [1, 2, 9, 9].repeat(3)].concat();
    }
    let tables = [[560_u32, 564].repeat(3), [4, 3].repeat(3)].concat();
    file.extend(tables.into_iter().flat_map(u32::to_be_bytes));
    [file, vec![0x82, 1, 2, 0, 2, 9, 0]].concat()
}

#[test]
fn an_sgi_picture_starts_at_the_bottom() {
    let expected = [9, 9, 1, 2].map(|it| [it, it, it, 255]).concat();
    for file in [sgi(false), sgi(true)] {
        assert_eq!(read_sgi(&file).unwrap().rgba, expected);
        assert!(read_sgi(&file[..file.len() - 2]).is_err());
    }
    let track = with(RING, |files| {
        _ = files.insert("textures/road.png".into(), sgi(true))
    });
    let mut pictures = track
        .catalogue()
        .materials
        .values()
        .flat_map(|it| &it.picture);
    assert!(pictures.any(|it| it.texture().unwrap().rgba == expected));
}

#[test]
fn a_stunts_track_is_imported_in_three_passes() {
    // A long element that reaches into water, one that reaches off the map, and a cactus.
    let mut file = data::stunts_track(&[(9, 5, 0x40), (29, 5, 0x40), (7, 7, 0x98)]);
    (file[901 + 5 * 30 + 10], file[901 + 6 * 30 + 10]) = (1, 1);
    file.extend([0xAB, 0xCD]);
    let imported = import_trk(&file, &library()).unwrap();
    let track = imported.track;
    assert_eq!(imported.lost.len(), 1);
    assert!(imported.lost[0].contains("element 98"));
    assert_eq!(
        [5, 6].map(|row| &*tile(&track, 10, row).name),
        ["roadhoriz", "lake"]
    );
    assert_eq!((track.layers(), track.warnings()), (2, vec![]));
    let main = &track.stored_routes()[0];
    assert_eq!(
        (main.len(), main[0], main[1]),
        (7, Cell::new(1, 2, 1), Cell::new(1, 1, 1))
    );
    let text = String::from_utf8(track.encode()).unwrap();
    assert!(text.contains("horizon = textures/road.png") && text.contains(": abcd\n"));

    let plain = import_trk(&data::stunts_track(&[]), &library())
        .unwrap()
        .track;
    assert!(plain.listed().all(|it| it != "tiles/lake.conf"));
    assert!(
        import_trk(&file[..1801], &library())
            .unwrap_err()
            .0
            .contains("1802")
    );
    let error = import_trk(&file, &Library::default()).unwrap_err();
    assert!(error.0.contains("misc/trackedit.conf"));
}

#[test]
fn damage_never_panics() {
    let mut sound = data::files();
    sound.retain(|name, _| {
        !["lake", "cross", "left", "right"]
            .iter()
            .any(|it| name.contains(it))
    });
    sound.insert("textures/road.png".into(), sgi(true));
    sound.insert("old.gl".into(), TEXT_MODEL.into());
    sound.insert("a.trk".into(), data::stunts_track(&[(9, 5, 0x40)]));
    rewrite(&mut sound, "tiles/horiz.conf", |it| {
        it.replace("tiles/horiz.glb", "old.gl")
    });
    // Making a horizon takes longer than all the rest.
    for name in ["tracks/ring.track", "misc/blank.template"] {
        rewrite(&mut sound, name, |it| it.replace("horizon", "sky"));
    }
    let (mut random, mut outcomes) = (seeded(7), [0; 2]);
    for round in 0..300 {
        let mut files = sound.clone();
        let file = match round % 3 {
            0 => files.get_mut("tracks/ring.track"),
            _ => files.values_mut().nth(random(sound.len())),
        };
        let file = file.unwrap();
        for _ in 0..1 + random(4) {
            let at = random(file.len());
            match random(8) {
                0 => file.truncate(at + 1),
                1 => drop(file.splice(at..at, *b"99999999999")),
                2..5 => file[at] = b"0123-/\n\t,:"[random(10)],
                _ => file[at] = random(256) as u8,
            }
        }
        let library = Library::new(files.clone());
        let read = Track::read(&files["tracks/ring.track"], &library);
        outcomes[usize::from(read.is_ok())] += 1;
        if let Ok(track) = &read {
            assert_eq!(track.encode(), files["tracks/ring.track"]);
        }
        let imported = import_trk(&files["a.trk"], &library).map(|it| it.track);
        for track in [read, imported].into_iter().flatten() {
            assert!(track.read_scene().grids.len() == 1 && track.warnings().len() < 20);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 25), "{outcomes:?}");
}

#[test]
fn a_texture_that_is_cut_short_has_a_placeholder_and_a_warning() {
    let name = "textures/road.png";
    let track = with(RING, |files| files.get_mut(name).unwrap().truncate(40));
    assert_warns(&track, &[name, "cut short"]);
    let mut faces = tile(&track, 2, 2).mesh.faces.iter();
    assert!(faces.any(|it| it.paint == Paint::Missing));
}

#[test]
fn a_placeholder_breaks_no_boundary() {
    let track = with(RING, |files| _ = files.remove("tiles/corner.conf"));
    assert_eq!(chicane_tiles::faults(track.tiles()), []);
}
