//! The text of a set that came from elsewhere, such as a game's files.

use chicane_scene::tiles::{Claim, Flag, Tile, TileRole, TileSet, Way};

use super::{
    VERSION, limits,
    source::{FlagSource, LandSource, Restriction, Role, RouteSource, SetSource, TileSource},
};
use crate::shape::{Line, Part, Placed, Solid};

impl SetSource {
    /// A source with the same rules as `set`. The shape of each tile that has faces is one solid
    /// model, named after the tile.
    pub fn describing(set: &TileSet) -> Self {
        Self {
            version: VERSION,
            name: set.name.clone(),
            size: Some(set.size.into()),
            flags: set.flags.iter().map(|it| flag(set, it)).collect(),
            tiles: set.tiles.iter().map(|it| tile(set, it)).collect(),
            ..Self::default()
        }
    }
}

fn flag_name(set: &TileSet, flag: u16) -> String {
    set.flags[usize::from(flag)].name.clone()
}

fn flag(set: &TileSet, flag: &Flag) -> FlagSource {
    let names = |flags: &[u16]| flags.iter().map(|&it| flag_name(set, it)).collect();
    FlagSource {
        name: flag.name.clone(),
        meets: names(&flag.meets),
        excludes: names(&flag.excludes),
        mirror: None,
        ends_at_rim: flag.ends_at_rim,
        may_stay_open: flag.may_stay_open,
        turns: flag.turns,
    }
}

fn tile(set: &TileSet, tile: &Tile) -> TileSource {
    let restriction = |claim: &Claim| Restriction {
        cell: claim.boundary.cell,
        side: claim.boundary.side,
        flag: flag_name(set, claim.flag),
        turn: claim.turn,
    };
    let model = Part::Model(Placed {
        name: tile.name.clone(),
        solid: Some(Solid::BySlope),
        ..Placed::default()
    });
    TileSource {
        name: tile.name.clone(),
        title: Some(tile.title.clone()),
        kind: Some(tile.kind.clone()),
        role: Some(match tile.role {
            TileRole::Road => Role::Road,
            TileRole::DeadEnd => Role::DeadEnd,
            TileRole::Support => Role::Support,
            TileRole::Land => Role::Land,
            TileRole::Missing => Role::Missing,
            _ => Role::Scenery,
        }),
        // A game's start may lack its route, and then no race can leave it.
        start: (tile.is_start && !tile.ways.is_empty()).then_some(true),
        finish: tile.is_finish.then_some(true),
        penalty: Some(tile.penalty_seconds),
        land: tile.land.map(|it| LandSource {
            corners: it.corners,
            water: it.water,
        }),
        room: Some(tile.room.clone()),
        restrict: Some(tile.claims.iter().map(restriction).collect()),
        routes: Some(tile.ways.iter().map(route).collect()),
        shape: (!tile.mesh.faces.is_empty()).then(|| vec![model.into()]),
        ..TileSource::default()
    }
}

fn route(way: &Way) -> RouteSource {
    let mut points = Vec::from_iter(way.path.iter().map(|it| it.to_array()));
    points.dedup();
    let count = points.len().min(limits::POINTS);
    let kept = (0..count).map(|index| points[index * (points.len() - 1) / (count - 1).max(1)]);
    RouteSource {
        from: way.ends[0].side,
        to: way.ends[1].side,
        from_cell: way.ends[0].cell,
        to_cell: way.ends[1].cell,
        width: Some(way.width),
        line: (count > 1).then(|| Line {
            points: kept.collect(),
            ..Line::default()
        }),
    }
}
