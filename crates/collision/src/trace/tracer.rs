//! A hull laid out for queries.

use std::collections::BTreeSet;

use glam::{UVec4, Vec3};
use rayon::prelude::*;

use super::{
    Facets, Hull, HullError, Plane, Query, Run, Trace,
    arithmetic::between,
    clip::Moving,
    grid::Grid,
    reach::{Reach, Reaches, Sieve, set_lanes},
    solids::Solids,
    validate::at_most,
};

/// A trace keeps a bit for each on its stack.
const MAX_SOLIDS: usize = 1 << 19;
const MAX_CELLS: u64 = 1 << 18;
/// A patch takes time as the square of its cells, since each looks through the planes so far.
const MAX_CELL_PAIRS: u64 = 1 << 26;
/// Stands for the axis of a plane that has none.
pub(super) const SLANTED: u8 = 3;

/// Answers queries about a [`Hull`], from any number of threads and without allocating.
#[derive(Clone, Debug)]
pub struct Tracer {
    /// The tree depth first, then a leaf for each model but the world.
    pub(super) cells: Vec<Cell>,
    /// The cell of each model.
    roots: Vec<u32>,
    members: Vec<FourMembers>,
    lowest: f32,
    pub(super) solids: Solids,
}

/// A node or a leaf, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Cell {
    /// Of all the solids that it or its descendants list.
    pub reach: Reach,
    pub contents: u32,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// The front child is the next cell.
    Node {
        plane: Plane,
        axis: u8,
        back: u32,
    },
    Leaf {
        members: Run,
    },
}

/// Solids that a leaf lists. Unused lanes have no contents.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct FourMembers {
    reaches: Reaches,
    contents: UVec4,
    solids: [u32; 4],
}

impl Tracer {
    /// Validates the hull and builds its patches.
    pub fn new(hull: &Hull) -> Result<Self, HullError> {
        hull.validate()?;
        let count = hull.brushes.len() + hull.patches.len();
        at_most(MAX_SOLIDS as u64, "brushes and patches", count as u64)?;
        let mut solids = Solids::default();
        for (patch, facets) in hull.patches.iter().zip(facets(hull)?) {
            solids.add_patch(patch, &facets);
        }
        for brush in &hull.brushes {
            solids.add_brush(hull, brush);
        }
        let mut tracer = Self {
            cells: Vec::new(),
            roots: vec![0],
            members: Vec::new(),
            lowest: hull.models[0].min[2],
            solids,
        };
        tracer.add_subtree(hull, 0);
        for model in &hull.models[1..] {
            tracer.roots.push(tracer.cells.len() as u32);
            tracer.add_leaf(hull, model.brushes.range(), model.patches.range());
        }
        Ok(tracer)
    }

    fn add_subtree(&mut self, hull: &Hull, child: i32) {
        let Ok(node) = usize::try_from(child) else {
            let leaf = hull.leaves[!child as usize];
            let [brushes, patches] = [
                leaf.brushes.of(&hull.leaf_brushes),
                leaf.patches.of(&hull.leaf_patches),
            ]
            .map(|list| list.iter().map(|&index| index as usize));
            return self.add_leaf(hull, brushes, patches);
        };
        let (node, place) = (hull.nodes[node], self.cells.len());
        self.add_leaf(hull, 0..0, 0..0);
        self.add_subtree(hull, node.children[0]);
        let back = self.cells.len();
        self.add_subtree(hull, node.children[1]);

        let mut plane = hull.planes[node.plane as usize];
        let axis = plane.normal.iter().position(|&part| part == 1.0);
        if let Some(axis) = axis {
            // The engine reads one coordinate, and so does a dot product with this.
            plane.normal = Vec3::AXES[axis].into();
        }
        let children = [self.cells[place + 1], self.cells[back]];
        self.cells[place] = Cell {
            reach: children[0].reach.with(children[1].reach),
            contents: children[0].contents | children[1].contents,
            kind: Kind::Node {
                plane,
                axis: axis.map_or(SLANTED, |axis| axis as u8),
                back: back as u32,
            },
        };
    }

