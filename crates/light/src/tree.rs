//! A bounding volume hierarchy. It never misses an item, so no answer depends on its shape.

use std::{array, ops::Range};

use glam::{BVec4A, Vec3, Vec3A, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Extent {
    pub const EMPTY: Self = Self {
        min: Vec3A::INFINITY,
        max: Vec3A::NEG_INFINITY,
    };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self {
            min: point.into(),
            max: point.into(),
        });
        boxes.fold(Self::EMPTY, Self::union)
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Larger by `margin` each way, and by more than rounding can lose.
    pub fn grown(self, margin: f32) -> Self {
        let margin = self.min.abs().max(self.max.abs()) * 2e-6 + (margin + 1e-3);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// Four boxes, axis by axis, so that one instruction serves them all.
#[derive(Clone, Copy)]
pub(crate) struct Boxes {
    pub min: [Vec4; 3],
    pub max: [Vec4; 3],
}

impl Boxes {
    fn new(extents: [Extent; WIDTH]) -> Self {
        Self {
            min: array::from_fn(|axis| extents.map(|it| it.min[axis]).into()),
            max: array::from_fn(|axis| extents.map(|it| it.max[axis]).into()),
        }
    }

    /// Four times the same box.
    pub fn splat(extent: Extent) -> Self {
        Self::new([extent; WIDTH])
    }

    #[inline(always)]
    pub fn touch(&self, other: &Self) -> BVec4A {
        let along =
            |it: usize| self.min[it].cmple(other.max[it]) & other.min[it].cmple(self.max[it]);
        along(0) & along(1) & along(2)
    }
}

/// Some of the searches that go through a tree together, a bit each.
pub(crate) type Searches = u32;

struct Node {
    boxes: Boxes,
    /// Indices of items, and then of nodes.
    children: [u32; WIDTH],
    items: u8,
    count: u8,
}

/// Items, found by their boxes.
pub(crate) struct Tree<T> {
    /// The root is last.
    nodes: Vec<Node>,
    items: Vec<T>,
}

/// An item's box and index.
type Entry = (Extent, u32);

const WIDTH: usize = 4;
/// Deeper nodes are halved blindly, so that no scene can exhaust the stack.
const DEPTH: usize = 32;
const BINS: usize = 12;

impl<T> Tree<T> {
    /// Leaves out whatever has no finite box.
    pub fn new(items: impl IntoIterator<Item = (Extent, T)>) -> Self {
        let finite = items.into_iter().filter(|item| item.0.is_finite());
        let numbered = finite.zip(0..).map(|(it, index)| ((it.0, index), it.1));
        let (mut entries, items): (Vec<Entry>, _) = numbered.unzip();
        let mut nodes = Vec::with_capacity(entries.len() / 2);
        add_node(&mut nodes, &mut entries, 0);
        Self { nodes, items }
    }

    /// `wanted` says which of some searches want each of four boxes. Each item is offered to those
    /// that want it, until `found` ends them. Returns all that were ended.
    #[inline(always)]
    pub fn search(
        &self,
        searches: Searches,
        wanted: impl Fn(&Boxes, Searches) -> [Searches; WIDTH],
        mut found: impl FnMut(&T, Searches) -> Searches,
    ) -> Searches {
        self.descend(self.nodes.len() - 1, searches, &wanted, &mut found)
    }

    fn descend(
        &self,
        node: usize,
        searches: Searches,
        wanted: &impl Fn(&Boxes, Searches) -> [Searches; WIDTH],
        found: &mut impl FnMut(&T, Searches) -> Searches,
    ) -> Searches {
        let (node, mut ended) = (&self.nodes[node], 0);
        let wanting = wanted(&node.boxes, searches);
        let any = (0..WIDTH).fold(0, |any, it| any | u32::from(wanting[it] != 0) << it);
        for place in bits(any & ((1 << node.count) - 1)) {
            let child = node.children[place] as usize;
            ended |= match wanting[place] & !ended {
                0 => 0,
                searches if place < node.items.into() => found(&self.items[child], searches),
                searches => self.descend(child, searches, wanted, found),
            };
        }
        ended
    }

    /// Visits each item whose box touches this one.
    pub fn touching(&self, extent: Extent, mut visit: impl FnMut(&T)) {
        let own = Boxes::splat(extent);
        let found = |item: &T, _| {
            visit(item);
            0
        };
        self.search(1, |boxes, _| boxes.touch(&own).into(), found);
    }
}

/// The places of the bits that are set.
#[inline(always)]
pub(crate) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Adds the node over some entries, after those below it, and returns its box and index.
fn add_node(nodes: &mut Vec<Node>, entries: &mut [Entry], depth: usize) -> Entry {
    let mut parts = share_out(entries, depth);
    // An item may end a search more cheaply than a node.
    parts.sort_by_key(|it| it.len() != 1);
    let mut children = [(Extent::EMPTY, 0); WIDTH];
    for (child, part) in children.iter_mut().zip(parts.clone()) {
        match &mut entries[part] {
            [] => {}
            [only] => *child = *only,
            several => *child = add_node(nodes, several, depth + 1),
        }
    }
    nodes.push(Node {
        boxes: Boxes::new(children.map(|it| it.0)),
        children: children.map(|it| it.1),
        items: parts.iter().filter(|it| it.len() == 1).count() as u8,
        count: parts.iter().filter(|it| !it.is_empty()).count() as u8,
    });
    let extent = children
        .iter()
        .fold(Extent::EMPTY, |all, it| all.union(it.0));
    (extent, nodes.len() as u32 - 1)
}

/// Reorders entries into a part for each child of their node. Empty parts come last.
fn share_out(entries: &mut [Entry], depth: usize) -> [Range<usize>; WIDTH] {
    let count = entries.len();
    if count <= WIDTH {
        return array::from_fn(|it| it.min(count)..(it + 1).min(count));
    }
    let mut parts = array::from_fn(|it| 0..if it == 0 { count } else { 0 });
    for next in 1..WIDTH {
        let longest = (0..next).max_by_key(|&it| parts[it].len()).unwrap_or(0);
        let Range { start, end } = parts[longest];
        let middle = match depth < DEPTH {
            true => start + divide(&mut entries[start..end]),
            false => start.midpoint(end),
        };
        (parts[longest], parts[next]) = (start..middle, middle..end);
    }
    parts
}

/// Reorders the items into two sets of little surface, and returns where the second starts.
fn divide(items: &mut [Entry]) -> usize {
    let centre = |item: &Entry| Vec3::from(item.0.min + item.0.max);
    let centres = Extent::of(items.iter().map(centre));
    let size = centres.max - centres.min;
    let axis = size.max_position();
    let (low, scale) = (centres.min[axis], BINS as f32 / size[axis]);
    let bin = |item: &Entry| (((centre(item)[axis] - low) * scale) as usize).min(BINS - 1);
    let mut bins = [(Extent::EMPTY, 0); BINS];
    for item in &*items {
        let (extent, count) = &mut bins[bin(item)];
        (*extent, *count) = (extent.union(item.0), *count + 1);
    }
    let mut costs = [0.0; BINS];
    let (mut before, mut after) = ((Extent::EMPTY, 0), (Extent::EMPTY, 0));
    for cut in 1..BINS {
        before = (before.0.union(bins[cut - 1].0), before.1 + bins[cut - 1].1);
        after = (
            after.0.union(bins[BINS - cut].0),
            after.1 + bins[BINS - cut].1,
        );
        costs[cut] += before.0.area() * before.1 as f32;
        costs[BINS - cut] += after.0.area() * after.1 as f32;
    }
    let cut = (1..BINS)
        .min_by(|&a, &b| costs[a].total_cmp(&costs[b]))
        .unwrap_or(1);
    let mut middle = 0;
    for index in 0..items.len() {
        if bin(&items[index]) < cut {
            items.swap(index, middle);
            middle += 1;
        }
    }
    match middle == 0 || middle == items.len() {
        true => items.len() / 2,
        false => middle,
    }
}
