//! A set's flags, and each tile's claims, ways, room and land.

use std::collections::BTreeMap;

use chicane_scene::{
    DVec3,
    tiles::{Boundary, Cell, Claim, Flag, Land, Side, Tile, TileRole, TileSet, Way},
};

use super::{
    limits, mirror,
    source::{FlagSource, LandFlags, Role, RouteSource, SetSource, TileSource},
};
use crate::shape::{Line, Plan};

/// The set without its meshes, and what each tile's mesh is made from.
pub(super) fn of_set(source: &SetSource) -> Result<(TileSet, Vec<Plan>), String> {
    let size = DVec3::from(
        source
            .size
            .ok_or("it gives no size, such as (40, 40, 12)")?,
    );
    for side in size.to_array() {
        limits::within("its size", side, 0.1, 1000.0)?;
    }
    if size.x != size.y {
        return Err("the first two numbers of its size differ, but tiles must be square".into());
    } else if source.tiles.is_empty() {
        return Err("it has no tiles".into());
    }
    let rules = Rules {
        source,
        size,
        flags: (source.flags.iter().map(|it| it.name.as_str()).zip(0..)).collect(),
        tiles: (source.tiles.iter().map(|it| (it.name.as_str(), it))).collect(),
    };
    let mut set = TileSet::default();
    (set.name, set.size) = (source.name.clone(), size);
    let mut mirrors = Vec::new();
    for flag in &source.flags {
        let named = |cause| format!("flag \"{}\": {cause}", flag.name);
        set.flags.push(rules.flag(flag).map_err(named)?);
        let mirror = rules.number(flag.mirror.as_ref().unwrap_or(&flag.name));
        mirrors.push(mirror.map_err(named)?);
    }
    let (mut plans, mut points) = (Vec::new(), 0);
    for tile in &source.tiles {
        let named = |cause| format!("tile \"{}\": {cause}", tile.name);
        let whole = rules.inherited(tile).map_err(named)?;
        let (mut tile, plan) = rules.tile(whole).map_err(named)?;
        if plan.mirrored {
            mirror::rules(&mut tile, &mirrors);
        }
        points += plan.routes.iter().map(Vec::len).sum::<usize>();
        limits::count("points in its routes", points, limits::ROUTE_POINTS)?;
        tile.claims.sort();
        tile.claims.dedup();
        set.tiles.push(tile);
        plans.push(plan);
    }
    Ok((set, plans))
}

struct Rules<'a> {
    source: &'a SetSource,
    size: DVec3,
    flags: BTreeMap<&'a str, u16>,
    tiles: BTreeMap<&'a str, &'a TileSource>,
}

