//! The standard set's shapes agree with its rules.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{
    Collision, DVec3, Face,
    tiles::{Boundary, Brick, Cell, Side, Tile, TileRole, TileSet},
};
use chicane_tiles::set::standard;

fn solid(tile: &Tile) -> impl Iterator<Item = &Face> {
    (tile.mesh.faces.iter()).filter(|face| face.collision != Collision::None)
}

fn triangles<'a>(tile: &'a Tile, face: &'a Face) -> impl Iterator<Item = [DVec3; 3]> + 'a {
    let corner = |index: usize| tile.mesh.positions[face.corners[index] as usize];
    face.triangles().iter().map(move |it| it.map(corner))
}

/// The heights of the solid faces that look up, over a place, with what they do to a car.
fn floors(tile: &Tile, place: DVec3) -> Vec<(f64, Collision)> {
    let height = |[a, b, c]: [DVec3; 3]| {
        let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| (from - place).cross(to - place).z);
        let whole: f64 = shares.iter().sum();
        (whole > 1e-6 && shares.iter().all(|it| it / whole > -1e-9))
            .then(|| (shares[0] * a.z + shares[1] * b.z + shares[2] * c.z) / whole)
    };
    let of_face = |face| Some((triangles(tile, face).find_map(height)?, face.collision));
    solid(tile).filter_map(of_face).collect()
}

fn middle(set: &TileSet, boundary: Boundary) -> DVec3 {
    let place = |it: Cell| DVec3::from([it.column, -it.row, it.height].map(f64::from)) * set.size;
    place(boundary.cell) + place(boundary.side.step()) / 2.0
}

#[test]
fn it_has_every_kind_with_the_plain_ones_first() {
    let set = standard();
    assert!(set.tiles.len() >= 40);
    let first = |kind| {
        set.tiles
            .iter()
            .find(|it| it.kind == kind)
            .map(|it| it.name.as_str())
    };
    let kinds = "straight corner slope bank crossing fork start finish tunnel jump bridge ramp pillar viaduct dead-end land water scenery";
    assert_eq!(kinds.split(' ').find(|&kind| first(kind).is_none()), None);
    assert_eq!(
        [first("straight"), first("corner")],
        [Some("straight"), Some("corner")]
    );
}

#[test]
fn ways_lie_on_road_and_end_on_their_boundaries() {
    let set = standard();
    for (tile, way) in set
        .tiles
        .iter()
        .flat_map(|it| it.ways.iter().map(move |way| (it, way)))
    {
        let name = &tile.name;
        assert!(tile.penalty_seconds > 0.0, "{name}");
        for point in way.path.windows(2).map(|run| run[0].lerp(run[1], 0.4)) {
            let is_road =
                |it: &(f64, Collision)| it.1 == Collision::Road && (it.0 - point.z).abs() < 0.15;
            let is_gap = tile.kind == "jump" && point.y.abs() < 3.0;
            assert_eq!(
                floors(tile, point).iter().any(is_road),
                !is_gap,
                "{name} at {point}"
            );
        }
        for (end, point) in way
            .ends
            .into_iter()
            .zip([way.path[0], way.path[way.path.len() - 1]])
        {
            let flags = tile.claims.iter().filter(|it| it.boundary == end);
            let mut flags = flags.map(|it| set.flags[usize::from(it.flag)].name.as_str());
            let is_road = |flag: &&str| {
                ["road", "tunnel", "bank", "wide", "apex"]
                    .iter()
                    .any(|it| flag.contains(it))
            };
            let flag = flags.find(is_road).expect(name);
            let off = point - middle(&set, end);
            assert_eq!(off.dot(middle(&set, end).with_z(0.0)), 0.0, "{name}");
            assert_eq!(
                off.z,
                if flag.contains("bank") { 2.0 } else { 0.0 },
                "{name}"
            );
            let is_inner = flag.contains("wide") || flag.contains("apex");
            assert!(is_inner || off.truncate().length() == 0.0, "{name}");
        }
    }
}

#[test]
fn land_covers_its_tile_once_and_meets_its_corners() {
    let set = standard();
    for (tile, land) in set.tiles.iter().filter_map(|it| Some((it, it.land?))) {
        let places = [(-20.0, 20.0), (20.0, 20.0), (20.0, -20.0), (-20.0, -20.0)];
        for ((x, y), step) in places.into_iter().zip(land.corners) {
            let corner = DVec3::new(x, y, f64::from(step.unwrap()) * 12.0);
            assert!(
                tile.mesh.positions.contains(&corner),
                "{} lacks {corner}",
                tile.name
            );
        }
        for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x, y))) {
            let place = DVec3::new(f64::from(x) - 19.513, f64::from(y) - 19.471, 0.0);
            let floors = floors(tile, place);
            let apart =
                |a: &(f64, _)| floors.iter().filter(|b| (a.0 - b.0).abs() < 0.02).count() == 1;
            // A ramp's walls are hollow between their solid faces.
            let is_wall = tile.kind == "ramp" && (8.0..8.8).contains(&place.x.abs());
            assert!(
                is_wall || !floors.is_empty(),
                "{} has a hole at {place}",
                tile.name
            );
            assert!(
                floors.iter().all(apart),
                "{} is double at {place}",
                tile.name
            );
        }
    }
}

