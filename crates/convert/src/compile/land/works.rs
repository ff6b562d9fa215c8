//! What the roads ask of the land: holes that it meets edge to edge, and lines that it keeps clear of.

use chicane_scene::{Bounds, DVec2, DVec3, Hierarchy};

use crate::compile::polygon::Polygon;

/// No vertex of the land comes this many metres near a road, beside it or in height.
const MARGIN: f64 = 2.0;
/// Beds that overlap by less than this only touch.
const TOUCHING: f64 = 0.005;
const ENDLESS: f64 = 1e6;

/// A line that the land must stay below or, if it is on a tunnel's roof, above.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub ends: [DVec3; 2],
    pub is_roof: bool,
}

/// A convex outline, and the heights in it at which the land has no vertices.
struct Footprint {
    corners: Vec<DVec2>,
    bounds: Bounds,
}

#[derive(Default)]
pub(super) struct Works {
    pub faces: Vec<Polygon>,
    /// The triangles where road takes the place of land. The more important come first.
    pub beds: Vec<[DVec3; 3]>,
    pub guards: Vec<Guard>,
    footprints: Vec<Footprint>,
}

/// The outline seen from above, anticlockwise.
fn plan(outline: &[DVec3]) -> Vec<DVec2> {
    let mut corners = Vec::from_iter(outline.iter().map(|it| it.truncate()));
    if (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]) < 0.0 {
        corners.reverse();
    }
    corners
}

/// Whether one side of a convex outline has all these points more than `margin` outside it.
fn parts_from(corners: &[DVec2], points: &[DVec2], margin: f64) -> bool {
    let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.any(|(&from, &to)| {
        let outwards = (from - to).perp().normalize_or_zero();
        points.iter().all(|&it| outwards.dot(it - from) > margin)
    })
}

/// The box around some points, seen from above. A tree would divide tall boxes by their height alone.
fn flat_box(points: &[DVec3]) -> Bounds {
    Bounds::of(points.iter().map(|it| it.with_z(0.0)))
}

impl Works {
    fn footprint(&mut self, outline: &[DVec3], [below, above]: [f64; 2]) {
        let mut bounds = Bounds::of(outline.iter().copied());
        bounds.min -= DVec3::new(MARGIN, MARGIN, below);
        bounds.max += DVec3::new(MARGIN, MARGIN, above);
        let corners = plan(outline);
        self.footprints.push(Footprint { corners, bounds });
    }

    /// Road that lies on the ground.
    pub fn bed(&mut self, outline: &[DVec3]) {
        let fan = outline[1..].windows(2);
        self.beds.extend(fan.map(|it| [outline[0], it[0], it[1]]));
        self.footprint(outline, [ENDLESS; 2]);
    }

    /// Road that the land passes under.
    pub fn span(&mut self, outline: &[DVec3]) {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        self.guards.extend(sides.map(|(&from, &to)| Guard {
            ends: [from, to],
            is_roof: false,
        }));
        self.footprint(outline, [MARGIN, ENDLESS]);
    }

    /// Road that the land passes over, at more than this height.
    pub fn bore(&mut self, outline: &[DVec3], height: f64) {
        self.footprint(outline, [ENDLESS, height + MARGIN]);
    }

    /// Where two roads cross, the later one lies over the land instead of being part of it. Returns
    /// the middles of the beds that this happens to.
    pub fn part_beds(&mut self) -> Vec<DVec3> {
        let all = std::mem::take(&mut self.beds);
        let tree = Hierarchy::new(all.iter().map(|it| flat_box(it)));
        let (plans, mut is_kept) = (
            Vec::from_iter(all.iter().map(|it| plan(it))),
            vec![false; all.len()],
        );
        let mut middles = Vec::new();
        for (index, bed) in all.iter().enumerate() {
            let overlaps = |other: u32| {
                let (own, others) = (&plans[index], &plans[other as usize]);
                is_kept[other as usize]
                    && !parts_from(own, others, -TOUCHING)
                    && !parts_from(others, own, -TOUCHING)
            };
            is_kept[index] = !tree.touching(flat_box(bed)).into_iter().any(overlaps);
            if is_kept[index] {
                self.beds.push(*bed);
            } else {
                self.span(bed);
                middles.push(bed.iter().sum::<DVec3>() / 3.0);
            }
        }
        middles
    }

    /// A test for the places, seen from above, that lie in a bed.
    pub fn in_bed(&self) -> impl Fn(DVec2) -> bool {
        let tree = Hierarchy::new(self.beds.iter().map(|it| flat_box(it)));
        move |point| {
            let mut near = tree.touching(Bounds::of([point.extend(0.0)])).into_iter();
            near.any(|it| !parts_from(&plan(&self.beds[it as usize]), &[point], 1e-9))
        }
    }

    /// A test for the points at which the land may have a vertex.
    pub fn has_room(&self) -> impl Fn(DVec3) -> bool {
        let boxes = self.footprints.iter().map(|it| it.bounds);
        let tree = Hierarchy::new(boxes.map(|it| flat_box(&[it.min, it.max])));
        move |point| {
            let near = tree.touching(flat_box(&[point])).into_iter();
            near.map(|it| &self.footprints[it as usize])
                .filter(|it| it.bounds.touches(Bounds::of([point])))
                .all(|it| parts_from(&it.corners, &[point.truncate()], MARGIN))
        }
    }
}
