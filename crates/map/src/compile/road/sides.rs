//! What stands beside the road: a wall or else a verge, and below that an embankment or the side of
//! a deck. Profiles are drawn outwards, as the right side has them.

use chicane_scene::{DVec3, Surface};

use super::{
    SIGNS, WALL_METRES,
    coat::Coat,
    deck::{foot, has_deck, underside},
    faces::{Faces, Rung},
    plan::Plan,
    rings::Ring,
    spline::has,
};

/// How far an embankment reaches out for each unit that it falls.
pub(super) const BANK_RUN: f64 = 1.5;
/// A higher one gets steeper. Long, thin faces that all overlap take minutes to light.
const WIDEST_BANK_METRES: f64 = 150.0;
/// How far below another road's carriageway an embankment goes on: within its deck.
const SUNK_METRES: f64 = 0.5;
/// Land is carved to just below a road, so there an embankment is only a shoulder that dips into
/// it. This is how far that falls, and how far out it reaches for each unit of that.
const SHOULDER_METRES: f64 = 1.2;
const SHOULDER_RUN: f64 = 3.0;

struct Side<'a> {
    plan: &'a Plan,
    side: usize,
    gaps: Vec<[f64; 2]>,
}

/// `roofed` is where the road is in a tunnel.
pub(super) fn build(plan: &Plan, faces: &mut Faces, roofed: &[[f64; 2]]) {
    for side in 0..2 {
        let gaps = plan
            .overlaps
            .iter()
            .filter_map(|it| it.gaps[side])
            .collect();
        let side = Side { plan, side, gaps };
        side.walls(faces, roofed);
        side.verges(faces);
        side.embankments(faces);
        side.deck_sides(faces);
    }
}

