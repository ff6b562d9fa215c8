//! The land in a tile, and the marks on its edges.

use chicane_scene::{
    DVec2,
    tiles::{Land, Side},
};

use super::{
    marks::{Marked, Plain},
    roads::Roads,
    shape::{HALF, Knife, NEAR, SIDES, STEP, Shape, Strip, Triangle, level},
};

/// In the order of [`Land::corners`].
const CORNERS: [[f64; 2]; 4] = [[-HALF, HALF], [HALF, HALF], [HALF, -HALF], [-HALF, -HALF]];

/// Land is a floor that reaches a corner of the cell, at a whole step of height.
pub fn land(shape: &Shape, roads: &Roads) -> Option<Land> {
    let lowest = |corner: [f64; 2], counts: &dyn Fn(&Triangle) -> bool| {
        let floors = shape
            .floors
            .iter()
            .filter(|it| it.normal.z > 0.0 && counts(it));
        let points = floors.flat_map(|it| it.corners);
        let there = points.filter(|it| it.truncate().abs_diff_eq(DVec2::from(corner), NEAR));
        let steps = there.filter(|it| it.z - f64::from(level(it.z)) * STEP < NEAR);
        steps.map(|it| level(it.z)).min()
    };
    // A wide corner's road covers a corner of its land, and that of a bridge has no land at all.
    let is_land = |it: &Triangle| roads.diagonals.iter().all(|road| road.paint != it.paint);
    CORNERS.into_iter().find_map(|it| lowest(it, &is_land))?;
    let corners = CORNERS.map(|it| lowest(it, &|_| true));
    let bed = f64::from(corners.into_iter().flatten().min()?) * STEP;
    let sheet = shape
        .intangible
        .iter()
        .filter(|it| is_water(it, bed) && it.normal.z > 0.0);
    let water = sheet.map(Triangle::area).sum::<f64>() > 2.0 * HALF * HALF;
    Some(Land { corners, water })
}

fn is_water(triangle: &Triangle, bed: f64) -> bool {
    triangle.is_level() && triangle.corners[0].z > bed + NEAR
}

/// Whether the tile is nothing but its land.
pub fn is_bare(shape: &Shape, land: Land) -> bool {
    let is_dry_land = |it: &Triangle| it.normal.z > 0.0;
    shape.walls.is_empty()
        && shape.floors.iter().all(is_dry_land)
        && (shape.intangible.iter()).all(|it| land.water && it.is_level())
}

/// The heights at the left and the right of a side, looking out.
pub fn edge(land: Land, side: Side) -> [Option<i32>; 2] {
    [4, 5].map(|first| land.corners[(first - side as usize) % 4])
}

pub fn marks(shape: &Shape, land: Land) -> Vec<Marked> {
    let heights = || land.corners.into_iter().flatten();
    let (low, high) = (heights().min().unwrap_or(0), heights().max().unwrap_or(0));
    let floor = low.min(0);
    let mut marks = vec![
        Plain::Earth.on(floor, Side::Bottom),
        Plain::Earth.on(floor - 1, Side::Top),
    ];
    let filled = floor..high.max(low + i32::from(land.water));
    marks.extend(filled.map(|height| Plain::Filled.on(height, Side::Bottom)));
    // Nor may a bridge lie on the land around a cutting, which has no floor there.
    marks.extend((low > floor).then(|| Plain::Filled.on(low, Side::Bottom)));
    for side in SIDES {
        match edge(land, side) {
            [Some(left), Some(right)] => {
                let foot = left.min(right);
                marks.push(Plain::Edge(left - right, land.water && foot == low).on(foot, side));
            }
            // Half of a split column only touches this side, whereas a cliff runs along it.
            [Some(height), None] | [None, Some(height)] => {
                let cuts = Knife::along(side).cuts(&shape.floors);
                if !Strip::joined(cuts, |_, _| true).is_empty() {
                    marks.push(Plain::Cliff.on(height, side));
                }
            }
            [None, None] => {}
        }
    }
    marks
}
