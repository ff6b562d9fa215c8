use std::io::{Cursor, Read, Write};

use chicane_map::package::*;
use chicane_scene::{Changes, Edit, Id, Kind, hash};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::*;

type Entries = Vec<(String, Vec<u8>)>;

fn entries(file: &[u8]) -> Entries {
    let mut zip = ZipArchive::new(Cursor::new(file)).unwrap();
    let entry = |place| {
        let (mut entry, mut bytes) = (zip.by_index(place).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().to_owned(), bytes)
    };
    let count = ZipArchive::new(Cursor::new(file)).unwrap().len();
    (0..count).map(entry).collect()
}

/// As another program would: compressed, with each size after its data.
fn zipped(entries: &Entries) -> Vec<u8> {
    let mut zip = ZipWriter::new_stream(Vec::new());
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (name, bytes) in entries {
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with_manifest(entries: &mut Entries, old: &str, new: &str) {
    let text = String::from_utf8(entries[0].1.clone()).unwrap();
    assert!(text.contains(old));
    entries[0].1 = text.replacen(old, new, 1).into();
}

/// The frozen map with a blob that the manifest names replaced.
fn with_blob(blob: &Blob, change: impl FnOnce(&[u8]) -> Vec<u8>) -> Entries {
    let mut all = entries(PACKED);
    let entry = all
        .iter_mut()
        .find(|it| it.0.ends_with(&blob.hash))
        .unwrap();
    let bytes = change(&entry.1);
    let (hash, size) = (hash(&bytes), bytes.len());
    *entry = (format!("blobs/{hash}"), bytes);
    with_manifest(&mut all, &blob.hash, &hash);
    with_manifest(
        &mut all,
        &format!("bytes: {}", blob.bytes),
        &format!("bytes: {size}"),
    );
    all
}

fn with_index_lines(lines: &str) -> Entries {
    let index = read_manifest(PACKED).unwrap().index;
    with_blob(&index, |old| [b"{", lines.as_bytes(), &old[1..]].concat())
}

/// Changes the size that the zip's directory states for its last entry.
fn claiming(mut file: Vec<u8>, bytes: u32) -> Vec<u8> {
    let header = file.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    file[header + 24..][..4].copy_from_slice(&bytes.to_le_bytes());
    file
}

#[test]
fn version_1_opens_whole() {
    let (map, manifest) = (frozen(), read_manifest(PACKED).unwrap());
    let sorts = |kind| Vec::from_iter(map.ids(kind).into_iter().map(|id| map.sort(id))).join(" ");
    let pieces = "mesh road road box ramp quarter-pipe bowl cylinder funnel corkscrew sine-wave";
    let entities =
        "spawn gate trigger teleporter pad repair-zone prop light bonus secret sound-zone";
    assert_eq!(
        [sorts(Kind::Piece), sorts(Kind::Entity)],
        [pieces, entities]
    );
    let source = map.source();
    assert_eq!(source.identity.authors, ["Ana", "Bö"]);
    assert_eq!(
        (source.rules.settings.len(), source.environment.cloud),
        (4, 0.5)
    );
    assert_eq!(source.routes[&0].medals.author, Some(10.5));
    assert_eq!(source.materials[&1].surface.words().count(), 11);
    let handle = source.pieces[&1].road().unwrap().handles[2];
    assert_eq!(
        format!("{:?} {:?}", handle.kerbs, handle.structure),
        "Both Ground"
    );
    assert_eq!((&*source.groups[&0].name, source.files.len()), ("Pair", 4));
    assert_eq!(map.read_scene().sectors[0].faces.len(), 2);

    assert_eq!((manifest.version, manifest.counts.pieces), (1, 11));
    assert_eq!(manifest.identity, source.identity);
    assert_eq!(manifest.routes, [("Sprint".into(), 1)]);
    assert_eq!(manifest.previews["dot.png"].hash, hash(DOT));
    // Mods know their base by this.
    assert_eq!(source_hash(&map), manifest.index.hash);
}

#[test]
fn equal_content_gives_equal_bytes() {
    let (mut map, mut changes) = (boxes(4), Changes::default());
    let file = pack(&map);
    for by in [DVec3::Z, DVec3::NEG_Z] {
        let ids = vec![Id::Piece(1)];
        map.edit(&Edit::Move { ids, by }, &mut changes).unwrap();
        assert_eq!(pack(&map) == file, by == DVec3::NEG_Z);
    }
    assert!(pack(&unpack(&file).unwrap()) == file);
    assert!(pack(&unpack(&pack_source(&map)).unwrap()) == file);
    assert_eq!(read_manifest(&*file).unwrap().hash, map.hash());
    for (name, bytes) in &entries(&file)[1..] {
        assert_eq!(*name, format!("blobs/{}", hash(bytes)));
    }
}

#[test]
fn opening_bakes_no_light_and_decodes_no_picture() {
    let map = unpack(&pack(&frozen())).unwrap();
    let scene = map.read_scene();
    assert!(map.baker().known(&scene).is_whole());
    assert!(!scene.materials[&0].picture.as_ref().unwrap().is_decoded());
    let unbaked = unpack(&pack_source(&map)).unwrap();
    assert!(!unbaked.baker().known(&scene).is_whole());
}

#[test]
fn the_manifest_is_read_alone_and_does_not_grow() {
    let maps = [boxes(1), boxes(10_000)];
    let files = maps.each_ref().map(pack_source);
    let [small, large] = files.each_ref().map(|file| {
        let mut file = Cursor::new(file);
        (
            read_manifest(&mut file).unwrap().counts.pieces,
            file.position(),
        )
    });
    assert_eq!((small.0, large.0), (1, 10_000));
    assert!(small.1 < 1000 && large.1 < small.1 + 16);
    assert!(unpack(&files[1]).unwrap().buffers() == maps[1].buffers());
}

#[test]
fn a_map_that_was_zipped_again_opens() {
    let mut all = entries(PACKED);
    all.reverse();
    for (name, _) in &mut all {
        *name = format!("My map\\{}", name.replace('/', "\\"));
    }
    all.push(("__MACOSX/My map/._manifest.ron".into(), vec![0; 9]));
    let file = zipped(&all);
    assert!(unpack(&file).unwrap().buffers() == frozen().buffers());
    assert_eq!(find_manifest(Cursor::new(file)), read_manifest(PACKED));
}

#[test]
fn compiled_data_of_another_version_is_made_again() {
    let light = &read_manifest(PACKED).unwrap().compiled["light"];
    for other in [
        &b"Chicane light 999\nanything"[..],
        b"Chicane light 1\n\xff",
    ] {
        let map = unpack(&zipped(&with_blob(light, |_| other.into()))).unwrap();
        assert!(pack(&map) == pack(&frozen()));
    }
}

#[test]
fn damage_is_refused_by_name() {
    let piece = hash(
        frozen()
            .buffers()
            .iter()
            .find(|it| it.0 == "pieces/3.ron")
            .unwrap()
            .1,
    );
    let mut all = entries(PACKED);
    let place = all.iter().position(|it| it.0.ends_with(&piece)).unwrap();
    all[place].1[9] ^= 1;
    assert_refused(unpack(&zipped(&all)), &["pieces/3.ron", &piece, "damaged"]);
    all.remove(place);
    assert_refused(unpack(&zipped(&all)), &["pieces/3.ron", &piece, "missing"]);
    all.remove(0);
    assert_refused(unpack(&zipped(&all)), &["manifest.ron", "missing"]);

    let buffers = frozen();
    for at in (0..PACKED.len()).step_by(397) {
        assert!(unpack(&PACKED[..at]).is_err());
        let mut file = PACKED.to_vec();
        file[at] ^= 0x55;
        assert!(!unpack(&file).is_ok_and(|map| map.buffers() != buffers.buffers()));
    }
}

#[test]
fn a_newer_version_is_refused_as_such() {
    let mut all = entries(PACKED);
    with_manifest(
        &mut all,
        "version: 1,",
        "version: 9, lands: Many([(1, 2)]),",
    );
    with_manifest(&mut all, "name:", "title:");
    assert_refused(
        unpack(&zipped(&all)),
        &["manifest.ron", "version 9", "newer"],
    );
}

#[test]
fn a_path_that_escapes_is_refused() {
    let dot = format!("(hash: {:?}, bytes: {})", hash(DOT), DOT.len());
    for path in [
        "../x.png",
        "files/../../x.png",
        "/x.png",
        "C:\\x.png",
        "..\\x.png",
    ] {
        let mut all = entries(PACKED);
        all.push((path.into(), DOT.into()));
        assert_refused(unpack(&zipped(&all)), &[path, "escapes"]);
        let all = with_index_lines(&format!("{path:?}: {dot},"));
        assert_refused(unpack(&zipped(&all)), &[path, "escapes"]);
    }
}

#[test]
fn bombs_are_refused_before_they_are_unpacked() {
    let zeros = vec![0; 1 << 20];
    let line = |name: &str, bytes| {
        format!(
            "\"files/{name}\": (hash: {:?}, bytes: {bytes}),",
            hash(&zeros)
        )
    };
    let with_zeros = |lines: &str| {
        let mut all = with_index_lines(lines);
        all.push((format!("blobs/{}", hash(&zeros)), zeros.clone()));
        zipped(&all)
    };
    let honest = with_zeros(&line("a.wav", zeros.len()));
    assert_eq!(unpack(&honest).unwrap().source().files.len(), 5);
    assert_refused(
        unpack(&claiming(honest, 4_000_000_000)),
        &[&hash(&zeros), "256 MiB"],
    );
    let modest = claiming(with_zeros(&line("a.wav", 10)), 10);
    assert_refused(unpack(&modest), &["files/a.wav", &hash(&zeros)]);
    let names = (0..600).map(|number| line(&format!("{number}.wav"), zeros.len()));
    assert_refused(
        unpack(&with_zeros(&String::from_iter(names))),
        &[".wav", "512 MiB in all"],
    );
    let manifest = zipped(&entries(PACKED)[..1].to_vec());
    assert_refused(
        unpack(&claiming(manifest, 17 << 20)),
        &["manifest.ron", "16 MiB"],
    );
    let deep = format!("(version: 1, deep: {}", "[".repeat(100_000));
    assert_refused(
        unpack(&zipped(&vec![("manifest.ron".into(), deep.into())])),
        &["manifest.ron"],
    );
}
