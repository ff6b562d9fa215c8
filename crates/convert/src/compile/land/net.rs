//! The land as a net of triangles that meets the roads edge to edge. It starts from the roads and
//! the corridor's rim, and grows by the point that it misses most visibly, as in Garland and
//! Heckbert's greedy insertion.

use std::collections::BinaryHeap;

use chicane_scene::{DVec2, DVec3};
use spade::{
    ConstrainedDelaunayTriangulation, HasPosition, Intersection, LineIntersectionIterator, Point2,
    PositionInTriangulation, Triangulation,
    handles::{FixedFaceHandle, FixedVertexHandle, InnerTag},
};

use super::{
    survey::{Spot, Survey},
    works::{Guard, Works},
};

/// Water that shows as land, or land as water, counts as this many metres of height.
const WRONG_SHORE: f64 = 3.0;
/// A face whose samples are all missed by less than this many metres is left alone.
const NEGLIGIBLE: f64 = 0.15;
/// How far a vertex that keeps the land off a road is from that road.
const CLEARANCE: f64 = 1.0;
const MOST_CLEARING_ROUNDS: usize = 16;

type FaceHandle = FixedFaceHandle<InnerTag>;

#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub spot: Spot,
    pub is_on_rim: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub spot: Spot,
    /// What a metre of error counts for here.
    pub weight: f64,
}

/// The samples in a face, and how badly it misses them.
#[derive(Clone, Default)]
struct Held {
    samples: Vec<Sample>,
    misfit: u64,
    worst: Option<Spot>,
}

pub(super) struct Net {
    pub knots: ConstrainedDelaunayTriangulation<Knot>,
    held: Vec<Held>,
    queue: BinaryHeap<(u64, FaceHandle)>,
}

pub(super) fn plan_point(point: DVec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(point.x, point.y))
}

impl HasPosition for Knot {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        plan_point(self.spot.position.truncate())
    }
}

