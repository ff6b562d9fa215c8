//! Traces done the plain way: a plane at a time, with nothing passed over that the engine tests.
//! It is the second opinion on `Tracer`'s short cuts, and the benchmark's baseline.

use chicane_collision::trace::{Facet, Facets, Hull, Plane, Query, Run, Trace};
use glam::{DVec3, Vec3};

pub struct Plain<'a> {
    hull: &'a Hull,
    facets: Vec<Facets>,
    /// For each brush and then each patch, the last query that tested it.
    stamps: Vec<u32>,
    stamp: u32,
    mask: u32,
    ends: [Vec3; 2],
    size: [Vec3; 2],
    is_still: bool,
    leaves: usize,
    trace: Trace,
}

/// Every bit of a result.
pub fn bits(trace: &Trace) -> [u32; 12] {
    let ([x, y, z], [a, b, c]) = (trace.end, trace.plane.normal);
    let floats = [trace.fraction, x, y, z, a, b, c, trace.plane.distance].map(f32::to_bits);
    let words = [
        trace.surface,
        trace.contents,
        trace.all_solid.into(),
        trace.start_solid.into(),
    ];
    std::array::from_fn(|at| if at < 8 { floats[at] } else { words[at - 8] })
}

/// `map` on an array is not always inlined, which would make the baseline slow.
fn both<T>([a, b]: [Vec3; 2], work: impl Fn(Vec3) -> T) -> [T; 2] {
    [work(a), work(b)]
}

fn height(plane: Plane, point: Vec3) -> f32 {
    point.dot(plane.normal.into()) - plane.distance
}

fn time(from: f32, to: f32, margin: f64) -> f32 {
    ((f64::from(from) + margin) / f64::from(from - to)) as f32
}

fn axis(plane: Plane) -> Option<usize> {
    plane.normal.iter().position(|&it| it == 1.0)
}

fn near([a, b]: [[Vec3; 2]; 2]) -> bool {
    let ([a_min, a_max], [b_min, b_max]) = (both(a, DVec3::from), both(b, DVec3::from));
    !(a_max.cmplt(b_min - 0.125) | a_min.cmpgt(b_max + 0.125)).any()
}

fn bounds(hull: &Hull, sides: Run) -> [Vec3; 2] {
    let side = |at: usize| hull.planes[sides.of(&hull.sides)[at].plane as usize].distance;
    [
        -Vec3::new(side(0), side(2), side(4)),
        Vec3::new(side(1), side(3), side(5)),
    ]
}

impl<'a> Plain<'a> {
    pub fn new(hull: &'a Hull) -> Self {
        Self {
            hull,
            facets: hull
                .patches
                .iter()
                .map(|it| Facets::new(it, 0).unwrap())
                .collect(),
            stamps: vec![0; hull.brushes.len() + hull.patches.len()],
            stamp: 0,
            mask: 0,
            ends: Default::default(),
            size: Default::default(),
            is_still: false,
            leaves: 0,
            trace: Trace::default(),
        }
    }

    pub fn trace(&mut self, query: &Query) -> Trace {
        let [start, end, mins, maxs] =
            [query.start, query.end, query.mins, query.maxs].map(Vec3::from);
        let centre = (mins + maxs) * 0.5;
        (self.ends, self.size) = (
            [start + centre, end + centre],
            [mins - centre, maxs - centre],
        );
        (self.mask, self.is_still, self.leaves) = (query.mask, start == end, 0);
        (self.stamp, self.trace) = (self.stamp + 1, Trace::default());
        self.trace.fraction = 1.0;
        let model = self.hull.models[query.model as usize];
        match (query.model, self.is_still) {
            (0, true) => self.stand(0),
            (0, false) => self.sweep(0, [0.0, 1.0], self.ends),
            _ => self.solids(model.brushes.range(), model.patches.range()),
        }
        let fraction = self.trace.fraction;
        self.trace.end = if fraction == 1.0 {
            end
        } else {
            start + (end - start) * fraction
        }
        .into();
        self.trace
    }