impl Side<'_> {
    fn runs(&self, is_wanted: impl Fn(&crate::source::Handle) -> bool) -> Vec<[f64; 2]> {
        self.plan.runs(is_wanted, self.gaps.iter().copied())
    }

    /// The rings of a run. Between a parent and its branch, shoulders narrow to a point.
    fn rings(&self, run: [f64; 2]) -> Vec<Ring> {
        let mut rings = self.plan.rings.between(run);
        let partings = self.plan.overlaps.iter().map(|overlap| overlap.parting);
        for parting in partings.filter(|it| it.side == self.side && it.nose != it.clear) {
            for lap in self.plan.rings.laps() {
                let (nose, clear) = (parting.nose + lap, parting.clear + lap);
                if run[0] < clear && clear < run[1] {
                    let index = rings.partition_point(|ring| ring.distance <= clear);
                    rings.insert(index, self.plan.rings.at(clear));
                }
                for ring in &mut rings {
                    if let share @ -1e-9..1.0 = (ring.distance - nose) / (clear - nose) {
                        ring.shoulders[self.side] *= share.max(0.0);
                    }
                }
            }
        }
        rings
    }

    fn foot(&self, ring: &Ring) -> DVec3 {
        foot(ring, self.side, self.plan.metre)
    }

    fn strip(
        &self,
        faces: &mut Faces,
        rings: &[Ring],
        coat: &Coat,
        flags: Surface,
        rung: impl Fn(&Ring) -> Rung,
    ) {
        for pair in rings.windows(2) {
            faces.band(
                pair,
                [rung(&pair[0]), rung(&pair[1])],
                self.side == 0,
                coat,
                flags,
            );
        }
    }

    /// The first and last rings of a run that are to be closed, and the way that each faces.
    fn ends(
        &self,
        runs: &[[f64; 2]],
        run: [f64; 2],
        rings: &[Ring],
    ) -> impl Iterator<Item = (Ring, DVec3)> {
        let ends = (0..2).filter(move |&end| self.plan.is_open(runs, run, end));
        ends.map(|end| {
            let ring = rings[end * (rings.len() - 1)];
            (ring, ring.ahead * -SIGNS[end])
        })
    }

    fn walls(&self, faces: &mut Faces, roofed: &[[f64; 2]]) {
        let Self { plan, side, .. } = *self;
        let outline = |ring: &Ring| {
            let top = ring.rims[side] + ring.up * (WALL_METRES * plan.metre);
            [
                ring.rims[side],
                top,
                top + ring.shoulders[side],
                self.foot(ring),
            ]
        };
        let runs = self.runs(|handle| has(handle.walls, side));
        for &run in &runs {
            let rings = self.rings(run);
            // The picture fits the height once, and its top edge lies over the top.
            for (edge, [from, to]) in [[1.0, 0.0], [0.0, 0.1], [0.0, 1.0]].into_iter().enumerate() {
                let rung =
                    |ring: &Ring| [(outline(ring)[edge], from), (outline(ring)[edge + 1], to)];
                for pair in rings.windows(2) {
                    let hides =
                        |it: &[f64; 2]| it[0] <= pair[0].distance && pair[1].distance <= it[1];
                    if edge < 2 || !roofed.iter().any(hides) {
                        self.strip(faces, pair, &plan.wall, Surface::WALL, rung);
                    }
                }
            }
            for (ring, facing) in self.ends(&runs, run, &rings) {
                // A cap between two walls would catch a car that scrapes along them.
                let mut continued = plan.overlaps.iter().filter(|it| it.is_wall_continued);
                let is_here =
                    |at: f64| (plan.spline.wrap(at) - ring.distance).abs() < 1e-3 * plan.metre;
                if !continued.any(|it| it.gaps[side].is_some() && is_here(it.parting.emerges)) {
                    faces.cap(&outline(&ring), facing, &plan.wall);
                }
            }
        }
    }

    /// Without a wall, a narrow slope leads down to the height of the handles.
    fn verges(&self, faces: &mut Faces) {
        let plan = self.plan;
        let decked = [(false, &plan.bank), (true, &plan.structure)];
        for (is_deck, coat) in decked {
            for run in self.runs(|it| !has(it.walls, self.side) && has_deck(it) == is_deck) {
                self.strip(faces, &self.rings(run), coat, Surface::ROAD, |ring| {
                    let across = coat.over(ring.shoulders[self.side].length());
                    [(ring.rims[self.side], 0.0), (self.foot(ring), across)]
                });
            }
        }
    }

    fn embankments(&self, faces: &mut Faces) {
        let Self { plan, side, .. } = *self;
        let grounded = |point: DVec3| match point.z - plan.floor > 0.01 * plan.metre {
            _ if plan.is_on_land(point) => point - DVec3::Z * (SHOULDER_METRES * plan.metre),
            true => point.with_z(plan.floor),
            false => point,
        };
        let toe = |ring: &Ring| {
            let (top, below) = (self.foot(ring), grounded(self.foot(ring)));
            let widest = ring.reach[side].min(WIDEST_BANK_METRES * plan.metre);
            let run = if plan.is_on_land(top) {
                SHOULDER_RUN
            } else {
                BANK_RUN
            };
            below + ring.outwards(side) * ((top.z - below.z) * run).min(widest)
        };
        let slope = |ring: &Ring, sunk: f64| {
            let (top, toe) = (self.foot(ring), toe(ring));
            [
                (top.with_z((top.z - sunk).max(toe.z)), 0.0),
                (toe, plan.bank.over(top.distance(toe))),
            ]
        };
        let decked = plan.overlaps.iter().filter(|it| it.is_under_deck);
        for [from, to] in decked.filter_map(|it| it.gaps[side]) {
            for run in plan.runs(|handle| !has_deck(handle), []) {
                let shared = plan
                    .rings
                    .laps()
                    .map(|lap| [run[0].max(from + lap), run[1].min(to + lap)]);
                for shared in shared.filter(|[from, to]| from < to) {
                    let rung = |ring: &Ring| slope(ring, SUNK_METRES * plan.metre);
                    self.strip(
                        faces,
                        &self.rings(shared),
                        &plan.bank,
                        Surface::empty(),
                        rung,
                    );
                }
            }
        }
        let runs = self.runs(|handle| !has_deck(handle));
        for &run in &runs {
            let rings = self.rings(run);
            self.strip(faces, &rings, &plan.bank, Surface::empty(), |ring| {
                slope(ring, 0.0)
            });
            for (ring, facing) in self.ends(&runs, run, &rings) {
                let middle = self.foot(&ring).midpoint(foot(&ring, 1 - side, plan.metre));
                let outline = [middle, self.foot(&ring), toe(&ring), grounded(middle)];
                faces.cap(&outline, facing, &plan.structure);
            }
        }
    }

    fn deck_sides(&self, faces: &mut Faces) {
        let coat = &self.plan.structure;
        for run in self.runs(has_deck) {
            self.strip(faces, &self.rings(run), coat, Surface::WALL, |ring| {
                let (top, bottom) = (self.foot(ring), underside(ring, self.plan.metre)[self.side]);
                [(top, 0.0), (bottom, coat.over(top.distance(bottom)))]
            });
        }
    }
}
