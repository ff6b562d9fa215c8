//! Overlapping brushes. Each column grows into its neighbours, so that its edges are buried and
//! nothing that slides along the curve meets them. It is then cut back wherever it would come out
//! into the air: at the rim, and where the surface is convex.

use chicane_scene::{Bounds, DVec3, Hierarchy, Surface};

use super::{Facet, column::Hull};
use crate::{Brush, Plane, Side};

/// A facet that is further than this inside a brush shows that the brush sticks out.
const INSIDE: f64 = 1e-4;

pub(super) fn overlapping(hulls: &[Hull], facets: &[Facet]) -> Vec<Brush> {
    let outline = |facet: &Facet| Vec::from_iter(facet.corners.iter().map(|it| it.position));
    let outlines = Vec::from_iter(facets.iter().map(outline));
    let tree = Hierarchy::new(outlines.iter().map(|it| Bounds::of(it.iter().copied())));
    let grow = |hull: &Hull| {
        if hull.0.iter().all(|face| face.surface.is_empty()) {
            return hull.brush();
        }
        let mut growth = Growth::new(hull);
        let middle = growth.column.iter().sum::<DVec3>() / growth.column.len() as f64;
        let near = tree.touching(growth.brush.bounds()).into_iter();
        let near = near.filter(|&it| !growth.within(&outlines[it as usize]).is_empty());
        // A near facet's cut often settles those behind it.
        let away = |it: u32| {
            let distances = outlines[it as usize].iter().map(|it| it.distance(middle));
            (distances.fold(f64::INFINITY, f64::min), it)
        };
        let mut near = Vec::from_iter(near.map(away));
        near.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        for (_, index) in near {
            growth.keep_out(&outlines[index as usize], facets[index as usize].surface);
        }
        growth.finish()
    };
    hulls.iter().map(grow).collect()
}

/// A brush that always holds the whole of its column.
struct Growth<'a> {
    hull: &'a Hull,
    column: Vec<DVec3>,
    brush: Brush,
    /// The brush's planes, moved in a little.
    planes: Vec<Plane>,
}

impl<'a> Growth<'a> {
    fn new(hull: &'a Hull) -> Self {
        let corners = hull.0[..2].iter().flat_map(|face| &face.corners);
        let mut growth = Self {
            hull,
            column: corners.map(|corner| corner.position).collect(),
            brush: Brush::default(),
            planes: Vec::new(),
        };
        // For a triangle, this scales it by 4 about its middle.
        for face in &hull.0 {
            let mut side = face.side();
            side.points = side.points.map(|it| it + face.buried.unwrap_or_default());
            growth.add(side);
        }
        growth
    }

    fn add(&mut self, side: Side) {
        self.planes.extend(side.plane().map(|it| it.moved(-INSIDE)));
        self.brush.sides.push(side);
    }

    fn within(&self, outline: &[DVec3]) -> Vec<DVec3> {
        let is_clear = |plane: &Plane| outline.iter().all(|&it| plane.height(it) > 0.0);
        if self.planes.iter().any(is_clear) {
            return Vec::new();
        }
        let mut rest = outline.to_vec();
        self.planes.iter().for_each(|plane| plane.cut(&mut rest));
        rest
    }

    /// Cuts the brush until no part of a facet is inside it, taking as little as it can: along the
    /// facet, or down from one of its edges, or else at a wall of the column.
    fn keep_out(&mut self, outline: &[DVec3], surface: Surface) {
        let wall = |(&a, &b): (&DVec3, &DVec3)| Side {
            points: [a, b, a - DVec3::Z * 64.0],
            surface: Surface::empty(),
        };
        let along = Side {
            points: [outline[0], outline[1], outline[2]],
            surface,
        };
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let own = self.hull.0.iter().filter(|face| face.buried.is_some());
        let sides = [along].into_iter().chain(edges.map(wall));
        let sides = Vec::from_iter(sides.chain(own.clone().map(|face| face.side())));
        let rest = self.within(outline);
        let parts = |side: &&Side| {
            side.plane().is_some_and(|plane| {
                plane.holds(&self.column) && rest.iter().all(|&it| plane.height(it) > -INSIDE)
            })
        };
        match sides.iter().find(parts) {
            _ if rest.is_empty() => {}
            Some(side) => self.add(*side),
            None => own.for_each(|face| self.add(face.side())),
        }
    }

    fn finish(self) -> Brush {
        let sides = self.brush.sides.iter().zip(self.brush.polygons());
        Brush {
            sides: sides
                .filter(|it| !it.1.is_empty())
                .map(|it| *it.0)
                .collect(),
        }
    }
}
