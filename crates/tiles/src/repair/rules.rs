//! A set's rules, turned all four ways and indexed for the search.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{
    DVec3,
    tiles::{Boundary, Brick, Cell, Claim, Land, Side, TileRole, TileSet, TileTrack, Way},
};

/// Two ways with the same ends are the same road if their lengths, and the heights that they span,
/// differ by no more than these shares of a cell's width. So a crossing never replaces a loop.
const TOLERANCES: [f64; 2] = [0.1, 0.02];

/// A way's ends, and its length and span of heights in [`TOLERANCES`].
type Course = ([Boundary; 2], [f64; 2]);

/// A tile at one rotation, around its own origin.
pub(crate) struct Shape {
    pub tile: u16,
    pub rotation: u8,
    pub role: TileRole,
    pub claims: Vec<Claim>,
    pub room: Vec<Cell>,
    /// In the tile's order.
    pub ways: Vec<Course>,
    /// Its claims at the ends of its ways, other than those of the land: the kind of road.
    pub joints: Vec<Claim>,
    /// The flags that come with its land, whichever tile has that land.
    pub land_flags: Vec<u16>,
    /// Which of the set's forms of land it has, and the cell of that land's lowest corner.
    pub land: Option<(u32, Cell)>,
    /// Whether a repair must leave it be: a start, a finish, a stunt or a placeholder.
    pub is_fixed: bool,
    /// Whether two of its ways share one end, and part.
    pub is_fork: bool,
    /// The first shape with the same rules. A repair adds no other.
    pub twin: usize,
}

/// What is worked out once from a set.
pub(crate) struct Rules {
    /// Four for each tile.
    pub shapes: Vec<Shape>,
    /// For each flag, those that it excludes or that exclude it.
    pub clashes: Vec<Vec<u16>>,
    /// The steps from a tile's column to each column that its rules touch.
    pub reach: Vec<Cell>,
    /// The shapes that a repair may add.
    pub spares: Vec<usize>,
    /// For each flag and side, the spares that carry it, with the claim.
    carriers: Vec<Vec<(usize, Claim)>>,
}

/// How many turns of a flag can be told apart on this side.
fn turns(set: &TileSet, flag: u16, side: Side) -> u8 {
    match (side, set.flags[usize::from(flag)].turns) {
        (Side::Top | Side::Bottom, 2 | 3) => 2,
        (Side::Top | Side::Bottom, 4..) => 4,
        _ => 1,
    }
}

/// Whether a flag on the other side meets a claim. Turns count as far as both flags have them.
pub(crate) fn meets(set: &TileSet, claim: Claim, flag: u16, turn: u8) -> bool {
    set.flags[usize::from(claim.flag)].meets.contains(&flag) && {
        let side = claim.boundary.side;
        let turns = turns(set, claim.flag, side).min(turns(set, flag, side));
        claim.turn % turns == turn % turns
    }
}

/// Whether a claim in the grid is on the rim, and content with that.
pub(crate) fn ends_at_rim(track: &TileTrack, claim: Claim) -> bool {
    let is_outside = |it: Boundary| !track.grid.contains(it.cell.column, it.cell.row);
    track.set.flags[usize::from(claim.flag)].ends_at_rim
        && (is_outside(claim.boundary) || is_outside(claim.boundary.opposite()))
}

impl Shape {
    fn new(set: &TileSet, index: u16, rotation: u8, forms: &mut BTreeMap<Land, u32>) -> Self {
        let tile = set.tile(index);
        let turned =
            |it: Boundary| Boundary::new(it.cell.turned(rotation), it.side.turned(rotation));
        let claims = tile.claims.iter().map(|claim| Claim {
            boundary: turned(claim.boundary),
            flag: claim.flag,
            turn: (claim.turn % 4 + rotation) % turns(set, claim.flag, claim.boundary.side),
        });
        let mut room: Vec<_> = tile.room.iter().map(|it| it.turned(rotation)).collect();
        room.extend((tile.role == TileRole::Missing).then_some(Cell::ZERO));
        let ways = tile.ways.iter().map(|way| {
            let length: f64 = way.path.windows(2).map(|it| it[0].distance(it[1])).sum();
            let heights = way.path.iter().map(|point| point.z);
            let span = heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min);
            let measures = [length / TOLERANCES[0], span.max(0.0) / TOLERANCES[1]];
            (way.ends.map(turned), measures.map(|it| it / set.size.x))
        });
        let land = tile.land.map(|land| {
            let lowest = land.corners.into_iter().flatten().min().unwrap_or(0);
            let next = forms.len() as u32;
            let form = forms.entry(land.placed(rotation, -lowest)).or_insert(next);
            (*form, Cell::new(0, 0, lowest))
        });
        let claims = sorted(claims);
        let is_joint = |claim: &Claim| {
            let flag = &set.flags[usize::from(claim.flag)];
            let mut ends = tile.ways.iter().flat_map(|way| way.ends);
            !flag.ends_at_rim
                && !flag.meets.is_empty()
                && ends.any(|it| turned(it) == claim.boundary)
        };
        Self {
            joints: claims.iter().copied().filter(is_joint).collect(),
            land_flags: Vec::new(),
            tile: index,
            rotation,
            role: tile.role,
            claims,
            room: sorted(room),
            ways: ways.collect(),
            land,
            is_fixed: tile.is_start
                || tile.is_finish
                || tile.role == TileRole::Missing
                || (tile.role == TileRole::Road && tile.ways.is_empty()),
            is_fork: is_fork(&tile.ways),
            twin: 0,
        }
    }

    /// Itself, at a place.
    pub fn at(&self, cell: Cell) -> Brick {
        Brick {
            cell,
            tile: self.tile,
            rotation: self.rotation,
        }
    }

    /// Whether it has a way of another shape, whose origin is `step` from its own.
    pub fn has_way(&self, &(ends, measures): &Course, step: Cell) -> bool {
        let [from, to] = ends.map(|end| Boundary::new(end.cell + step, end.side));
        self.ways.iter().any(|&(own, own_measures)| {
            (own == [from, to] || own == [to, from])
                && (0..2).all(|it| (own_measures[it] - measures[it]).abs() <= 1.0)
        })
    }

    /// Its claims, as seen from the lowest corner of its land.
    fn claims_from(&self, land: Cell) -> impl Iterator<Item = Claim> {
        self.claims.iter().map(move |&claim| Claim {
            boundary: Boundary::new(claim.boundary.cell - land, claim.boundary.side),
            ..claim
        })
    }

    /// Everything that decides where it fits.
    fn likeness(&self) -> impl Ord + use<'_> {
        let ways = self.ways.iter().map(|&([from, to], measures)| {
            (
                from.min(to),
                from.max(to),
                measures.map(|it| it.round() as i64),
            )
        });
        let role = (self.role as u8, self.is_fixed);
        (role, self.land, sorted(ways), &self.claims, &self.room)
    }
}

