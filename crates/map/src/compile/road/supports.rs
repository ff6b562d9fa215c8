//! The piers of a bridge: one in the middle of each bay.

use chicane_scene::DVec3;

use super::{
    KERB_METRES,
    deck::underside,
    faces::Faces,
    plan::Plan,
    rings::{Ring, Section},
};
use crate::source::Structure;

/// A pier's width, as a share of the deck's.
const WIDTH: f64 = 0.4;
const THICKNESS_METRES: f64 = 2.0;
/// The room that a pier leaves beside a road that passes underneath.
const CLEARANCE_METRES: f64 = 2.0;
/// How far it goes on into land, which may be cut away or drawn coarsely.
const FOOTING_METRES: f64 = 12.0;

pub(super) fn build(plan: &Plan, faces: &mut Faces) {
    let is_bridge = |handle: usize| plan.spline.handles[handle].structure == Structure::Bridge;
    // Where a branch lies on its parent, the parent carries both.
    let carried = plan.overlaps.iter().filter(|overlap| overlap.is_branch);
    let carried = Vec::from_iter(carried.filter_map(|it| it.gaps[it.parting.side]));
    for section in plan.rings.sections.iter().filter(|it| is_bridge(it.handle)) {
        let length = (section.to - section.from) / section.bays as f64;
        let near = near(plan, section);
        for bay in 0..section.bays {
            let distance = section.from + length * (bay as f64 + 0.5);
            if !carried.iter().any(|it| (it[0]..it[1]).contains(&distance)) {
                pier(plan, faces, &plan.rings.at(distance), &near);
            }
        }
    }
}

fn pier(plan: &Plan, faces: &mut Faces, ring: &Ring, near: &[&[Ring]]) {
    let [left, right] = underside(ring, plan.metre);
    // Its top is sunk into the deck, which may bend above it.
    let middle = left.midpoint(right) + ring.up * (0.3 * plan.metre);
    let across = (left - right) * (WIDTH / 2.0);
    let along = ring.ahead * (THICKNESS_METRES * plan.metre / 2.0);
    let tops = [
        across + along,
        across - along,
        -across - along,
        along - across,
    ]
    .map(|it| middle + it);
    let land = tops
        .iter()
        .filter_map(|&top| plan.land_under(top))
        .reduce(f64::min);
    let floor = land.map_or(plan.floor, |land| land - FOOTING_METRES * plan.metre);
    let is_low = tops
        .iter()
        .any(|top| top.z < land.unwrap_or(floor) + 0.5 * plan.metre);
    if is_low || blocks(plan, near, middle, across) {
        return;
    }
    for index in 0..4 {
        let (a, b) = (tops[index], tops[(index + 1) % 4]);
        let outline = [a, b, b.with_z(floor), a.with_z(floor)];
        let facing = (a.midpoint(b) - middle).with_z(0.0);
        faces.cap(&outline, facing, &plan.structure);
    }
}

/// The neighbouring rings of this road, its parents and its branches that a section's piers may be by.
fn near<'a>(plan: &'a Plan, section: &Section) -> Vec<&'a [Ring]> {
    let middle = plan.rings.at(section.from.midpoint(section.to)).centre();
    let margin = 2.0 * (KERB_METRES + CLEARANCE_METRES + THICKNESS_METRES) * plan.metre;
    let reach = section.to - section.from + plan.spline.widest() + margin;
    let roads = [&plan.rings].into_iter().chain(&plan.relatives);
    let is_near = |pair: &&[Ring]| {
        let ([a, b], [c, d]) = (pair[0].rims, pair[1].rims);
        let size = ((a - b).abs() + (c - d).abs() + (a - c).abs()).element_sum();
        (a - middle).truncate().abs().max_element() < reach + 2.0 * size
    };
    roads
        .flat_map(|rings| rings.all.windows(2))
        .filter(is_near)
        .collect()
}

/// Whether a pier would stand on the road between some rings.
fn blocks(plan: &Plan, near: &[&[Ring]], top: DVec3, across: DVec3) -> bool {
    let clearance = (CLEARANCE_METRES + THICKNESS_METRES / 2.0) * plan.metre;
    near.iter().any(|pair| {
        let (from, to) = (pair[0].centre(), pair[1].centre());
        let way = (to - from).truncate();
        let is_over = |point: DVec3| {
            let share = (point - from).truncate().dot(way) / way.length_squared().max(1e-12);
            let under = from + (to - from) * share.clamp(0.0, 1.0);
            let width = |ring: &Ring| ring.rims[0].distance(ring.rims[1]);
            let room = width(&pair[0]).max(width(&pair[1])) / 2.0 + clearance;
            under.z < top.z - clearance && (under - point).truncate().length() < room
        };
        from.z.min(to.z) < top.z - clearance
            && [top - across, top, top + across].into_iter().any(is_over)
    })
}
