//! The word for a tile, its role in repairs, and its place in the palette.

use chicane_scene::tiles::{Tile, TileRole};

use super::{
    ground,
    profile::{Form, Profile},
    roads::Roads,
    shape::{Knife, NEAR, Shape},
    structure::{Structure, layers},
};

/// In the palette's order.
const KINDS: [&str; 25] = [
    "straight",
    "corner",
    "wide-corner",
    "slope",
    "ramp",
    "bridge",
    "crossing",
    "fork",
    "chicane",
    "banking",
    "tunnel",
    "cutting",
    "highway",
    "pipe",
    "obstacle",
    "spiral",
    "corkscrew",
    "loop",
    "viaduct",
    "start",
    "finish",
    "support",
    "land",
    "water",
    "scenery",
];

/// A tile's kind and role, once it has its ways and land.
pub fn classify(
    tile: &Tile,
    shape: &Shape,
    roads: &Roads,
    structure: Structure,
) -> (&'static str, TileRole) {
    match (structure, tile.land) {
        _ if !tile.ways.is_empty() => (road(tile, shape, roads, structure), TileRole::Road),
        (Structure::Loop(_), _) => ("loop", TileRole::Support),
        (Structure::Walls(_) | Structure::Pillar(_), _) => ("support", TileRole::Support),
        (Structure::Free | Structure::Bank(_), Some(land)) if ground::is_bare(shape, land) => {
            (if land.water { "water" } else { "land" }, TileRole::Land)
        }
        _ => ("scenery", TileRole::Scenery),
    }
}

fn road(tile: &Tile, shape: &Shape, roads: &Roads, structure: Structure) -> &'static str {
    let way = &tile.ways[0];
    let mouths = || roads.mouths.iter().chain(&roads.diagonals);
    let any = |test: fn(&Profile) -> bool| mouths().any(|it| test(&it.profile));
    let [from, to] = way.ends;
    let turns = from.side != to.side.opposite();
    let climbs = way
        .path
        .iter()
        .any(|it| (it.z - way.path[0].z).abs() > NEAR);
    let others = || tile.ways[1..].iter().flat_map(|it| it.ends);
    let corners = tile.land.map(|it| it.corners);
    let is_through_corner = roads
        .diagonals
        .iter()
        .any(|it| it.crossings[0].truncate().abs().min_element() > 28.0);
    match structure {
        _ if tile.is_start => "start",
        _ if tile.is_finish => "finish",
        Structure::Loop(_) => "loop",
        Structure::Walls(_) => "viaduct",
        Structure::Tunnel(_) => "tunnel",
        Structure::Cutting(_) | Structure::Split(_) => "cutting",
        _ if any(|it| it.form == Form::Corkscrew) => "corkscrew",
        _ if any(Profile::is_trough) => "pipe",
        _ if any(Profile::is_divided) => "highway",
        _ if any(|it| it.lean().abs() > NEAR) => "banking",
        _ if is_through_corner => "chicane",
        _ if others().any(|it| way.ends.contains(&it)) => "fork",
        _ if tile.ways.len() > 1 => "crossing",
        _ if climbs && turns => "spiral",
        _ if climbs && corners.is_none_or(|it| it == [Some(0); 4]) => "ramp",
        _ if corners.is_none() => "bridge",
        _ if climbs && corners.is_some_and(|it| it.contains(&Some(0))) => "slope",
        _ if has_roof(shape, tile) => "tunnel",
        _ if corners != Some([Some(0); 4]) => "cutting",
        _ if !roads.diagonals.is_empty() => "wide-corner",
        _ if turns => "corner",
        _ if way.path.len() > 2 => "obstacle",
        _ => "straight",
    }
}

fn has_roof(shape: &Shape, tile: &Tile) -> bool {
    let is_covered = |side| {
        let walls = Knife::along(side).cuts(&shape.walls);
        walls.iter().any(|it| it.spans(0.0) && !it.faces_up)
    };
    let way = &tile.ways[0];
    layers(shape, way).iter().any(|it| it.0 > 3.0) || way.ends.iter().any(|it| is_covered(it.side))
}

/// A tile's place in the palette: by kind, and within one the plainest first, since that is also
/// what a repair prefers.
pub fn rank(tile: &Tile, shape: &Shape, roads: &Roads) -> impl Ord + use<> {
    let kind = KINDS.iter().position(|&it| it == tile.kind);
    let mut mouths = roads.mouths.iter().chain(&roads.diagonals);
    let is_loose = mouths.any(|it| !shape.asphalts.contains(&it.paint));
    let oddity = (roads.mouths.is_empty(), tile.land.is_none(), is_loose);
    let size = (tile.mesh.faces.len(), tile.name.len());
    (kind.unwrap_or(KINDS.len()), oddity, size, tile.name.clone())
}
