//! The templates, as our reader sees their files.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use chicane_demo::Template;
use chicane_pod::{Track, Variant};
use chicane_scene::{Collision, Content, DVec3, Face, Hit, Id, Kind, Picker, Ray, Scene};
use sha2::{Digest, Sha256};

struct World {
    scene: Scene,
    picker: Picker,
}

static DEMO: LazyLock<World> = LazyLock::new(|| World::new(Template::Demo));

impl World {
    fn new(template: Template) -> Self {
        let file = template.build(Variant::Bl4).unwrap();
        let scene = Track::read(&file, None).unwrap().read_scene();
        let picker = Picker::new(&scene);
        Self { scene, picker }
    }

    /// The first face along a ray, which must face it, and how far away it is. Props do not count.
    fn cast(&self, origin: DVec3, direction: DVec3) -> Option<(Face, f64)> {
        let is_face = |hit: &Hit| matches!(hit.id, Id::Face(..)) && hit.face.drawn;
        let hit = self
            .picker
            .cast(&self.scene, Ray { origin, direction }, is_face)?;
        assert!(
            hit.front || hit.face.two_sided,
            "the back of {} shows from {origin}",
            hit.id
        );
        Some((hit.face, hit.distance))
    }

    /// Requires asphalt just below a point, and returns the room above it.
    fn headroom(&self, point: DVec3) -> f64 {
        let (face, depth) = self.cast(point, DVec3::NEG_Z).unwrap();
        assert!(
            is_asphalt(&face) && depth < 0.8,
            "{point} is not on the road"
        );
        self.cast(point, DVec3::Z)
            .map_or(f64::INFINITY, |hit| hit.1)
    }

    /// The edges, between exact positions, that only one of the chosen faces has.
    fn open_edges(&self, chosen: impl Fn(&Face) -> bool) -> Vec<[DVec3; 2]> {
        let key = |point: DVec3| point.to_array().map(f64::to_bits);
        let mut open = BTreeMap::new();
        for mesh in &self.scene.sectors {
            for face in mesh.faces.iter().filter(|face| chosen(face)) {
                for (from, to) in mesh.outline(face).zip(mesh.outline(face).cycle().skip(1)) {
                    if open.remove(&[key(to), key(from)]).is_none() {
                        open.insert([key(from), key(to)], [from, to]);
                    }
                }
            }
        }
        open.into_values().collect()
    }
}

fn is_asphalt(face: &Face) -> bool {
    face.collision == Collision::Road && face.surface == 0
}

#[test]
fn every_template_reads_fully_in_every_variant() {
    for &template in Template::ALL {
        for &variant in Variant::ALL {
            let track = Track::read(&template.build(variant).unwrap(), Some(variant)).unwrap();
            assert_eq!((track.variant(), track.warnings()), (variant, Vec::new()));
            assert!(track.is_fully_read());
        }
    }
}

#[test]
fn templates_go_by_their_names() {
    assert_eq!("Demo".parse(), Ok(Template::Demo));
    assert_eq!(Template::Empty.to_string().parse(), Ok(Template::Empty));
    let error = "oval".parse::<Template>().unwrap_err().to_string();
    assert!(error.contains("\"oval\"") && error.contains("demo, empty"));
}

/// A hash map's order or a platform's sine would show here. No stored file depends on the hash.
#[test]
fn the_demo_has_the_same_bytes_everywhere() {
    let hash = Sha256::digest(Template::Demo.build(Variant::Bl3).unwrap());
    assert_eq!(
        format!("{hash:x}"),
        "5375a9e07484602bd5859a72dc6ec6fcf36b696ee59e4907b3600811b64ddf3d"
    );
}

#[test]
fn the_empty_track_is_small_and_has_a_grid() {
    assert!(Template::Empty.build(Variant::Bl3).unwrap().len() < 200_000);
    let world = World::new(Template::Empty);
    assert_eq!(world.scene.routes.len(), 2);
    for route in &world.scene.routes {
        assert_eq!(world.headroom(route.start.unwrap().0), f64::INFINITY);
    }
}

#[test]
fn the_demo_is_of_stock_size() {
    let scene = &DEMO.scene;
    let faces: usize = scene.sectors.iter().map(|mesh| mesh.faces.len()).sum();
    assert!((4000..=7000).contains(&faces), "{faces} faces");
    assert!((40..=80).contains(&scene.sectors.len()));
    assert!((40..=80).contains(&scene.props.len()));
    assert!(scene.pages <= 8);
}

