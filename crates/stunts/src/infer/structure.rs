//! What a tile carries, what carries it, and what may lie over it.

use chicane_scene::{
    Bounds, DVec2, DVec3,
    tiles::{Land, Side, Way},
};

use super::{
    ground,
    marks::{Mark, Marked, Plain},
    roads::Roads,
    shape::{HALF, Knife, NEAR, SIDES, STEP, Shape, Strip, level},
};

/// A road that comes out of a sloping tunnel can be this many steps under the next column's land.
const SKY_STEPS: i32 = 4;

/// How a tile stands among those above and below it. An axis is 0 north to south, and 1 across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Structure {
    /// It needs nothing and carries nothing.
    Free,
    /// A straight slope, up which this axis runs.
    Bank(u8),
    /// Land with a gap between walls that reach the top: a solid bridge's body, or a viaduct.
    Walls(u8),
    /// Land with a gap and no walls, which lies over a [`Structure::Cutting`].
    Split(u8),
    Cutting(u8),
    Pillar(u8),
    /// A level, straight road with no land, and whether it has an underside.
    Deck(u8, bool),
    /// Any other road with no land, and whether it rises from its floor.
    Flying(bool),
    /// A road with no land, whose roof shows only from within and ends in this step of height.
    Tunnel(i32),
    /// Part of a loop, with the places where that goes through the bottom and the top.
    Loop([Option<DVec2>; 2]),
}

impl Structure {
    pub fn of(shape: &Shape, bounds: Bounds, roads: &Roads, land: Option<Land>) -> Self {
        match (land, roads.ways.first()) {
            _ if roads.is_loop => Self::Loop(loop_crossings(shape)),
            (Some(land), _) => on_land(shape, land, roads),
            (None, Some(way)) => without_land(shape, bounds, roads, way),
            (None, None) => match loop_crossings(shape) {
                both @ [Some(_), Some(_)] => Self::Loop(both),
                _ if is_pillar(shape, bounds) => {
                    Self::Pillar((bounds.size().x > bounds.size().y + NEAR).into())
                }
                _ => Self::Free,
            },
        }
    }

    pub fn marks(self) -> Vec<Marked> {
        use {Plain::*, Side::*};
        let sky = (0..SKY_STEPS).map(|height| Sky.on(height, Top));
        let is_in_the_open = matches!(self, Self::Deck(..) | Self::Flying(_));
        let mut marks = match self {
            Self::Free => Vec::new(),
            Self::Bank(axis) => vec![Abutment.turned(0, Top, axis)],
            Self::Walls(axis) => vec![Solid.turned(0, Top, axis)],
            Self::Split(axis) => vec![OverCutting.turned(0, Bottom, axis)],
            Self::Cutting(axis) => vec![Cutting.turned(0, Top, axis)],
            Self::Pillar(axis) => vec![
                PillarTop.turned(0, Top, axis),
                PillarFoot.turned(0, Bottom, axis),
                Sky.on(0, Top),
            ],
            Self::Deck(axis, has_underside) => {
                let deck = if has_underside { OpenDeck } else { SolidDeck };
                vec![deck.turned(0, Bottom, axis), Airborne.on(0, Bottom)]
            }
            Self::Flying(true) => vec![Air.on(0, Bottom)],
            Self::Flying(false) => vec![Airborne.on(0, Bottom)],
            Self::Tunnel(height) => vec![TunnelRoof.on(height, Top)],
            Self::Loop(crossings) => {
                let mark = |(side, at): (Side, Option<DVec2>)| {
                    Some((Sky.on(0, side).0, Mark::Loop(at?, side), 0))
                };
                let marks = [Bottom, Top].into_iter().zip(crossings).filter_map(mark);
                marks.collect()
            }
        };
        marks.extend(sky.filter(|_| is_in_the_open));
        marks
    }
}

