//! A patch's collision. A plane merges with the first similar one in the table, so the order of
//! all look-ups is part of the result.

use glam::Vec3;

use super::{
    HullError, Patch, Plane,
    arithmetic::{beyond, unit},
    grid::Grid,
    outline::Outline,
};

const MAX_PLANES: usize = 4096;
const MAX_FACETS: usize = 1023;
/// Only a sheet of cells with no area could have more and stay within `MAX_FACETS`.
const MAX_CELLS: usize = 4 * MAX_FACETS;
const MAX_BORDERS: usize = 26;

/// The flat pieces that the engine makes of a [`Patch`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Facets {
    /// Engines older than late 2025 hold only 2048.
    pub planes: Vec<Plane>,
    pub facets: Vec<Facet>,
    /// The lowest and highest corner, 1 unit wider than the sheet.
    pub bounds: [[f32; 3]; 2],
}

/// A triangle or quadrilateral of [`Facets`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facet {
    /// The index of the plane that it lies in.
    pub plane: usize,
    /// Its edges, its bevels, and last its back.
    pub borders: Vec<Border>,
}

/// A plane that bounds a [`Facet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Border {
    pub plane: usize,
    /// Whether the plane faces the facet.
    pub inward: bool,
}

/// A plane's index, or none where three points are in a line.
type Found = Option<usize>;

/// `Some(flipped)` if the two are nearly one plane.
fn resemblance(known: Plane, plane: Plane) -> Option<bool> {
    let matches = |plane: Plane| {
        let within = |a: f32, b: f32, limit: f64| f64::from(a - b).abs() < limit;
        within(known.distance, plane.distance, 0.02)
            && (0..3).all(|axis| within(known.normal[axis], plane.normal[axis], 0.0001))
    };
    match matches(plane) {
        true => Some(false),
        false => matches(-plane).then_some(true),
    }
}

impl Facets {
    /// Errors call the patch number `index`.
    pub fn new(patch: &Patch, index: usize) -> Result<Self, HullError> {
        patch.validate(index)?;
        Self::of_grid(&Grid::new(patch, index)?, index)
    }

    pub(super) fn check_cells(grid: &Grid, index: usize) -> Result<(), HullError> {
        let (what, limit) = ("facets", MAX_FACETS);
        match grid.cell_count() <= MAX_CELLS {
            true => Ok(()),
            false => Err(HullError::OversizedPatch { index, what, limit }),
        }
    }

    pub(super) fn of_grid(grid: &Grid, index: usize) -> Result<Self, HullError> {
        Self::check_cells(grid, index)?;
        let [min, max] = grid.bounds();
        let mut built = Self {
            bounds: [(min - 1.0).into(), (max + 1.0).into()],
            ..Self::default()
        };
        let mut triangles = Vec::with_capacity(grid.cell_count());
        for cell in grid.cells() {
            let [a, b, c, d] = grid.corners(cell);
            triangles.push([built.through([a, b, c]), built.through([c, d, a])]);
        }
        for cell in grid.cells() {
            built.add_cell(grid, cell, &triangles);
            let sizes = [
                ("facets", MAX_FACETS, built.facets.len()),
                ("planes", MAX_PLANES, built.planes.len()),
            ];
            if let Some(&(what, limit, _)) = sizes.iter().find(|(_, limit, size)| size > limit) {
                return Err(HullError::OversizedPatch { index, what, limit });
            }
        }
        Ok(built)
    }

    fn append(&mut self, plane: Plane) -> usize {
        self.planes.push(plane);
        self.planes.len() - 1
    }

    fn through(&mut self, points @ [a, b, c]: [Vec3; 3]) -> Found {
        let (normal, size) = unit((c - a).cross(b - a));
        if size == 0.0 {
            return None;
        }
        let known = self.planes.iter().position(|known| {
            let is_off = |&point: &Vec3| beyond(known.height(point).abs());
            !(points.iter().any(is_off) || normal.dot(known.facing()) < 0.0)
        });
        Some(known.unwrap_or_else(|| self.append(Plane::new(normal, a.dot(normal)))))
    }

