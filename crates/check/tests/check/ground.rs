//! Bounds, normals, cracks and visibility.

use chicane_scene::Area;

use super::*;

const WIDTH: [f64; 2] = [0.0, 20.0];

/// Sectors of one quad each, in a row.
fn straight(sectors: u32) -> Subject {
    let quads = (0..sectors).map(|it| [quad([it, it + 1].map(|x| f64::from(x) * 50.0), WIDTH)]);
    let quads = Vec::from_iter(quads);
    road(&Vec::from_iter(quads.iter().map(|it| &it[..])))
}

fn with_box(top: f64) -> Subject {
    let track = demo();
    let [min, max] = ["bounds_min", "bounds_max"].map(|it| track.numbers(Id::Sector(3), it));
    let at = track.find(&fixed(&[&min[..], &max].concat()));
    track.write(at + 20, &fixed(&[max[2] + top]))
}

#[test]
fn stale_bounds() {
    let small = with_box(-1.0).mends("stale-bounds", Error, "1.00 outside");
    assert!(small.stream() == demo().stream());
    with_box(10.0).mends("stale-bounds", Warning, "10.00 beyond");
}

#[test]
fn a_stale_normal() {
    for normal in [[0.6, 0.0, 0.8], [0.0, 0.0, -1.0], [0.0, 0.0, 2.0]] {
        let track = straight(2);
        let at = track.corners_at(Id::Face(0, 0)) + 16;
        let mended = track
            .write(at, &fixed(&normal))
            .mends("stale-normal", Error, "1 face");
        assert!(mended.stream() == straight(2).stream());
    }
}

#[test]
fn a_few_bent_quads_are_fine_but_many_are_stale() {
    let with_flat_normals = |count| {
        let bent = |number: u32| {
            let mut corners = quad([0.0, 10.0].map(|x| x + 20.0 * f64::from(number)), WIDTH);
            corners[2].z = 4.0;
            corners
        };
        (0..count).fold(
            road(&[&Vec::from_iter((0..100).map(bent))]),
            |track, face| {
                let at = track.corners_at(Id::Face(0, face)) + 16;
                track.write(at, &fixed(&[0.0, 0.0, 1.0]))
            },
        )
    };
    with_flat_normals(2).is_sound();
    with_flat_normals(10).mends("stale-normal", Warning, "10 faces");
}

#[test]
fn a_vertex_torn_from_its_twin_goes_back() {
    for vertex in [Id::Vertex(0, 1), Id::Vertex(1, 3)] {
        let torn = straight(2).shift([vertex], [0.0, 0.0, 2.0]);
        let mended = torn.mends("road-crack", Error, "2.00 between sectors 0 and 1");
        assert_eq!(mended.0.read_scene(), straight(2).0.read_scene());
    }
}

#[test]
fn a_stray_sector_goes_back() {
    for by in [[0.0, 0.0, 3.0], [2.0, 1.0, 0.0], [0.0, 0.0, -20.0]] {
        let stray = demo().shift([Id::Sector(5)], by);
        let crack = stray.problems().remove(0);
        assert_eq!((crack.rule, crack.severity), ("road-crack", Error));
        let mended = stray.edit(crack.fix.unwrap().edit);
        assert!(mended.0.read_scene().sectors == demo().0.read_scene().sectors);
    }
}

#[test]
fn a_hairline_is_a_warning() {
    let parted = straight(4).shift([2, 3].map(Id::Sector), [0.1, 0.0, 0.0]);
    parted.mends("road-crack", Warning, "0.10");
}

#[test]
fn what_may_be_a_jump_is_a_warning_with_no_fix() {
    let jump = straight(2).shift([Id::Sector(1)], [20.0, 0.0, 0.0]);
    assert_eq!(jump.has("road-crack", Warning, "20.00").fix, None);
}

#[test]
fn edges_that_touch_or_overlap_need_not_share_vertices() {
    let halves = [[0.0, 7.0], [7.0, 20.0]].map(|half| quad([50.0, 100.0], half));
    let junction = || road(&[&[quad([0.0, 50.0], WIDTH)], &halves]);
    junction().is_sound();
    junction()
        .shift([Id::Sector(1)], [-2.0, 0.0, 0.0])
        .is_sound();
    let parted = junction().shift([Id::Sector(1)], [1.0, 0.0, 0.0]);
    assert_eq!(parted.has("road-crack", Error, "1.00").fix, None);
}

#[test]
fn a_flood_of_cracks() {
    let strays = (2..40).step_by(3).map(Id::Sector);
    straight(42)
        .shift(strays, [0.0, 0.0, 1.0])
        .mends_flood("road-crack");
}

#[test]
fn brushes_leave_no_problems() {
    let area = Area::column(0.0, 0.0, 60.0);
    let raise = Edit::Raise { area, height: 6.0 }.followed();
    demo()
        .edit(Edit::Subdivide { area, edge: 8.0 })
        .edit(raise)
        .is_sound();
}

#[test]
fn a_neighbour_that_is_not_seen() {
    let blind = straight(4).set(Id::Sector(1), "sees", "2, 3");
    let mended = blind.mends("unseen-neighbour", Warning, "sector 0");
    assert_eq!(mended.numbers(Id::Sector(1), "sees"), [2.0, 3.0, 0.0]);
    straight(4).set(Id::Sector(1), "sees", "0, 2").is_sound();
    let all = Edit::set((0..20).map(Id::Sector), "sees", Value::List(Vec::new()));
    straight(20).edit(all).mends_flood("unseen-neighbour");
}
