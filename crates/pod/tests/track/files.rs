//! Opening: variants, odd files and bad input.

use chicane_pod::{ReadError, Track, Variant, draft};
use chicane_scene::{
    Area, Changes, Collision, Content, DVec3, Direction, Edit, Id, Kind, Paint, Patch, Splice,
    Value,
};

use crate::common::*;

fn read(file: &[u8]) -> Result<Track, ReadError> {
    Track::read(file, Some(Variant::Bl4))
}

/// Where the first sector's count of vertices lies.
fn first_sector_at() -> usize {
    find(&words(&[20, 0, -10 << 16, 0]))
}

#[test]
fn every_variant_round_trips_and_shows_the_same_track() {
    for &variant in Variant::ALL {
        let track = open(variant);
        assert_eq!((track.variant(), track.warnings()), (variant, vec![]));
        assert!(track.is_fully_read() && track.encode() == file(variant));
        let counts: Vec<_> = Kind::ALL
            .iter()
            .map(|&kind| track.ids(kind).len())
            .collect();
        assert_eq!(counts[..6], [3, 33, 45, 2, 2, 1]);

        let scene = track.read_scene();
        assert_eq!(scene.sectors[1].positions[3], DVec3::new(90.0, 10.0, 14.0));
        assert_eq!(scene.sectors[1].light[3], 1.0);
        assert_eq!(scene.textures[0].rgba[..8], [0, 0, 0, 0, 255, 0, 0, 255]);
        assert_eq!(scene.props[1].position.x, 2000.0 + 1.0 / 65536.0);
        assert_eq!(
            (scene.pages, scene.sky.clouds, scene.sky.horizon),
            (2, None, None)
        );
        let wall = scene.sectors[0].faces[2];
        assert_eq!(
            (wall.corners, wall.paint),
            ([2, 7, 8, 3], Paint::Texture(1))
        );
        assert_eq!(wall.uv[2], [240.5 / 256.0, 120.5 / 256.0]);
        assert!(wall.drawn);
        assert_eq!(wall.collision == Collision::Wall, variant != Variant::Bl7);
    }
}

#[test]
fn a_misnamed_file_opens_as_what_it_is() {
    let track = read(file(Variant::Bl3)).unwrap();
    assert_eq!(
        track.warnings(),
        ["The file is named as BL4, but it is a BL3."]
    );
    assert_eq!(
        Track::read(file(Variant::Bl9), None).unwrap().format(),
        "BL9"
    );
    assert_eq!(Variant::from_extension("bL7"), Some(Variant::Bl7));
    assert_eq!(Variant::from_extension("bl5"), None);
}

#[test]
fn a_wrong_length_is_told_from_a_foreign_file() {
    for variant in [Variant::Bl4, Variant::Bl8] {
        let (file, expected) = (file(variant), file(variant).len());
        for found in [
            4,
            11,
            1000,
            BLOCK,
            0x2400,
            3 * BLOCK,
            expected - 1,
            expected - 4,
        ] {
            let error = read(&file[..found]).unwrap_err();
            assert_eq!(error, ReadError::Truncated { expected, found });
        }
        for found in [1, 4, 0x2400, BLOCK].map(|extra| expected + extra) {
            let mut longer = file.to_vec();
            longer.resize(found, 0);
            assert_eq!(
                read(&longer).unwrap_err(),
                ReadError::Appended { expected, found }
            );
        }
    }
    assert_eq!(read(&[]).unwrap_err(), ReadError::Empty);
    for foreign in [
        &b"P"[..],
        b"This is a text, and no track.",
        &[0; BLOCK],
        &[255; BLOCK],
    ] {
        assert_eq!(read(foreign).unwrap_err(), ReadError::NotPod);
    }
}

#[test]
fn a_wrong_checksum_names_its_block() {
    let last = file(Variant::Bl4).len() - 1;
    for at in (0..12).chain([100, BLOCK - 1, BLOCK, 5 * BLOCK + 77, last]) {
        let mut damaged = file(Variant::Bl4).to_vec();
        damaged[at] ^= 0x40;
        let message = read(&damaged).unwrap_err().to_string();
        let expected = format!("wrong checksum in block {} ", at / BLOCK);
        assert!(message.contains(&expected), "byte {at}: {message}");
    }
}

#[test]
fn a_car_is_called_a_car() {
    let mut stream = words(&[BLOCK as i32, 1, 12]);
    stream.resize(BLOCK - 4, 7);
    assert_eq!(read(&coded(&stream, 0xF2E)).unwrap_err(), ReadError::Car);
    assert_eq!(
        read(&coded(&stream, 0xF3A)).unwrap_err(),
        ReadError::NotATrack
    );
}

#[test]
fn an_absurd_count_is_refused() {
    for (at, what) in [
        (first_sector_at() - 4, "sectors"),
        (first_sector_at(), "vertices"),
    ] {
        for count in [i32::MAX, -5] {
            let message = read(&spliced(at, 4, &words(&[count])))
                .unwrap_err()
                .to_string();
            let start =
                format!("the sectors section cannot be read: an absurd count: {count} {what}");
            assert!(message.starts_with(&start), "{message}");
        }
    }
}

#[test]
fn a_late_section_that_does_not_parse_is_kept_as_bytes() {
    let file = spliced(surface_animations_at(), 4, &words(&[i32::MAX]));
    let track = read(&file).unwrap();
    assert!(!track.is_fully_read() && track.encode() == file);
    assert!(track.warnings()[0].starts_with("The surface animations section cannot be read"));

    let moved = edited(
        &track,
        &shift([Id::Prop(0), Id::Sector(0)], [1.0, 0.0, 0.0]),
    );
    assert_eq!(position(&moved, Id::Prop(0)).x, 21.0);
    let area = Area::column(0.0, 0.0, 20.0);
    for edit in [
        Edit::Subdivide { area, edge: 5.0 },
        shift([Id::Vertex(2, 4)], [0.0, 1.0, 0.0]),
    ] {
        assert!(refusal(&track, &edit).contains("surface animations section was not understood"));
    }
}

