//! Splitting faces.

use chicane_pod::{Track, Variant};
use chicane_scene::{Area, Content, DVec3, Edit, Id, Kind};

use crate::common::*;

fn split(area: Area, edge: f64) -> Edit {
    Edit::Subdivide { area, edge }
}

fn everywhere() -> Area {
    Area::column(90.0, 0.0, 500.0)
}

#[test]
fn no_long_edge_and_no_crack_is_left_in_the_area() {
    let area = Area::around(DVec3::new(80.0, 3.0, 4.0), 15.0);
    for &variant in Variant::ALL {
        let after = edited(&open(variant), &split(area, 3.0));
        assert_no_new_cracks(&track(), &after);
        assert!(after.plan(&split(area, 3.0)).unwrap().is_empty());
        let scene = after.read_scene();
        assert!(scene.sectors[2] == open(variant).read_scene().sectors[2]);
        for mesh in &scene.sectors {
            for corners in mesh.faces.iter().map(|face| mesh.outline(face)) {
                for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                    assert!(from.distance(to) <= 3.0 || area.weight(from) == 0.0);
                }
            }
        }
        let raised = edited(&after, &Edit::Raise { area, height: 5.0 });
        assert_no_new_cracks(&track(), &raised);
    }
}

#[test]
fn a_small_brush_finds_the_middle_of_a_large_face() {
    let area = Area::around(DVec3::new(15.0, 5.0, 0.0), 2.0);
    let scene = edited(&track(), &split(area, 1.0)).read_scene();
    let covered = scene.sectors[0]
        .positions
        .iter()
        .filter(|&&it| area.weight(it) > 0.0);
    assert!(covered.count() > 12);
}

#[test]
fn parts_are_quads_that_look_like_the_face_they_came_from() {
    let lit = edited(&track(), &Edit::set([Id::Vertex(0, 0)], "light", 20));
    let after = edited(&lit, &split(everywhere(), 8.0));
    let mesh = &after.read_scene().sectors[0];
    let mut parts = 0;
    for (number, face) in (0..).zip(&mesh.faces) {
        assert_eq!(face.corner_count, 4);
        if !mesh
            .outline(face)
            .all(|it| it.x <= 30.0 && it.y <= 0.0 && it.z == 0.0)
        {
            continue;
        }
        parts += 1;
        for field in ["page", "shading", "road", "surface", "reflection", "normal"] {
            assert_eq!(
                after.get(Id::Face(0, number), field),
                lit.get(Id::Face(0, 0), field)
            );
        }
        let uv = mesh
            .outline(face)
            .flat_map(|it| [it.x * 8.0, (it.y + 10.0) * 12.0]);
        assert_eq!(
            numbers(&after, Id::Face(0, number), "uv"),
            uv.collect::<Vec<_>>()
        );
    }
    assert_eq!(parts, 8);
    let middle = mesh
        .positions
        .iter()
        .position(|&it| it == DVec3::new(15.0, -10.0, 0.0));
    assert_eq!(mesh.light[middle.unwrap()] * 64.0, 42.0);
}

#[test]
fn the_file_grows_by_whole_blocks_and_only_so_far() {
    let after = edited(&track(), &split(everywhere(), 2.0));
    assert!(after.encode().len() > file(Variant::Bl4).len() + 10 * BLOCK);
    for edge in [0.05, 1e-300] {
        assert!(refusal(&track(), &split(everywhere(), edge)).contains("more than 100000 faces"));
    }
}

fn with_surface_animation(name: &str, body: &[i32]) -> Track {
    let section = [words(&[2]), text(name), words(body)].concat();
    let track = Track::read(&spliced(surface_animations_at(), 4, &section), None).unwrap();
    assert!(track.is_fully_read());
    track
}

#[test]
fn a_face_with_an_animated_texture_stays_whole_and_stays_the_target() {
    // No flipbooks, and one binding whose target is quad 11 of sector 0.
    let binding = [0, 1, 1, 0, 1, 0, 1, 1, 4, 11];
    let before = with_surface_animation("a.ita", &binding);
    let animated = before.read_scene().sectors[0].faces[11];
    let start = [text("a.ita"), words(&binding[..9])].concat();
    let targets = [0.0, 15.0, 25.0, 45.0, 55.0, 65.0, 75.0, 90.0].map(|x| {
        let edit = split(Area::column(x, 12.0, 1.0), 2.0);
        let after = edited(&before, &edit);
        assert_no_new_cracks(&before, &after);
        assert!(after.plan(&edit).unwrap().is_empty());

        let stream = stream(&after);
        let at = stream.windows(start.len()).position(|run| run == start);
        let target = usize::from(stream[at.unwrap() + start.len()]);
        let faces = after.read_scene().sectors.remove(0).faces;
        let mut quads = faces.iter().filter(|face| face.corner_count == 4);
        assert_eq!(quads.nth(target), Some(&animated));
        target
    });
    assert_ne!(
        targets, [11; 8],
        "no quad before the target became triangles"
    );
}

#[test]
fn a_sector_with_an_animated_shape_is_left_alone() {
    // One animation of sector 1, with no key shapes and no beats.
    let before = with_surface_animation("ANIME SECTEUR", &[1, 1, 0, 0, 0, 0]);
    let after = edited(&before, &split(everywhere(), 4.0));
    assert_no_new_cracks(&before, &after);
    assert!(after.ids(Kind::Face).len() > 100);
    assert!(after.read_scene().sectors[1] == before.read_scene().sectors[1]);
}