    fn stand(&mut self, child: i32) {
        if child < 0 {
            self.leaves += 1;
            if self.leaves <= 1024 {
                self.leaf(child);
            }
            return;
        }
        let node = self.hull.nodes[child as usize];
        let plane @ Plane { normal, distance } = self.hull.planes[node.plane as usize];
        let (min, max) = (
            self.ends[0] + self.size[0] - 1.0,
            self.ends[0] + self.size[1] + 1.0,
        );
        let corner =
            |a, b| Vec3::from(normal).dot(Vec3::select(Vec3::from(normal).cmplt(Vec3::ZERO), a, b));
        let reached = match axis(plane) {
            Some(k) => [distance <= min[k] || distance < max[k], distance > min[k]],
            None => [corner(min, max) >= distance, corner(max, min) < distance],
        };
        for (child, _) in node.children.into_iter().zip(reached).filter(|it| it.1) {
            self.stand(child);
        }
    }

    fn sweep(
        &mut self,
        child: i32,
        times @ [early, late]: [f32; 2],
        points @ [from, to]: [Vec3; 2],
    ) {
        if self.trace.fraction <= early {
            return;
        } else if child < 0 {
            return self.leaf(child);
        }
        let node = self.hull.nodes[child as usize];
        let (plane, [front, back]) = (self.hull.planes[node.plane as usize], node.children);
        let ([x, y], reach) = match axis(plane) {
            Some(k) => (both(points, |it| it[k] - plane.distance), self.size[1][k]),
            None => (both(points, |it| height(plane, it)), 2048.0),
        };
        let reach = if self.size[0] == Vec3::ZERO {
            0.0
        } else {
            reach
        };
        if x >= reach + 1.0 && y >= reach + 1.0 {
            return self.sweep(front, times, points);
        } else if x < -reach - 1.0 && y < -reach - 1.0 {
            return self.sweep(back, times, points);
        }
        let part =
            |at: f32, margin: f64| ((f64::from(at) + margin) * f64::from(1.0 / (x - y))) as f32;
        let (first, second, u, v) = if x > y {
            (front, back, part(x + reach, 0.125), part(x - reach, -0.125))
        } else if x < y {
            (back, front, part(x - reach, 0.125), part(x + reach, 0.125))
        } else {
            (front, back, 1.0, 0.0)
        };
        let (u, v) = (u.clamp(0.0, 1.0), v.clamp(0.0, 1.0));
        self.sweep(
            first,
            [early, early + (late - early) * u],
            [from, from + (to - from) * u],
        );
        self.sweep(
            second,
            [early + (late - early) * v, late],
            [from + (to - from) * v, to],
        );
    }

    fn leaf(&mut self, child: i32) {
        let (hull, leaf) = (self.hull, self.hull.leaves[!child as usize]);
        let brushes = leaf
            .brushes
            .of(&hull.leaf_brushes)
            .iter()
            .map(|&it| it as usize);
        self.solids(
            brushes,
            leaf.patches
                .of(&hull.leaf_patches)
                .iter()
                .map(|&it| it as usize),
        );
    }

    fn is_due(&mut self, solid: usize, contents: u32) -> bool {
        let is_new = std::mem::replace(&mut self.stamps[solid], self.stamp) != self.stamp;
        is_new && contents & self.mask != 0 && self.trace.fraction != 0.0
    }

    fn solids(
        &mut self,
        brushes: impl Iterator<Item = usize>,
        patches: impl Iterator<Item = usize>,
    ) {
        for index in brushes {
            if self.is_due(index, self.hull.brushes[index].contents) {
                self.brush(index);
            }
        }
        for index in patches {
            if self.is_due(
                self.hull.brushes.len() + index,
                self.hull.patches[index].contents,
            ) {
                self.patch(index);
            }
        }
    }

    fn swept(&self) -> [Vec3; 2] {
        let ([start, end], [low, high]) = (self.ends, self.size);
        [start.min(end) + low, start.max(end) + high]
    }

    fn offset(&self, plane: Plane) -> f32 {
        let normal = Vec3::from(plane.normal);
        Vec3::select(normal.cmplt(Vec3::ZERO), self.size[1], self.size[0]).dot(normal)
    }

    fn grown(&self, mut plane: Plane) -> Plane {
        plane.distance -= self.offset(plane);
        plane
    }

    fn holds(&self, mut planes: impl Iterator<Item = Plane>, end: usize) -> bool {
        planes.all(|plane| height(plane, self.ends[end]) <= 0.0)
    }

    fn bury(&mut self, contents: u32) {
        (self.trace.start_solid, self.trace.all_solid) = (true, true);
        (self.trace.fraction, self.trace.contents) = (0.0, contents);
    }