#[test]
fn the_known_odd_files_are_read_to_their_end() {
    let at = surface_animations_at();
    let mut arcade = stream(&read(&spliced(at, 0, &words(&[77]))).unwrap());
    arcade[12..44].fill(0);
    let forest = spliced(at + 4, 6, &text(""));
    for file in [
        coded(&arcade, 0xF7E),
        forest,
        spliced(at + 4, 6, &text("Neant")),
    ] {
        let odd = read(&file).unwrap();
        assert_eq!(odd.warnings(), [""; 0]);
        assert!(odd.encode() == file && odd.read_scene() == track().read_scene());
        edited(&odd, &shift([Id::Vertex(2, 4)], [0.0, 1.0, 0.0]));
    }
}

#[test]
fn the_view_follows_an_edit_that_makes_the_file_read_as_another_variant() {
    let mut track = Track::read(include_bytes!("ambiguous.bl6"), Some(Variant::Bl6)).unwrap();
    let (mut scene, mut changes) = (track.read_scene(), Changes::default());
    let edit = Edit::set(
        [Id::Times(Direction::Forward)],
        "has_lap",
        Value::Bool(true),
    );
    track.edit(&edit, &mut changes).unwrap();
    track.refresh(&mut scene, changes);
    let saved = Track::read(&track.encode(), Some(Variant::Bl6)).unwrap();
    assert_eq!([track.variant(), saved.variant()], [Variant::Bl3; 2]);
    assert!(scene == saved.read_scene());
}

#[test]
fn where_the_walk_misses_an_offset_the_table_wins() {
    let mut stream = stream(&track());
    let second = u32::from_le_bytes(stream[16..20].try_into().unwrap());
    stream[12..16].copy_from_slice(&(second + 1).to_le_bytes());
    let track = read(&coded(&stream, 0xF7E)).unwrap();
    assert!(track.warnings()[0].starts_with("The forward race section is not where"));
    assert!(!track.is_fully_read());
}

#[test]
fn bad_indices_are_drawn_around() {
    let face = find(&words(&[4, 0, 5, 6, 1]));
    let broken = read(&spliced(face + 4, 4, &words(&[20]))).unwrap();
    assert_eq!(broken.read_scene().sectors[0].faces[0].corner_count, 0);
    assert!(broken.warnings()[0].contains("1 face with a missing vertex"));
    edited(&broken, &shift([Id::Face(0, 0)], [0.0, 0.0, 1.0]));
    let area = Area::column(90.0, 0.0, 200.0);
    let split = edited(&broken, &Edit::Subdivide { area, edge: 20.0 });
    assert_eq!(split.warnings(), broken.warnings());

    let pageless = read(&spliced(face + 39, 4, &words(&[2]))).unwrap();
    assert_eq!(
        pageless.read_scene().sectors[0].faces[0].paint,
        Paint::Missing
    );
    assert!(pageless.warnings()[0].contains("1 face with a missing page"));
}

#[test]
fn a_patch_that_breaks_the_track_is_rolled_back() {
    let mut track = track();
    let before = stream(&track);
    let splice = |at: usize, length: usize, new: &[i32]| Splice {
        buffer: "stream".into(),
        at,
        old: before[at..at + length].to_vec(),
        new: words(new),
    };
    for splice in [
        splice(first_sector_at(), 4, &[i32::MAX]),
        splice(0, 4, &[BLOCK as i32]),
        splice(before.len(), 0, &[0]),
    ] {
        assert!(track.apply(&Patch::from_iter([splice])).is_err());
        assert!(stream(&track) == before);
    }
    let texels = Patch::from_iter([splice(5000, 4, &[-1])]);
    assert!(track.apply(&texels).unwrap().everything);
}

#[test]
fn a_damaged_track_that_an_edit_makes_more_like_another_variant_is_read_as_that() {
    let mut sector = draft::Sector::default();
    sector.mesh.positions = vec![DVec3::ZERO, DVec3::X * 10.0, DVec3::Y * 10.0];
    sector.mesh.faces.push(draft::Face {
        corners: vec![0, 1, 2],
        ..Default::default()
    });
    sector.light = vec![1, 2, 3];
    let mut draft = draft::Draft::default();
    draft.sectors.push(sector);
    let mut bytes = stream(&read(&draft.write(Variant::Bl4).unwrap()).unwrap());
    // BL7's face is a word shorter, so it takes the top of the bounds for the count that follows.
    let top = words(&[10 << 16, 10 << 16, 0, 1]);
    let at = bytes.windows(top.len()).position(|it| it == top).unwrap();
    bytes[at + 8..][..8].copy_from_slice(&words(&[i32::MAX; 2]));

    let mut track = read(&coded(&bytes, 0xF7E)).unwrap();
    let (mut scene, mut changes) = (track.read_scene(), Default::default());
    let ids = vec![Id::Sector(0)];
    track.edit(&Edit::Recompute { ids }, &mut changes).unwrap();
    track.refresh(&mut scene, changes);
    let fresh = read(&track.encode()).unwrap();
    assert_eq!([track.variant(), fresh.variant()], [Variant::Bl7; 2]);
    assert!(scene == fresh.read_scene());
}