/// Two carriageways are one road, and so are two ways that leave side by side round a cell's corner.
fn is_fork(ways: &[Way]) -> bool {
    fn tip(way: &Way, end: usize) -> Option<&DVec3> {
        [way.path.first(), way.path.last()][end]
    }
    let part = |one: &Way, other: &Way| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().any(|(a, b)| {
            let tips = tip(one, 1 - a).zip(tip(other, 1 - b));
            one.ends[a] == other.ends[b]
                && one.ends[1 - a] != other.ends[1 - b]
                && tips.is_none_or(|(own, others)| own.distance(*others) > one.width / 4.0)
        })
    };
    (ways.iter()).any(|one| ways.iter().any(|other| part(one, other)))
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

/// Notes the flags that all shapes with one form of land have in the same places.
fn find_land_flags(shapes: &mut [Shape], forms: usize) {
    let mut common: Vec<Option<Vec<Claim>>> = vec![None; forms];
    for shape in shapes.iter() {
        if let Some((form, cell)) = shape.land {
            let own = || shape.claims_from(cell);
            let common = common[form as usize].get_or_insert_with(|| own().collect());
            common.retain(|&claim| own().any(|it| it == claim));
        }
    }
    for shape in shapes {
        if let Some((form, cell)) = shape.land {
            let common = common[form as usize].as_deref().unwrap_or_default();
            let mut flags = sorted(common.iter().map(|claim| claim.flag));
            for own in shape.claims_from(cell).filter(|it| !common.contains(it)) {
                flags.retain(|&flag| flag != own.flag);
            }
            shape.land_flags = flags;
        }
    }
}

impl Rules {
    pub fn new(set: &TileSet) -> Self {
        let mut forms = BTreeMap::new();
        let mut shapes: Vec<_> = (0..4 * set.tiles.len())
            .map(|it| Shape::new(set, (it / 4) as u16, (it % 4) as u8, &mut forms))
            .collect();
        find_land_flags(&mut shapes, forms.len());
        let twins: Vec<_> = {
            let mut firsts = BTreeMap::new();
            let all = shapes.iter().enumerate();
            (all.map(|(index, it)| *firsts.entry(it.likeness()).or_insert(index))).collect()
        };

        let (mut spares, mut reach) = (Vec::new(), BTreeSet::from([Cell::ZERO]));
        let mut carriers = vec![Vec::new(); 6 * set.flags.len()];
        for (index, shape) in shapes.iter_mut().enumerate() {
            shape.twin = twins[index];
            let ends = shape.ways.iter().flat_map(|way| way.0);
            let boundaries = shape.claims.iter().map(|it| it.boundary).chain(ends);
            let cells = boundaries.map(|it| it.cell).chain(shape.room.clone());
            let steps = cells.map(|cell| Cell { height: 0, ..cell });
            reach.extend(steps.filter(|&step| step != Cell::ZERO));

            // A jump has the rules of a straight, but a crossing cannot stand in for it.
            let tile = set.tile(shape.tile);
            let is_special = tile.kind != set.tiles[shape.twin / 4].kind;
            shape.is_fixed |= is_special && shape.role == TileRole::Road;

            let is_spare = !matches!(shape.role, TileRole::Scenery | TileRole::Missing);
            if is_spare && !tile.is_start && !tile.is_finish && shape.twin == index {
                spares.push(index);
                for &claim in &shape.claims {
                    let slot = 6 * usize::from(claim.flag) + claim.boundary.side as usize;
                    carriers[slot].push((index, claim));
                }
            }
        }

        let mut clashes: Vec<_> = set.flags.iter().map(|it| it.excludes.clone()).collect();
        for (index, flag) in set.flags.iter().enumerate() {
            for &excluded in &flag.excludes {
                clashes[usize::from(excluded)].push(index as u16);
            }
        }
        Self {
            shapes,
            clashes,
            reach: Vec::from_iter(reach),
            spares,
            carriers,
        }
    }

    /// A brick's tile, at its rotation.
    pub fn shape(&self, brick: Brick) -> &Shape {
        &self.shapes[4 * usize::from(brick.tile) + usize::from(brick.rotation % 4)]
    }

    /// The spares that have a flag on a side, with the claim.
    pub fn carriers(&self, flag: u16, side: Side) -> &[(usize, Claim)] {
        &self.carriers[6 * usize::from(flag) + side as usize]
    }
}