fn on_land(shape: &Shape, land: Land, roads: &Roads) -> Structure {
    let has_gap = |side| {
        let floors = Knife::along(side).cuts(&shape.floors);
        ground::edge(land, side).iter().all(Option::is_some)
            && !floors.iter().any(|it| it.spans(0.0))
    };
    let is_bank = |axis: usize| {
        let mut edges = [SIDES[axis], SIDES[axis + 2]].map(|it| ground::edge(land, it));
        edges.sort();
        edges == [[Some(0); 2], [Some(1); 2]]
    };
    match (0..2).find(|&axis| has_gap(SIDES[axis]) && has_gap(SIDES[axis + 2])) {
        Some(axis) if walls_reach_top(shape, SIDES[axis]) => Structure::Walls(axis as u8),
        Some(axis) => Structure::Split(axis as u8),
        None if !roads.ways.is_empty() => Structure::Free,
        None => {
            ((0..2).find(|&it| is_bank(it))).map_or(Structure::Free, |it| Structure::Bank(it as u8))
        }
    }
}

fn without_land(shape: &Shape, bounds: Bounds, roads: &Roads, way: &Way) -> Structure {
    let [from, to] = way.ends;
    let axis = from.side as u8 % 2;
    let rises = way.path.iter().any(|point| point.z > NEAR);
    let is_level = way.path.iter().all(|point| point.z.abs() < NEAR);
    let is_single = roads.diagonals.is_empty() && roads.ways.len() == 1;
    let is_span = is_level && is_single && from.side == to.side.opposite();
    let layers = layers(shape, way);
    let mut overhead = layers.iter().filter(|it| it.0 > 3.0).peekable();
    if overhead.peek().is_some()
        && overhead.all(|it| !it.1)
        && !(is_span && walls_reach_top(shape, from.side))
    {
        Structure::Tunnel(level(bounds.max.z - 2.0 * NEAR))
    } else if !is_span {
        Structure::Flying(rises)
    } else if walls_reach_top(shape, from.side) {
        Structure::Cutting(axis)
    } else {
        Structure::Deck(axis, layers.iter().any(|it| it.0 < NEAR && !it.1))
    }
}

/// Each solid face over or under the middle of a way: its height above the road, and whether it
/// faces up.
pub fn layers(shape: &Shape, way: &Way) -> Vec<(f64, bool)> {
    let half = (way.path.len() / 2).saturating_sub(1);
    let Some(&[from, to]) = way.path.get(half..half + 2) else {
        return Vec::new();
    };
    let (middle, ahead) = (
        from.midpoint(to),
        (to - from).truncate().normalize_or(DVec2::Y),
    );
    let at = middle.truncate();
    let cuts = [&shape.walls, &shape.floors].map(|it| Knife { at, ahead }.cuts(it));
    let cuts = cuts.iter().flatten().filter(|it| it.spans(0.0));
    cuts.map(|it| (it.at(0.0).y - middle.z, it.faces_up))
        .collect()
}

fn walls_reach_top(shape: &Shape, side: Side) -> bool {
    let walls = Knife::along(side).cuts(&shape.walls);
    walls
        .iter()
        .map(Strip::top)
        .any(|top| (top - STEP).abs() < NEAR)
}

/// Upright obstacles from the floor to the top, around the middle of the cell.
fn is_pillar(shape: &Shape, bounds: Bounds) -> bool {
    let is_inside = bounds.min.truncate().min_element() > NEAR - HALF
        && bounds.max.truncate().max_element() < HALF - NEAR;
    let is_centred = bounds.centre().abs_diff_eq(DVec3::Z * STEP / 2.0, NEAR);
    let is_upright = (shape.walls.iter()).all(|it| it.is_level() || it.normal.z.abs() < 0.3);
    !shape.walls.is_empty() && is_inside && is_centred && is_upright && bounds.min.z.abs() < NEAR
}

/// The middle of a steep road on the cell's bottom, and that on its top.
fn loop_crossings(shape: &Shape) -> [Option<DVec2>; 2] {
    [0.0, STEP].map(|height| {
        let steep = shape.floors.iter().filter(|it| it.normal.z.abs() < 0.6);
        let corners = steep.flat_map(|it| it.corners);
        let bounds = Bounds::of(corners.filter(|it| (it.z - height).abs() < 0.1));
        (!bounds.is_empty()).then(|| bounds.centre().truncate())
    })
}
