//! What makes a hull safe to trace: every index in range, and every query bounded in work.

use super::{Hull, Patch, Run};

/// How many nodes may lie between the root and a leaf.
pub const MAX_DEPTH: usize = 1024;
/// How many control points a patch may have.
pub const MAX_PATCH_POINTS: usize = 1024;
/// Runs may overlap, so a small file could otherwise ask for any amount of work.
const MAX_LISTED: u64 = 1 << 22;

/// Why a [`Hull`] cannot be traced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum HullError {
    #[error("there is no {0}")]
    Missing(&'static str),
    #[error("{owner} {index} names {list} {named}, but there are {count}")]
    OutOfRange {
        owner: &'static str,
        index: usize,
        list: &'static str,
        named: usize,
        count: usize,
    },
    #[error("{0} {1} holds a number that is not finite")]
    NotFinite(&'static str, usize),
    #[error("the tree has a cycle through node {0}")]
    Cycle(usize),
    #[error("node {0} has two parents, so the nodes are not a tree")]
    Shared(usize),
    #[error("the tree is more than {MAX_DEPTH} nodes deep")]
    TooDeep,
    #[error("brush {0} has {1} sides; it needs at least 6")]
    FewSides(usize, u32),
    #[error(
        "patch {index} has {points} control points in rows of {width}; \
         its width and height must be odd and at least 3"
    )]
    PatchShape {
        index: usize,
        width: u32,
        points: usize,
    },
    #[error("patch {index} is oversized: it needs more than {limit} {what}")]
    OversizedPatch {
        index: usize,
        what: &'static str,
        limit: usize,
    },
    #[error("there are more than {limit} {what}")]
    TooMany { what: &'static str, limit: u64 },
}

/// An item of a list, for checks whose errors name it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Record {
    pub kind: &'static str,
    pub index: usize,
}

impl Record {
    /// The items of a list, each with its record.
    pub fn each<'a, T>(kind: &'static str, list: &'a [T]) -> impl Iterator<Item = (Self, &'a T)> {
        (list.iter().enumerate()).map(move |(index, item)| (Self { kind, index }, item))
    }

    /// Checks that the item it names is among the `count` of another list.
    pub fn names(self, list: &'static str, named: usize, count: usize) -> Result<(), HullError> {
        if named < count {
            return Ok(());
        }
        Err(HullError::OutOfRange {
            owner: self.kind,
            index: self.index,
            list,
            named,
            count,
        })
    }

    /// Checks the same of a run.
    pub fn spans(self, list: &'static str, run: Run, count: usize) -> Result<(), HullError> {
        match run.range().end.checked_sub(1) {
            Some(last) => self.names(list, last, count),
            None => Ok(()),
        }
    }

    /// Checks some of its numbers.
    pub fn finite(self, numbers: &[f32]) -> Result<(), HullError> {
        match numbers.iter().all(|number| number.is_finite()) {
            true => Ok(()),
            false => Err(HullError::NotFinite(self.kind, self.index)),
        }
    }
}

pub(super) fn at_most(limit: u64, what: &'static str, total: u64) -> Result<(), HullError> {
    match total <= limit {
        true => Ok(()),
        false => Err(HullError::TooMany { what, limit }),
    }
}

impl Hull {
    /// Checks every index and number, and the tree. Whether a patch's facets fit the engine's
    /// tables is known only once [`Tracer::new`](super::Tracer::new) has built them.
    pub fn validate(&self) -> Result<(), HullError> {
        if self.nodes.is_empty() {
            return Err(HullError::Missing("node"));
        }
        if self.models.is_empty() {
            return Err(HullError::Missing("model"));
        }
        self.validate_solids()?;
        self.validate_lists()?;
        self.validate_tree()
    }

