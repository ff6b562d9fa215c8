//! A small track, and ways to edit it, damage it and look at it.

use std::{collections::BTreeMap, sync::LazyLock};

use chicane_pod::{Track, Variant, draft::*};
use chicane_scene::{Changes, Collision, Content, DMat3, DVec3, Edit, Id, Scene};

pub const BLOCK: usize = 0x4000;

/// The cross-section of the tunnel, as y and height: three points of road, then two of roof.
const SECTION: [(f64, f64); 5] = [(-10., 0.), (0., 0.), (10., 0.), (10., 10.), (-10., 10.)];

/// A tunnel of three rings along x, each 30 long. Vertex `5 * ring + point` is on the section.
fn tunnel(start: f64) -> Sector {
    let mut mesh = Mesh::default();
    for x in (0..4).map(|ring| start + 30.0 * f64::from(ring)) {
        let bump = if x == 90.0 { 4.0 } else { 0.0 };
        mesh.positions
            .extend(SECTION.map(|(y, z)| DVec3::new(x, y, z + bump)));
    }
    for ring in [0, 5, 10] {
        for point in 0..5 {
            let (a, d) = (ring + point, ring + (point + 1) % 5);
            mesh.faces.push(Face {
                corners: vec![a, a + 5, d + 5, d],
                uv: [[0, 0], [240, 0], [240, 120], [0, 120]],
                paint: Paint::Page(usize::from(point > 1)),
                smooth: true,
                collision: if point < 2 {
                    Collision::Road
                } else {
                    Collision::Wall
                },
                surface: point as u8,
                ..Default::default()
            });
        }
    }
    lit(mesh)
}

/// Two coloured triangles 55 above the tunnel, and one with no area.
fn overpass() -> Mesh {
    let corners = [
        (80., -40.),
        (100., -40.),
        (100., 20.),
        (80., 20.),
        (90., -40.),
    ];
    let triangle = |corners: [usize; 3]| Face {
        corners: corners.into(),
        collision: Collision::Road,
        ..Default::default()
    };
    Mesh {
        positions: corners.map(|(x, y)| DVec3::new(x, y, 55.0)).into(),
        faces: [[0, 1, 2], [0, 2, 3], [0, 4, 1]].map(triangle).into(),
    }
}

fn lit(mesh: Mesh) -> Sector {
    Sector {
        light: vec![64; mesh.positions.len()],
        mesh,
        ..Default::default()
    }
}

/// Sectors 0 and 1 are a tunnel from x = 0 to 180, with a bump at their seam. Sector 2 passes over.
pub fn draft() -> Draft {
    let prop = |x| Prop {
        model: 0,
        position: DVec3::new(x, 5.0, 0.0),
        rotation: DMat3::IDENTITY,
    };
    let light = |x| Light {
        position: DVec3::new(x, 0.0, 9.0),
        radius: 25.0,
        strength: 1.0,
    };
    let model = |name: &str| Model {
        name: name.into(),
        mesh: overpass(),
        ..Default::default()
    };
    let mut sectors = vec![tunnel(0.0), tunnel(90.0), lit(overpass())];
    sectors[1].props.push(prop(2000.0 + 1.0 / 65536.0));
    sectors[1].lights.push(light(120.0));
    let mut page = Page::default();
    page.texels[1] = [255, 0, 0];
    Draft {
        name: "TEST".into(),
        pages: vec![page, Page::default()],
        sectors,
        models: vec![model("cone"), model("sign")],
        props: vec![prop(20.0)],
        lights: vec![light(30.0)],
        ..Default::default()
    }
}

pub fn file(variant: Variant) -> &'static [u8] {
    static FILES: LazyLock<BTreeMap<Variant, Vec<u8>>> = LazyLock::new(|| {
        let file = |&variant| (variant, draft().write(variant).unwrap());
        Variant::ALL.iter().map(file).collect()
    });
    &FILES[&variant]
}

pub fn open(variant: Variant) -> Track {
    Track::read(file(variant), Some(variant)).unwrap()
}

pub fn track() -> Track {
    open(Variant::Bl4)
}

pub fn stream(track: &Track) -> Vec<u8> {
    track.buffers()[0].1.to_vec()
}

