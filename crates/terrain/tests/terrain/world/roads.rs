use chicane_terrain::{Blueprint, WorldError};

use super::*;

fn sections_of(structure: Structure) -> impl Iterator<Item = Section> {
    let all = roads().into_iter().flat_map(|road| sections(&road));
    all.filter(move |it| it.structure == structure)
}

#[test]
fn the_land_never_rises_through_a_road_at_any_level() {
    let world = world();
    let eyes = [[500.0, 420.0, 80.0], [760.0, 300.0, 80.0], [0.0, 0.0, 80.0]];
    let high = [400.0, 1000.0, 5000.0].map(|z| [500.0, 500.0, z]);
    for eye in eyes.into_iter().chain(high) {
        let mut chunks = world.chunks(eye.into(), f64::INFINITY);
        let (low, high) = (DVec2::splat(330.0), DVec2::new(670.0, 810.0));
        chunks.retain(|it| {
            it.corner().cmplt(high).all() && (it.corner() + it.size()).cmpgt(low).all()
        });
        let meshed = Meshed::new(&world, &chunks);
        for section in sections_of(Structure::Ground).chain(sections_of(Structure::Bridge)) {
            for point in section.across() {
                assert!(meshed.top(point) < point.z - 0.1, "{point} from {eye:?}");
            }
        }
    }
}

#[test]
fn every_road_of_a_blueprint_is_clear_of_the_land() {
    let land = Land::new(&Profile::sized(1024), 2, &Pins::default()).unwrap();
    let blueprint = Blueprint::new(&land).unwrap();
    let world = World::from_blueprint(land, &blueprint).unwrap();
    let chunks = world.chunks(blueprint.cities[0].position, f64::INFINITY);
    let meshed = Meshed::new(&world, &chunks);
    assert!(blueprint.roads.len() > 1);
    for section in blueprint.roads.iter().flat_map(|it| sections(&it.into())) {
        for point in section.across() {
            assert!(world.density(point) > 0.1, "{point}");
            let is_open = section.structure != Structure::Tunnel;
            assert!(!is_open || meshed.top(point) < point.z, "{point}");
        }
    }
}

#[test]
fn the_land_lies_just_under_a_road_in_cuttings_and_on_embankments() {
    let bare = untouched().with_strokes(&strokes()).unwrap();
    let meshed = Meshed::finest(&bare.with_roads([ring()]).unwrap());
    let mut moved = [0.0_f64; 2];
    // A tunnel's floor is deeper, and the cell before a portal slopes down to it.
    for around in sections(&ring()).windows(3) {
        if around.iter().all(|it| it.structure == Structure::Ground) {
            let section = &around[1];
            for point in section.across() {
                assert!(point.z - meshed.top(point) < 0.6, "{point}");
            }
            let fill = section.middle.z - bare.height(section.middle.truncate());
            moved = [moved[0].min(fill), moved[1].max(fill)];
        }
    }
    assert!(moved[0] < -15.0 && moved[1] > 5.0, "{moved:?}");
}

#[test]
fn nothing_is_filled_under_a_bridge() {
    let (bare, world) = (untouched().with_strokes(&strokes()).unwrap(), world());
    let sections = Vec::from_iter(sections_of(Structure::Bridge));
    for section in &sections[12..sections.len() - 12] {
        let below = section.middle.truncate();
        assert_eq!(world.height(below), bare.height(below));
        assert!(world.height(below) < section.middle.z - 5.0);
    }
}

/// The corners of a road piece's lining, as `crates/map/src/compile/road/tunnel.rs` has them.
fn lining(section: &Section) -> impl Iterator<Item = DVec3> {
    let rise = (0.4 * section.half_width).clamp(1.5, 6.0);
    let half = [
        (1.0, 0.0),
        (1.0, 3.5),
        (0.76, 3.5 + 0.68 * rise),
        (0.3, 3.5 + rise),
    ];
    half.into_iter().flat_map(move |(across, height)| {
        [across, -across]
            .map(|it| section.middle + section.left * it * section.half_width + section.up * height)
    })
}