/// Where the road faces of a tile touch a boundary, as seen looking out: right and up, in mm.
fn profile(set: &TileSet, tile: &Tile, boundary: Boundary) -> BTreeSet<[i64; 2]> {
    let rotation = (4 - boundary.side as u8) % 4;
    let turn = Brick {
        cell: Cell::ZERO,
        tile: 0,
        rotation,
    }
    .turn();
    let road = solid(tile).filter(|face| face.collision == Collision::Road);
    let points = road.flat_map(|face| tile.mesh.outline(face));
    let points = points.map(|it| turn * (it - middle(set, boundary)));
    let on_it = points.filter(|it| it.y == 0.0 && (0.0..11.9).contains(&it.z));
    on_it
        .map(|it| [it.x, it.z].map(|it| (it * 1e3).round() as i64))
        .collect()
}

#[test]
fn edges_whose_flags_meet_have_the_same_vertices() {
    let set = standard();
    let is_land = |flag: u16| set.flags[usize::from(flag)].ends_at_rim;
    let mut profiles = BTreeMap::new();
    // Those below a slope have no road of their own.
    let has_no_road =
        |tile: &Tile| tile.name.contains("end-slope") || tile.name.contains("end-hill");
    for tile in set.tiles.iter().filter(|it| !has_no_road(it)) {
        for claim in tile.claims.iter().filter(|it| it.boundary.side < Side::Top) {
            let mut points = profile(&set, tile, claim.boundary);
            let mut others = tile
                .claims
                .iter()
                .filter(|it| it.boundary == claim.boundary);
            match is_land(claim.flag) {
                true if others.any(|it| !is_land(it.flag)) => continue,
                // The foot of a ramp's end wall lies on the edge.
                true => points.retain(|it| tile.kind != "ramp" || it[0].abs() != 8800),
                false => points.retain(|it| ![20_000, 8800].contains(&it[0].abs())),
            }
            assert!(!points.is_empty(), "{} at {:?}", tile.name, claim.boundary);
            let first = profiles
                .entry(claim.flag)
                .or_insert((points.clone(), &tile.name));
            assert_eq!(
                first.0, points,
                "{} and {} at {:?}",
                first.1, tile.name, claim.boundary
            );
        }
    }
    for (&flag, (points, _)) in &profiles {
        for other in &set.flags[usize::from(flag)].meets {
            let facing = BTreeSet::from_iter(points.iter().map(|&[x, z]| [-x, z]));
            assert_eq!(
                profiles[other].0,
                facing,
                "{}",
                set.flags[usize::from(flag)].name
            );
        }
    }
    assert!(profiles.len() >= 18);
}

#[test]
fn shapes_are_lean_and_keep_to_their_room() {
    let set = standard();
    for tile in &set.tiles {
        let (name, mesh) = (&tile.name, &tile.mesh);
        let most = match name.as_str() {
            "grass" => 1,
            "straight" | "bridge" | "tunnel" => 20,
            _ => 100,
        };
        assert!(
            (1..=most).contains(&solid(tile).count()),
            "{name}: {}",
            solid(tile).count()
        );
        let top = tile.room.iter().map(|it| it.height + 1).max().unwrap_or(1);
        assert!(mesh.bounds.max.z <= f64::from(top) * 12.0, "{name}");
        let reach = mesh
            .bounds
            .max
            .max(-mesh.bounds.min)
            .truncate()
            .max_element();
        assert!(reach <= 20.0, "{name} reaches {reach}");
        assert_eq!(tile.room.is_empty(), tile.role == TileRole::Land, "{name}");
        assert_eq!(
            [mesh.normals.len(), mesh.light.len()],
            [mesh.positions.len(); 2]
        );
        for face in &mesh.faces {
            let front: DVec3 = triangles(tile, face)
                .map(|[a, b, c]| (b - a).cross(c - a))
                .sum();
            let normals = face.vertices().iter().map(|&it| mesh.normals[it as usize]);
            let mut normals = normals.map(|it| DVec3::from(it.map(f64::from)));
            assert!(
                normals.all(|it| it.dot(front) > 0.0),
                "{name} at {:?}",
                mesh.outline(face).collect::<Vec<_>>()
            );
        }
    }
}