/// Makes an edit, saves, and gives what reads back. Also checks the view, and that undo works.
pub fn edited(track: &Track, edit: &Edit) -> Track {
    let (mut changed, mut changes) = (track.clone(), Changes::default());
    let patch = changed.edit(edit, &mut changes).unwrap();
    let saved = Track::read(&changed.encode(), Some(track.variant())).unwrap();
    assert_eq!(saved.is_fully_read(), track.is_fully_read());
    assert!(!changes.everything, "{edit:?} made the whole scene stale");
    let mut scene = track.read_scene();
    changed.refresh(&mut scene, changes);
    assert!(scene == saved.read_scene(), "{edit:?} left a stale view");
    assert!(!changed.apply(&patch.reversed()).unwrap().everything);
    assert!(stream(&changed) == stream(track), "{edit:?} did not undo");
    saved
}

/// The message of an edit that must be refused, and must change nothing.
pub fn refusal(track: &Track, edit: &Edit) -> String {
    let mut changed = track.clone();
    let error = changed.edit(edit, &mut Changes::default()).unwrap_err();
    assert!(stream(&changed) == stream(track));
    error.to_string()
}

pub fn shift(ids: impl IntoIterator<Item = Id>, by: [f64; 3]) -> Edit {
    let (ids, by) = (ids.into_iter().collect(), by.into());
    Edit::Move { ids, by }
}

pub fn numbers(track: &Track, id: Id, field: &str) -> Vec<f64> {
    track.get(id, field).unwrap().to_numbers().unwrap()
}

pub fn position(track: &Track, id: Id) -> DVec3 {
    DVec3::from_slice(&numbers(track, id, "position"))
}

/// The file for a stream, with the plain coder.
pub fn coded(stream: &[u8], key: u32) -> Vec<u8> {
    let mut file = Vec::new();
    for block in stream.chunks(BLOCK - 4) {
        let words = block
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word));
        file.extend(words.clone().flat_map(|word| (word ^ key).to_le_bytes()));
        file.extend(words.fold(0, u32::wrapping_add).to_le_bytes());
    }
    file
}

pub fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn text(text: &str) -> Vec<u8> {
    let masked = text
        .bytes()
        .zip((0..=255).rev())
        .map(|(byte, mask)| byte ^ mask);
    [text.len() as u8].into_iter().chain(masked).collect()
}

/// Where some bytes first lie in the BL4 track's stream.
pub fn find(bytes: &[u8]) -> usize {
    let stream = stream(&track());
    stream
        .windows(bytes.len())
        .position(|run| run == bytes)
        .unwrap()
}

/// Where the BL4 track's count of surface animations lies: after the lens flare and the sun.
pub fn surface_animations_at() -> usize {
    let silence = [vec![0; 128 * 128 * 2], text("NEANT")].concat();
    let stream = stream(&track());
    let names =
        (silence.len()..stream.len()).filter(|&end| stream[..end].ends_with(&text("NEANT")));
    let mut ends = names.filter(|&end| stream[..end].ends_with(&silence));
    ends.next().unwrap() - text("NEANT").len() - 4
}

/// The BL4 file with `old` bytes at `at`, which is before the race, replaced. Offsets follow.
pub fn spliced(at: usize, old: usize, new: &[u8]) -> Vec<u8> {
    let mut stream = stream(&track());
    let length = stream.len();
    stream.splice(at..at + old, new.iter().copied());
    stream.resize(length, 0);
    for offset in stream[12..48].as_chunks_mut().0 {
        *offset = (u32::from_le_bytes(*offset) + new.len() as u32 - old as u32).to_le_bytes();
    }
    coded(&stream, 0xF7E)
}

/// The length of the edges that have a face on one side only. Cracks and T-junctions add to it.
pub fn open_edge_length(scene: &Scene) -> f64 {
    let mut balance: BTreeMap<[[i64; 3]; 2], i32> = BTreeMap::new();
    for mesh in &scene.sectors {
        for face in &mesh.faces {
            let corners = mesh
                .outline(face)
                .map(|it| (it * 65536.0).as_i64vec3().to_array());
            for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                *balance.entry([from.min(to), from.max(to)]).or_default() += from.cmp(&to) as i32;
            }
        }
    }
    let point = |stored: [i64; 3]| DVec3::new(stored[0] as f64, stored[1] as f64, 0.0) / 65536.0;
    let length = |([from, to], count): ([_; 2], i32)| {
        point(from).distance(point(to)) * f64::from(count.abs())
    };
    balance.into_iter().map(length).sum()
}

pub fn assert_no_new_cracks(before: &Track, after: &Track) {
    let [before, after] = [before, after].map(|track| open_edge_length(&track.read_scene()));
    assert!(
        (before - after).abs() < 0.01,
        "open edges went from {before} to {after}"
    );
}