#[test]
fn a_tunnel_is_open_along_its_whole_length_with_land_above_it() {
    // Under the hill, and in the open, where it needs a mound.
    let mut narrow = open_road(5.0, &[[400.0, 430.0, 66.0], [430.0, 447.0, 70.0]]);
    for (x, y, z) in [(520.0, 530.0, 80.0), (540.0, 560.0, 80.0)] {
        let point = CentrePoint::new(DVec3::new(x, y, z), 5.0, Structure::Ground);
        narrow.points.push(point);
    }
    narrow.points[1].structure = Structure::Tunnel;
    let lines = [ring(), narrow];
    let world = world().with_roads(lines.clone()).unwrap();
    let meshed = Meshed::finest(&world);
    for line in &lines {
        let (sections, mut covered) = (sections(line), 0);
        let is_tunnel = |it: &Section| it.structure == Structure::Tunnel;
        for (index, pair) in sections.windows(2).enumerate() {
            if !pair.iter().any(is_tunnel) {
                continue;
            }
            let eye = pair[0].middle + pair[0].up * 2.0;
            for corner in lining(&pair[1]) {
                let hit = meshed.cast(eye, corner - eye);
                assert!(hit.is_none_or(|it| it.distance > 1.0), "{corner}");
            }
            let floor = meshed.cast(eye, DVec3::NEG_Z).unwrap().distance;
            assert!((2.1..3.6).contains(&floor), "{floor} under {eye}");
            let around = &sections[index.saturating_sub(8)..(index + 8).min(sections.len())];
            if around.iter().all(is_tunnel) {
                let roof = meshed.cast(eye, DVec3::Z).unwrap().distance;
                assert!(meshed.top(eye) > eye.z + roof + 1.0, "{eye}");
                let direction = DVec3::Z;
                let cast = world.cast(
                    Ray {
                        origin: eye,
                        direction,
                    },
                    50.0,
                );
                assert!((cast.unwrap() - roof).abs() < 0.5, "{eye}");
                covered += 1;
            }
        }
        assert!(covered > 40, "{covered}");
    }
}

#[test]
fn the_order_of_roads_does_not_matter() {
    let first = world().with_cities(&[city()]);
    let second = first.with_roads(roads().into_iter().rev()).unwrap();
    assert!(second.changes_since(&first).is_empty());
    for junction in [DVec2::new(500.0, 650.0), DVec2::new(500.0, 350.0)] {
        let chunk = Chunk::finest(junction);
        assert!(mesh(&first, chunk) == mesh(&second, chunk));
    }
}

#[test]
fn degenerate_roads_are_carved_and_impossible_ones_refused() {
    let (a, above, b) = ([300.0; 3], [300.0, 300.0, 320.0], [330.0, 300.0, 300.0]);
    for positions in [&[][..], &[a], &[a, a], &[a, above], &[a, b, a]] {
        for structure in [Structure::Ground, Structure::Tunnel] {
            let mut road = open_road(0.0, positions);
            road.closed = true;
            for point in &mut road.points {
                (point.structure, point.bank) = (structure, 90.0);
            }
            let world = untouched().with_roads([road]).unwrap();
            let mesh = mesh(&world, Chunk::finest(DVec2::splat(300.0)));
            assert!(mesh.positions.iter().all(|it| it.is_finite()));
        }
    }
    let refusal = |road| untouched().with_roads([ring(), road]).err().unwrap();
    let lost = refusal(open_road(8.0, &[a, [f64::NAN; 3]])).to_string();
    assert!(
        lost.starts_with("point 1 of road 1: its position"),
        "{lost}"
    );
    assert!(
        refusal(open_road(1e9, &[a, b]))
            .to_string()
            .contains("width")
    );
    let endless = open_road(8.0, &[a, [9e4, 0.0, 0.0]].repeat(200));
    assert!(matches!(refusal(endless), WorldError::TooMuchRoad(_)));
}

/// A saved map holds only strokes and roads, so what they do to the land must stay.
#[test]
fn the_shape_that_strokes_and_roads_give_is_frozen() {
    let mut all = vec![flatten(500.0, 500.0, 1e5, PLAIN); 6];
    all.extend(strokes());
    all.push(smooth(520.0, 380.0, 70.0));
    let world = world().with_strokes(&all).unwrap();
    let millimetres = (0..10_000).flat_map(|it| {
        let place = DVec2::new((it % 100).into(), (it / 100).into()) * 4.1 + 300.0;
        ((world.density(place.extend(PLAIN + 3.0)) * 1e3).round() as i32).to_le_bytes()
    });
    let hash = chicane_scene::hash(&Vec::from_iter(millimetres));
    assert_eq!(&hash[..16], "fb551fbad0a6132a");
}