impl Rules<'_> {
    fn number(&self, flag: &str) -> Result<u16, String> {
        let found = self.flags.get(flag).copied();
        found.ok_or_else(|| format!("the set has no flag \"{flag}\""))
    }

    fn flag(&self, source: &FlagSource) -> Result<Flag, String> {
        let numbers = |names: &[String]| -> Result<Vec<u16>, String> {
            names.iter().map(|it| self.number(it)).collect()
        };
        if ![0, 1, 2, 4].contains(&source.turns) {
            return Err(format!("turns is {}, but must be 1, 2 or 4", source.turns));
        }
        let mut flag = Flag::default();
        (flag.name, flag.turns) = (source.name.clone(), source.turns);
        (flag.meets, flag.excludes) = (numbers(&source.meets)?, numbers(&source.excludes)?);
        (flag.ends_at_rim, flag.may_stay_open) = (source.ends_at_rim, source.may_stay_open);
        Ok(flag)
    }

    /// A tile with all that it takes from others.
    fn inherited(&self, tile: &TileSource) -> Result<TileSource, String> {
        let mut whole = tile.clone();
        if tile.mirror.is_some() && tile.like.is_some() {
            return Err("it cannot be both like a tile and the mirror of one".into());
        }
        let mut next = tile.mirror.as_ref().or(tile.like.as_ref());
        for _ in 0..=limits::CHAIN {
            let Some(name) = next else { return Ok(whole) };
            let base = self.tiles.get(name.as_str());
            let base = base.ok_or_else(|| format!("the set has no tile \"{name}\""))?;
            if let Some(original) = &base.mirror {
                return Err(format!(
                    "\"{name}\" is a mirror, so start from \"{original}\""
                ));
            }
            (whole, next) = (whole.over(base), base.like.as_ref());
        }
        Err(format!(
            "the tiles that it is like form a circle, or a chain of more than {}",
            limits::CHAIN
        ))
    }

    fn tile(&self, source: TileSource) -> Result<(Tile, Plan), String> {
        if source.name.contains(':') {
            return Err("a name cannot hold a colon, which offers use".into());
        }
        let routes = source.routes.as_deref().unwrap_or_default();
        limits::count("routes", routes.len(), limits::ROUTES)?;
        let (mut tile, mut plan) = (Tile::default(), Plan::default());
        tile.role = match source.role {
            Some(Role::Road) => TileRole::Road,
            None if !routes.is_empty() => TileRole::Road,
            Some(Role::DeadEnd) => TileRole::DeadEnd,
            Some(Role::Support) => TileRole::Support,
            Some(Role::Land) => TileRole::Land,
            Some(Role::Missing) => TileRole::Missing,
            Some(Role::Scenery) | None => TileRole::Scenery,
        };
        let is_bare = tile.role == TileRole::Land;
        tile.land = source.land.map(|it| Land {
            corners: it.corners,
            water: it.water,
        });
        (tile.is_start, tile.is_finish) = (source.start == Some(true), source.finish == Some(true));
        if is_bare && tile.land.is_none() {
            return Err("its role is Land, but it has no land".into());
        } else if tile.is_start && routes.is_empty() {
            return Err("it is a start, but has no route".into());
        }
        tile.penalty_seconds =
            limits::within("its penalty", source.penalty.unwrap_or(0.0), 0.0, 3600.0)?;
        tile.claims = self.claims(&source, tile.land)?;
        let own = Vec::from_iter((!is_bare).then_some(Cell::ZERO));
        let room = source.room.unwrap_or(own);
        limits::count("cells of room", room.len(), limits::CLAIMS)?;
        tile.room = room
            .into_iter()
            .map(limits::reach)
            .collect::<Result<_, _>>()?;
        plan.clip = source.clip == Some(true);
        for (index, route) in routes.iter().enumerate() {
            let way = self.way(route, &mut plan);
            (tile.ways).push(way.map_err(|cause| format!("route {index}: {cause}"))?);
        }
        tile.title = source.title.unwrap_or_else(|| source.name.clone());
        tile.kind = source.kind.unwrap_or_else(|| "other".into());
        tile.name = source.name;
        (plan.land, plan.mirrored) = (tile.land, source.mirror.is_some());
        plan.parts = [source.shape.unwrap_or_default(), source.with].concat();
        limits::count("parts", plan.parts.len(), limits::PARTS)?;
        for word in [&tile.name, &tile.title, &tile.kind] {
            limits::count("bytes in its name, title or kind", word.len(), limits::WORD)?;
        }
        Ok((tile, plan))
    }

    fn claims(&self, tile: &TileSource, land: Option<Land>) -> Result<Vec<Claim>, String> {
        let mut wanted = Vec::new();
        let own = [
            &tile.north,
            &tile.west,
            &tile.south,
            &tile.east,
            &tile.top,
            &tile.bottom,
        ];
        for (side, flags) in Side::ALL.into_iter().zip(own) {
            wanted.extend(flags.iter().flatten().map(|it| (Cell::ZERO, side, it, 0)));
        }
        let restrictions = tile.restrict.iter().flatten();
        wanted.extend(restrictions.map(|it| (it.cell, it.side, &it.flag, it.turn % 4)));
        for corner in land.iter().flat_map(|it| it.corners).flatten() {
            limits::within("a corner of its land", corner.into(), -8.0, 8.0)?;
        }
        if let Some((land, flags)) = land.zip(self.source.land_flags.as_ref()) {
            let implied = implied(land, flags)?.into_iter();
            wanted.extend(implied.map(|(up, side, flag)| (Cell::new(0, 0, up), side, flag, 0)));
        }
        limits::count("flags and restrictions", wanted.len(), limits::CLAIMS)?;
        let claim = |(cell, side, flag, turn): (Cell, Side, &String, u8)| {
            Ok(Claim {
                boundary: Boundary::new(limits::reach(cell)?, side),
                flag: self.number(flag)?,
                turn,
            })
        };
        wanted.into_iter().map(claim).collect()
    }

    fn way(&self, route: &RouteSource, plan: &mut Plan) -> Result<Way, String> {
        let ends = [
            Boundary::new(limits::reach(route.from_cell)?, route.from),
            Boundary::new(limits::reach(route.to_cell)?, route.to),
        ];
        if ends[0] == ends[1] {
            return Err("it ends where it starts".into());
        }
        let line = route.line.clone();
        let stations = line
            .unwrap_or_else(|| Line::between(ends, self.size))
            .stations()?;
        let mut path = Vec::from_iter(stations.iter().map(|it| it.position));
        if plan.clip {
            path = crate::shape::path_within(&path, self.size.x / 2.0);
        }
        if path.len() < 2 {
            return Err("its line does not pass through the tile".into());
        }
        plan.routes.push(stations);
        let width = route.width.or(self.source.road_width);
        let width = limits::within(
            "its width",
            width.unwrap_or(self.size.x * 0.4),
            0.01,
            1000.0,
        )?;
        Ok(Way { ends, path, width })
    }
}

/// The flags of land: the height of each one's cell, and its side.
fn implied(land: Land, flags: &LandFlags) -> Result<Vec<(i32, Side, &String)>, String> {
    let lowest = land.corners.into_iter().flatten().min().unwrap_or(0);
    let floor = &flags.floor;
    let mut found = vec![
        (lowest, Side::Bottom, floor),
        (lowest - 1, Side::Top, floor),
    ];
    // Corners run clockwise, so each is on the left of the edge that follows it.
    for (index, side) in [Side::North, Side::East, Side::South, Side::West]
        .into_iter()
        .enumerate()
    {
        let Some((left, right)) = land.corners[index].zip(land.corners[(index + 1) % 4]) else {
            continue;
        };
        let low = left.min(right);
        let names = if land.water && low == lowest {
            &flags.wet
        } else {
            &flags.dry
        };
        let flag = match left - right {
            0 => &names[0],
            1 => &names[1],
            -1 => &names[2],
            _ => {
                return Err(format!(
                    "the {} edge of its land rises more than one step",
                    side.name()
                ));
            }
        };
        found.push((low, side, flag));
    }
    Ok(found)
}