    fn border_like(&mut self, wanted: Plane) -> Border {
        let known = (self.planes.iter().enumerate())
            .find_map(|(index, &known)| Some((index, resemblance(known, wanted)?)));
        let (plane, inward) = known.unwrap_or_else(|| (self.append(wanted), false));
        Border { plane, inward }
    }

    /// The plane that stands on an edge of a triangle, through a point raised from `foot`.
    fn wall(&mut self, own: [Found; 2], triangle: usize, [from, to, foot]: [Vec3; 3]) -> Found {
        let up = self.planes[own[triangle].or(own[1 - triangle])?].facing();
        self.through([from, to, foot + up * 4.0])
    }

    fn add_cell(&mut self, grid: &Grid, cell: [usize; 2], triangles: &[[Found; 2]]) {
        let [a, b, c, d] = grid.corners(cell);
        let own @ [first, second] = triangles[grid.number(cell)];
        let mut edge = |triangle: usize, axis, step, wall| {
            (grid.neighbour(cell, axis, step))
                .and_then(|neighbour| triangles[grid.number(neighbour)][1 - triangle])
                .filter(|&plane| Some(plane) != own[triangle])
                .or_else(|| self.wall(own, triangle, wall))
        };
        let ab = edge(0, 1, -1, [a, b, a]);
        let cd = edge(1, 1, 1, [c, d, d]);
        let da = edge(1, 0, -1, [d, a, a]);
        let bc = edge(0, 0, 1, [b, c, b]);
        if first == second {
            return self.add_facet(first, &[a, b, c, d], &[ab, bc, cd, da]);
        }
        let diagonal = second.or(cd).or_else(|| self.wall(own, 0, [c, a, c]));
        self.add_facet(first, &[a, b, c], &[ab, bc, diagonal]);
        let diagonal = first.or(ab).or_else(|| self.wall(own, 1, [a, c, a]));
        self.add_facet(second, &[c, d, a], &[cd, da, diagonal]);
    }

    fn add_facet(&mut self, plane: Found, corners: &[Vec3], edges: &[Found]) {
        let border = |&edge: &Found| {
            let plane = edge?;
            let heights = corners.iter().map(|&at| self.planes[plane].height(at));
            let (above, below) = (
                heights.clone().any(beyond),
                heights.map(|it| -it).any(beyond),
            );
            let inward = above && !below;
            (above || below).then_some(Border { plane, inward })
        };
        let (Some(plane), Some(borders)) = (plane, edges.iter().map(border).collect()) else {
            return;
        };
        let mut facet = Facet { plane, borders };
        let outline = |without: Found| {
            let borders = facet.borders.iter().filter(|it| Some(it.plane) != without);
            Outline::new(self.planes[plane], borders.map(|&it| self.cut(it)))
        };
        if outline(None).is_some_and(|outline| outline.is_bounded()) {
            if let Some(outline) = outline(Some(plane)) {
                self.bevel(&mut facet, &outline);
            }
            self.facets.push(facet);
        }
    }

    /// The border's plane, facing its facet.
    fn cut(&self, border: Border) -> Plane {
        let plane = self.planes[border.plane];
        match border.inward {
            true => plane,
            false => Plane::new(Vec3::ZERO - plane.facing(), -plane.distance),
        }
    }

    fn bevel(&mut self, facet: &mut Facet, outline: &Outline) {
        let axial = outline.axial_bevels().map(|plane| (plane, true));
        let slanted = outline.edge_bevels().map(|plane| (plane, false));
        for (wanted, is_axial) in axial.into_iter().chain(slanted) {
            let mut present = facet.borders.iter().map(|it| it.plane).chain([facet.plane]);
            if facet.borders.len() == MAX_BORDERS
                || present.any(|known| resemblance(self.planes[known], wanted).is_some())
            {
                continue;
            }
            let border = self.border_like(wanted);
            if is_axial || outline.survives(self.cut(border)) {
                facet.borders.push(border);
            }
        }
        if facet.borders.len() < MAX_BORDERS {
            let (plane, inward) = (facet.plane, true);
            facet.borders.push(Border { plane, inward });
        }
    }
}