    fn validate_solids(&self) -> Result<(), HullError> {
        for (record, plane) in Record::each("plane", &self.planes) {
            record.finite(&plane.normal)?;
            record.finite(&[plane.distance])?;
        }
        for (record, side) in Record::each("brush side", &self.sides) {
            record.names("plane", side.plane as usize, self.planes.len())?;
        }
        for (record, brush) in Record::each("brush", &self.brushes) {
            record.spans("brush side", brush.sides, self.sides.len())?;
            if brush.sides.count < 6 {
                return Err(HullError::FewSides(record.index, brush.sides.count));
            }
        }
        for (index, patch) in self.patches.iter().enumerate() {
            patch.validate(index)?;
        }
        let sides = self.brushes.iter().map(|it| u64::from(it.sides.count));
        at_most(MAX_LISTED, "sides of brushes", sides.sum())
    }

    fn validate_lists(&self) -> Result<(), HullError> {
        for (record, &brush) in Record::each("leaf brush", &self.leaf_brushes) {
            record.names("brush", brush as usize, self.brushes.len())?;
        }
        for (record, &patch) in Record::each("leaf patch", &self.leaf_patches) {
            record.names("patch", patch as usize, self.patches.len())?;
        }
        let mut listed = 0;
        for (record, leaf) in Record::each("leaf", &self.leaves) {
            record.spans("leaf brush", leaf.brushes, self.leaf_brushes.len())?;
            record.spans("leaf patch", leaf.patches, self.leaf_patches.len())?;
            listed += u64::from(leaf.brushes.count) + u64::from(leaf.patches.count);
        }
        for (record, model) in Record::each("model", &self.models) {
            record.finite([model.min, model.max].as_flattened())?;
            record.spans("brush", model.brushes, self.brushes.len())?;
            record.spans("patch", model.patches, self.patches.len())?;
            listed += u64::from(model.brushes.count) + u64::from(model.patches.count);
        }
        at_most(
            MAX_LISTED,
            "brushes and patches in leaves and models",
            listed,
        )
    }

    fn validate_tree(&self) -> Result<(), HullError> {
        for (record, node) in Record::each("node", &self.nodes) {
            record.names("plane", node.plane as usize, self.planes.len())?;
            for child in node.children {
                match usize::try_from(child) {
                    Ok(child) => record.names("node", child, self.nodes.len())?,
                    Err(_) => record.names("leaf", !child as usize, self.leaves.len())?,
                }
            }
        }
        let mut seen = vec![false; self.nodes.len()];
        let (mut path, mut pending, mut listed) = (Vec::new(), vec![(0_i32, 0)], 0);
        while let Some((child, depth)) = pending.pop() {
            let Ok(node) = usize::try_from(child) else {
                let leaf = self.leaves[!child as usize];
                listed += u64::from(leaf.brushes.count) + u64::from(leaf.patches.count);
                continue;
            };
            path.truncate(depth);
            if std::mem::replace(&mut seen[node], true) {
                return Err(match path.contains(&node) {
                    true => HullError::Cycle(node),
                    false => HullError::Shared(node),
                });
            }
            if depth == MAX_DEPTH {
                return Err(HullError::TooDeep);
            }
            path.push(node);
            pending.extend(self.nodes[node].children.map(|child| (child, depth + 1)));
        }
        at_most(
            MAX_LISTED,
            "brushes and patches in the tree's leaves",
            listed,
        )
    }
}

impl Patch {
    pub(super) fn validate(&self, index: usize) -> Result<(), HullError> {
        let (width, points) = (self.width, self.points.len());
        if points > MAX_PATCH_POINTS {
            let (what, limit) = ("control points", MAX_PATCH_POINTS);
            return Err(HullError::OversizedPatch { index, what, limit });
        }
        let fits = |length: usize| length >= 3 && length % 2 == 1;
        let across = width as usize;
        if !(fits(across) && points.is_multiple_of(across) && fits(points / across)) {
            return Err(HullError::PatchShape {
                index,
                width,
                points,
            });
        }
        Record {
            kind: "patch",
            index,
        }
        .finite(self.points.as_flattened())
    }
}