    fn add_leaf(
        &mut self,
        hull: &Hull,
        brushes: impl Iterator<Item = usize>,
        patches: impl Iterator<Item = usize>,
    ) {
        let solids = brushes
            .map(|brush| hull.patches.len() + brush)
            .chain(patches);
        let mut seen = BTreeSet::new();
        let listed: Vec<_> = solids.filter(|&solid| seen.insert(solid)).collect();
        let list = &self.solids.list;
        let fours = listed.chunks(4).map(|four| {
            let solids = [0, 1, 2, 3].map(|lane| four.get(lane).map(|&index| &list[index]));
            FourMembers {
                reaches: Reaches::new(solids.map(|it| it.map_or(Reach::NOWHERE, |it| it.reach))),
                contents: solids.map(|it| it.map_or(0, |it| it.contents)).into(),
                solids: [0, 1, 2, 3].map(|lane| four.get(lane).map_or(0, |&index| index as u32)),
            }
        });
        let members = Run::append(&mut self.members, fours);
        let solids = listed.iter().map(|&index| &list[index]);
        self.cells.push(Cell {
            reach: solids
                .clone()
                .fold(Reach::NOWHERE, |all, it| all.with(it.reach)),
            contents: solids.fold(0, |all, it| all | it.contents),
            kind: Kind::Leaf { members },
        });
    }

    /// How many models there are, the world included. One that does not exist is empty.
    pub fn model_count(&self) -> usize {
        self.roots.len()
    }

    /// The z of the bottom of the world's bounds.
    pub fn lowest(&self) -> f32 {
        self.lowest
    }

    pub(super) fn root(&self, model: u32) -> Option<usize> {
        self.roots.get(model as usize).map(|&root| root as usize)
    }

    /// Moves a box, or tests it where it stands if it does not move.
    pub fn trace(&self, query: &Query) -> Trace {
        // Clearing a bit for each solid is a large part of a short trace, so small maps get few.
        match self.solids.list.len().div_ceil(64) {
            ..=64 => self.trace_with::<64>(query),
            65..=512 => self.trace_with::<512>(query),
            _ => self.trace_with::<{ MAX_SOLIDS / 64 }>(query),
        }
    }

    #[inline(never)]
    fn trace_with<const WORDS: usize>(&self, query: &Query) -> Trace {
        let mut trace = Trace {
            fraction: 1.0,
            end: query.end,
            ..Trace::default()
        };
        let Some(root) = self.root(query.model) else {
            return trace;
        };
        let (moving, tested) = (Moving::new(query), &mut [0; WORDS]);
        if query.start != query.end {
            self.sweep(root, &moving, query.mask, tested, &mut trace);
        } else if let Some(contents) = self.holder(root, &moving, query.mask, tested) {
            trace.bury(contents);
        }
        if trace.fraction != 1.0 {
            trace.end = between(query.start.into(), query.end.into(), trace.fraction).into();
        }
        trace
    }

    /// In order, a leaf's solids that the mask and the sieve let through.
    #[inline(always)]
    pub(super) fn sifted(
        &self,
        members: Run,
        mask: u32,
        sieve: &impl Sieve,
        fraction: f32,
    ) -> impl Iterator<Item = usize> {
        members.of(&self.members).iter().flat_map(move |four| {
            let wanted = (four.contents & mask).cmpne(UVec4::ZERO).bitmask();
            let lanes = wanted & sieve.lanes(&four.reaches, fraction);
            set_lanes(lanes).map(|lane| four.solids[lane] as usize)
        })
    }
}

/// Sets a solid's bit, and says whether it was clear.
#[inline(always)]
pub(super) fn is_new(tested: &mut [u64], solid: usize) -> bool {
    let (word, bit) = (&mut tested[solid / 64], 1 << (solid % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

/// Sizes are checked first, since that is quick and building is not.
fn facets(hull: &Hull) -> Result<Vec<Facets>, HullError> {
    let (mut grids, mut cells, mut pairs) = (Vec::new(), 0, 0);
    for (index, patch) in hull.patches.iter().enumerate() {
        let grid = Grid::new(patch, index)?;
        Facets::check_cells(&grid, index)?;
        cells += grid.cell_count() as u64;
        pairs += grid.cell_count().pow(2) as u64;
        at_most(MAX_CELLS, "cells in patches", cells)?;
        at_most(MAX_CELL_PAIRS, "pairs of cells that share a patch", pairs)?;
        grids.push(grid);
    }
    let built = grids
        .par_iter()
        .enumerate()
        .map(|(index, grid)| Facets::of_grid(grid, index));
    // Gathered first, so that the error is that of the first bad patch.
    built.collect::<Vec<_>>().into_iter().collect()
}