#[test]
fn the_road_is_closed_with_no_open_seam() {
    // Beyond an open seam there would be more asphalt, or nothing.
    let edges = DEMO.open_edges(is_asphalt);
    assert!(edges.len() > 300);
    for [from, to] in edges {
        let beyond = from.midpoint(to) + (to - from).cross(DVec3::Z).normalize();
        let kerb = DEMO.cast(beyond + DVec3::Z, DVec3::NEG_Z);

        assert_eq!(kerb.unwrap().0.surface, 1, "no kerb beside {from}");
    }
}

#[test]
fn the_land_has_no_holes() {
    for (x, y) in (-160..160).flat_map(|x| (-110..110).map(move |y| (x, y))) {
        let above = DVec3::new(f64::from(x) * 4.01, f64::from(y) * 4.03, 500.0);
        assert!(
            DEMO.cast(above, DVec3::NEG_Z).is_some(),
            "a hole under {above}"
        );
    }
}

#[test]
fn both_racing_lines_go_round_on_a_clear_road() {
    assert_eq!(DEMO.scene.routes.len(), 2);
    for route in &DEMO.scene.routes {
        let (start, heading) = route.start.unwrap();
        assert!(DEMO.headroom(start) > 9.0 && heading.dot(route.line[1] - route.line[0]) > 10.0);
        let mut lap = 0.0;
        for (&from, &to) in route.line.iter().zip(route.line.iter().cycle().skip(1)) {
            assert!(DEMO.headroom(from) > 9.0, "something hangs over {from}");
            let blocked = DEMO
                .cast(from + DVec3::Z, to - from)
                .is_some_and(|hit| hit.1 <= 1.0);
            assert!(!blocked, "something blocks the road at {from}");
            lap += from.distance(to);
        }
        assert!((2500.0..3500.0).contains(&lap), "{lap} a lap");
    }
}

#[test]
fn the_road_passes_through_a_hill_and_under_itself() {
    let line = &DEMO.scene.routes[0].line;
    let from_above = |point: DVec3| DEMO.cast(point.with_z(500.0), DVec3::NEG_Z).unwrap();
    let buried = |point: &&DVec3| {
        DEMO.headroom(**point) < 13.0 && 500.0 - from_above(**point).1 > point.z + 30.0
    };
    assert!(line.iter().filter(buried).count() >= 8);
    let bridged = |point: &DVec3| {
        DEMO.headroom(*point) > 45.0
            && DEMO.headroom(*point).is_finite()
            && is_asphalt(&from_above(*point).0)
    };
    assert!(line.iter().any(bridged));
}

#[test]
fn the_demo_has_something_of_every_kind() {
    let track = Track::read(&Template::Demo.build(Variant::Bl4).unwrap(), None).unwrap();
    for &kind in Kind::ALL {
        assert!(!track.ids(kind).is_empty(), "no {kind:?}");
    }
    let scene = &DEMO.scene;
    assert_eq!(scene.ids(Kind::Animation).len(), 3);
    assert_ne!(scene.clips[0].poses_at(0.0), scene.clips[0].poses_at(0.5));
    assert_eq!(scene.flipbooks[0].faces.len(), 10);
    for &(sector, face) in &scene.flipbooks[0].faces {
        let face = scene.face(Id::Face(sector, face)).unwrap();
        assert!(
            scene.flipbooks[0]
                .timeline
                .keys
                .contains(&(face.paint, face.uv))
        );
    }
    assert!(scene.sky.fog_distance.is_some());
}

#[test]
fn the_race_data_lies_on_the_road_and_each_plane_spans_it() {
    for (id, marker) in &DEMO.scene.markers {
        match id.kind() {
            Kind::Point | Kind::Node => {
                assert!(
                    DEMO.headroom(marker.position) > 9.0 && marker.next.len() == 1,
                    "{id}"
                );
            }
            Kind::Start => assert!(DEMO.headroom(marker.position) > 9.0),
            Kind::RepairZone => {
                let above = |corner: &DVec3| DEMO.headroom(corner + DVec3::Z * 0.4) > 9.0;
                assert!(marker.outline.iter().all(above));
            }
            Kind::Plane => {
                let [a, b, c, d] = marker.outline[..] else {
                    panic!("{id}")
                };
                // From its middle, a barrier is met on either side before its edge is.
                let middle = a.midpoint(b).lerp(c.midpoint(d), 0.2);
                for across in [a - b, b - a] {
                    let (face, share) = DEMO.cast(middle, across).unwrap();
                    assert!(face.collision == Collision::Wall && share < 0.5, "{id}");
                }
            }
            _ => {}
        }
    }
}
