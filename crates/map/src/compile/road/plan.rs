//! All that a road's faces are made from.

use std::sync::Arc;

use chicane_scene::DVec3;

use super::{
    Family, Spline,
    coat::Coat,
    overlap::{Overlap, ordered},
    rings::{Ring, Rings},
};
use crate::{
    compile::terrain::Ground,
    source::{Handle, Road},
};

pub(super) struct Plan {
    pub spline: Arc<Spline>,
    pub rings: Arc<Rings>,
    pub overlaps: Vec<Overlap>,
    /// The rings of its parents and branches.
    pub relatives: Vec<Arc<Rings>>,
    pub floor: f64,
    lands: Vec<Ground>,
    pub metre: f64,
    pub carriageway: Coat,
    pub kerb: Coat,
    pub wall: Coat,
    pub structure: Coat,
    pub bank: Coat,
}

impl Plan {
    /// `None` if the road has no length.
    pub fn new(
        family: &mut Family,
        number: u32,
        road: &Road,
        branches: &[u32],
        lands: &[&Ground],
    ) -> Option<Self> {
        let (source, spline) = (family.source, family.spline(number)?);
        let rings = spline.rings()?;
        let (mut overlaps, mut relatives) = (Vec::new(), Vec::new());
        for junction in &spline.junctions {
            if let Some(parent) = junction.parent.rings() {
                overlaps.push(Overlap::of_branch(junction, [&rings, &parent]));
                relatives.push(parent);
            }
        }
        let branches = std::collections::BTreeSet::from_iter(branches.iter().copied());
        for branch in branches.into_iter().filter_map(|it| family.spline(it)) {
            let junctions = || branch.junctions.iter().filter(|it| it.piece == number);
            if let Some(others) = junctions().next().and_then(|_| branch.rings()) {
                overlaps.extend(
                    junctions().map(|it| Overlap::of_parent(it, &branch, [&others, &rings])),
                );
                relatives.push(others);
            }
        }
        let coat = |material, axis, colour| Coat::new(source, &rings, material, axis, colour);
        Some(Self {
            carriageway: coat(road.material, 1, [84, 86, 92]),
            kerb: coat(road.kerb_material, 1, [196, 62, 54]),
            wall: coat(road.wall_material, 0, [208; 3]),
            structure: coat(road.structure_material, 0, [160; 3]),
            bank: coat(road.bank_material, 0, [104, 132, 72]),
            metre: spline.metre,
            floor: road.floor,
            lands: lands.iter().copied().cloned().collect(),
            spline,
            rings,
            overlaps,
            relatives,
        })
    }

    /// Whether there is land above or below a point.
    pub fn is_on_land(&self, point: DVec3) -> bool {
        self.lands.iter().any(|it| it.covers(point.truncate()))
    }

    /// The height of that land, as no road has carved it.
    pub fn land_under(&self, point: DVec3) -> Option<f64> {
        let heights = self
            .lands
            .iter()
            .filter_map(|it| it.height(point.truncate()));
        heights.reduce(f64::max)
    }

    /// What the road is like from a ring to the next.
    pub fn after(&self, ring: &Ring) -> &Handle {
        &self.spline.handles[ring.handle]
    }

    /// The ranges of the sections that `is_wanted`, less `gaps`, which may go on round a loop.
    pub fn runs(
        &self,
        is_wanted: impl Fn(&Handle) -> bool,
        gaps: impl IntoIterator<Item = [f64; 2]>,
    ) -> Vec<[f64; 2]> {
        let mut runs = Vec::<[f64; 2]>::new();
        let sections = self.rings.sections.iter();
        for section in sections.filter(|it| is_wanted(&self.spline.handles[it.handle])) {
            match runs.last_mut() {
                Some(last) if last[1] == section.from => last[1] = section.to,
                _ => runs.push([section.from, section.to]),
            }
        }
        let least = 1e-3 * self.metre;
        for [from, to] in gaps.into_iter().filter(|gap| gap[1] - gap[0] > least) {
            for lap in self.rings.laps() {
                let parts = |&[a, b]: &[f64; 2]| [[a, b.min(from + lap)], [a.max(to + lap), b]];
                runs = runs
                    .iter()
                    .flat_map(parts)
                    .filter(|[a, b]| b - a > least)
                    .collect();
            }
        }
        runs
    }

    /// Whether the start (0) or end (1) of one of `runs` is really one, and not a loop's seam.
    pub fn is_open(&self, runs: &[[f64; 2]], run: [f64; 2], end: usize) -> bool {
        let seam = [0.0, self.rings.length()];
        let goes_on = || runs.iter().any(|other| other[1 - end] == seam[1 - end]);
        !(self.spline.is_closed() && run[end] == seam[end] && goes_on())
    }

    /// Where the road shares the ground with another.
    pub fn shared(&self) -> impl Iterator<Item = [f64; 2]> {
        let partings = self.overlaps.iter().map(|overlap| overlap.parting);
        partings.map(|parting| ordered(parting.root, parting.clear))
    }
}