/// How much of each corner makes a place, seen from above.
fn shares([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let area = |from: DVec3, to: DVec3| (from - point).truncate().perp_dot((to - point).truncate());
    let areas = DVec3::new(area(b, c), area(c, a), area(a, b));
    areas / areas.element_sum()
}

fn height_in(corners: [DVec3; 3], point: DVec3) -> f64 {
    shares(corners, point).dot(corners.map(|it| it.z).into())
}

pub(super) fn dry(position: DVec3) -> Spot {
    Spot {
        position,
        is_wet: false,
    }
}

impl Net {
    pub fn new(beds: &[[DVec3; 3]], rim: &[Spot], samples: &[Sample]) -> Self {
        let mut knots = ConstrainedDelaunayTriangulation::new();
        for &spot in rim {
            let is_on_rim = true;
            knots.insert(Knot { spot, is_on_rim }).ok();
        }
        let mut corner = |position| {
            let (spot, is_on_rim) = (dry(position), false);
            knots.insert(Knot { spot, is_on_rim }).ok()
        };
        let beds = Vec::from_iter(beds.iter().map(|it| it.map(&mut corner)));
        for bed in beds {
            for side in 0..3 {
                if let (Some(from), Some(to)) = (bed[side], bed[(side + 1) % 3]) {
                    knots.try_add_constraint(from, to);
                }
            }
        }
        let mut net = Self {
            held: vec![Held::default(); knots.num_all_faces()],
            knots,
            queue: BinaryHeap::new(),
        };
        for &sample in samples {
            if let Some(face) = net.face_at(sample.spot.position) {
                net.held[face.index()].samples.push(sample);
            }
        }
        for face in Vec::from_iter(net.knots.fixed_inner_faces()) {
            net.judge(face);
        }
        net
    }

    fn spots(&self, face: FaceHandle) -> [Spot; 3] {
        self.knots.face(face).vertices().map(|it| it.data().spot)
    }

    fn corners(&self, face: FaceHandle) -> [DVec3; 3] {
        self.spots(face).map(|it| it.position)
    }

    /// `None` outside the net, and at a vertex.
    fn face_at(&self, point: DVec3) -> Option<FaceHandle> {
        match self.knots.locate(plan_point(point.truncate())) {
            PositionInTriangulation::OnFace(face) => Some(face),
            PositionInTriangulation::OnEdge(edge) => {
                let edge = self.knots.directed_edge(edge);
                let faces = [edge, edge.rev()].map(|it| it.face().as_inner());
                faces.into_iter().flatten().map(|it| it.fix()).min()
            }
            _ => None,
        }
    }

    pub fn height(&self, point: DVec3) -> Option<f64> {
        Some(height_in(self.corners(self.face_at(point)?), point))
    }

    pub fn has_water(&self) -> bool {
        self.knots.vertices().any(|it| it.data().spot.is_wet)
    }

    fn judge(&mut self, face: FaceHandle) {
        let corners = self.corners(face);
        let is_wet = self.spots(face).iter().all(|it| it.is_wet);
        let held = &mut self.held[face.index()];
        let (mut sum, mut most) = (0.0, 0.0);
        held.worst = None;
        for &Sample { spot, weight } in &held.samples {
            let miss = (spot.position.z - height_in(corners, spot.position)).abs()
                + f64::from(spot.is_wet != is_wet) * WRONG_SHORE;
            let seen = miss * weight;
            sum += seen * seen;
            if seen > most && miss > NEGLIGIBLE {
                (most, held.worst) = (seen, Some(spot));
            }
        }
        // Sums are not negative, so their bits are in order.
        held.misfit = f64::to_bits(sum);
        self.queue.push((held.misfit, face));
    }

    pub fn insert(&mut self, spot: Spot) {
        if self.face_at(spot.position).is_none() {
            return;
        }
        let is_on_rim = false;
        if let Ok(vertex) = self.knots.insert(Knot { spot, is_on_rim }) {
            self.share_out(vertex);
        }
    }

    /// Every face that an insertion has changed touches the new vertex.
    fn share_out(&mut self, vertex: FixedVertexHandle) {
        self.held
            .resize(self.knots.num_all_faces(), Held::default());
        let vertex = self.knots.vertex(vertex);
        let faces = vertex.out_edges().filter_map(|it| it.face().as_inner());
        let faces = Vec::from_iter(faces.map(|it| (it.fix(), self.corners(it.fix()))));
        let taken = |it: &(FaceHandle, _)| std::mem::take(&mut self.held[it.0.index()].samples);
        let mut samples = Vec::from_iter(faces.iter().flat_map(taken));
        samples.retain(|it| it.spot.position.truncate() != vertex.data().spot.position.truncate());
        for sample in samples {
            let holds = |it: &&(_, _)| shares(it.1, sample.spot.position).min_element() > -1e-9;
            if let Some((face, _)) = faces.iter().find(holds) {
                self.held[face.index()].samples.push(sample);
            }
        }
        for (face, _) in faces {
            self.judge(face);
        }
    }

    /// Adds so many vertices. Returns whether any was worth adding.
    pub fn grow(&mut self, count: usize) -> bool {
        let mut added = 0;
        while added < count
            && let Some((misfit, face)) = self.queue.pop()
        {
            let held = &self.held[face.index()];
            if let Some(spot) = held.worst.filter(|_| held.misfit == misfit) {
                self.insert(spot);
                added += 1;
            }
        }
        added > 0
    }

    /// Adds vertices until the land covers no bridge, and cuts through no tunnel.
    pub fn keep_clear(&mut self, works: &Works, survey: &Survey) {
        let in_bed = works.in_bed();
        for _ in 0..MOST_CLEARING_ROUNDS {
            let count = self.knots.num_vertices();
            for guard in &works.guards {
                if let Some(point) = self.breach(guard, &in_bed) {
                    let land = survey.spot(point.truncate()).unwrap_or(dry(point));
                    let height = match guard.is_roof {
                        true => land.position.z.max(point.z + CLEARANCE),
                        false => land.position.z.min(point.z - CLEARANCE),
                    };
                    self.insert(Spot {
                        position: point.with_z(height),
                        is_wet: land.is_wet && height == land.position.z,
                    });
                }
            }
            if self.knots.num_vertices() == count {
                return;
            }
        }
    }

    /// The point of a guard that the land is furthest past. Both are straight between the places
    /// where they cross, so no others need be tried.
    fn breach(&self, guard: &Guard, in_bed: &impl Fn(DVec2) -> bool) -> Option<DVec3> {
        let [from, to] = guard.ends;
        let [start, end] = guard.ends.map(|it| plan_point(it.truncate()));
        let crossings = LineIntersectionIterator::new(&self.knots, start, end).filter_map(|it| {
            let Intersection::EdgeIntersection(edge) = it else {
                return None;
            };
            let [a, b] = edge.vertices().map(|it| it.data().spot.position);
            let side = |point: DVec3| (b - a).truncate().perp_dot((point - a).truncate());
            let point = from.lerp(to, side(from) / (side(from) - side(to)));
            let share = (point - a).truncate().length() / (b - a).truncate().length();
            (!edge.is_constraint_edge()).then(|| (point, a.lerp(b, share).z))
        });
        let ends = guard.ends.into_iter();
        let ends = ends.filter_map(|it| Some((it, self.height(it)?)));
        let depths = crossings
            .chain(ends)
            .map(|(point, land)| match guard.is_roof {
                true => (point, point.z - land),
                false => (point, land - point.z),
            });
        let breaches = depths.filter(|it| it.1 > 0.01 && !in_bed(it.0.truncate()));
        breaches.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}