    fn hit(&self, planes: impl Iterator<Item = Plane>) -> Option<(f32, usize, Plane)> {
        let (mut lead, mut leaves) = (None::<(f32, usize, Plane)>, 1.0_f32);
        for (place, plane) in planes.enumerate() {
            let [from, to] = both(self.ends, |point| height(plane, point));
            if from > 0.0 && (to >= 0.125 || to >= from) {
                return None;
            } else if from > 0.0 {
                let enters = time(from, to, -0.125).max(0.0);
                if lead.is_none_or(|lead| enters > lead.0) {
                    lead = Some((enters, place, plane));
                }
            } else if to > 0.0 {
                leaves = leaves.min(time(from, to, 0.125));
            }
        }
        lead.filter(|lead| lead.0 < leaves && lead.0 < self.trace.fraction)
    }

    fn brush(&mut self, index: usize) {
        let (hull, brush) = (self.hull, self.hull.brushes[index]);
        let (sides, [min, max]) = (brush.sides.of(&hull.sides), bounds(hull, brush.sides));
        let planes = || {
            sides
                .iter()
                .map(|it| self.grown(hull.planes[it.plane as usize]))
        };
        let swept = self.swept();
        if self.is_still {
            if swept[0].cmple(max).all()
                && swept[1].cmpge(min).all()
                && self.holds(planes().skip(6), 0)
            {
                self.bury(brush.contents);
            }
        } else if near([swept, [min, max]]) {
            if let Some((time, lead, _)) = self.hit(planes()) {
                (self.trace.fraction, self.trace.contents) = (time, brush.contents);
                self.trace.plane = hull.planes[sides[lead].plane as usize];
                self.trace.surface = sides[lead].surface;
            } else if self.holds(planes(), 0) {
                match self.holds(planes(), 1) {
                    true => self.bury(brush.contents),
                    false => self.trace.start_solid = true,
                }
            }
        }
    }

    fn list(&self, table: &[Plane], facet: &Facet) -> impl Iterator<Item = Plane> {
        let borders = facet.borders.iter().map(|border| {
            let plane = if border.inward {
                -table[border.plane]
            } else {
                table[border.plane]
            };
            let distance = plane.distance + self.offset(table[border.plane]).abs();
            Plane { distance, ..plane }
        });
        std::iter::once(self.grown(table[facet.plane])).chain(borders)
    }

    fn point_hit(&self, table: &[Plane], facet: &Facet) -> Option<(f32, Plane)> {
        let crossing = |plane: usize| {
            let [from, to] = both(self.ends, |point| height(table[plane], point));
            let time = from / (from - to);
            (
                from,
                to,
                if from == to || time <= 0.0 {
                    99999.0
                } else {
                    time
                },
            )
        };
        let (from, to, reached) = crossing(facet.plane);
        let is_hit = from > 0.0
            && reached <= self.trace.fraction
            && facet.borders.iter().all(|border| {
                let (from, _, time) = crossing(border.plane);
                if (from > 0.0) != border.inward {
                    time <= reached
                } else {
                    time >= reached
                }
            });
        is_hit.then(|| (time(from, to, -0.125).max(0.0), table[facet.plane]))
    }

    fn patch(&mut self, index: usize) {
        let (patch, built) = (&self.hull.patches[index], &self.facets[index]);
        if self.is_still {
            if built
                .facets
                .iter()
                .any(|it| self.holds(self.list(&built.planes, it), 0))
            {
                self.bury(patch.contents);
            }
        } else if near([
            self.swept(),
            [built.bounds[0].into(), built.bounds[1].into()],
        ]) {
            let before = self.trace.fraction;
            for facet in &built.facets {
                let hit = match self.size[0] == Vec3::ZERO {
                    true => self.point_hit(&built.planes, facet),
                    false => (self.hit(self.list(&built.planes, facet)))
                        .filter(|hit| hit.1 != facet.borders.len())
                        .map(|hit| (hit.0, hit.2)),
                };
                if let Some(hit) = hit {
                    (self.trace.fraction, self.trace.plane) = hit;
                }
            }
            if self.trace.fraction < before {
                (self.trace.surface, self.trace.contents) = (patch.surface, patch.contents);
            }
        }
    }
}
