//! A bounding volume hierarchy. It never misses an item, so no answer depends on its shape.

use glam::{Vec3, Vec3A};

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

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// A leaf holds `count` items from `first`. Otherwise `first` and the next are its children.
#[derive(Clone, Copy)]
struct Node {
    extent: Extent,
    first: u32,
    count: u32,
}

/// Items, found by their boxes.
pub(crate) struct Tree<T> {
    nodes: Vec<Node>,
    items: Vec<(Extent, T)>,
}

const DEPTH: usize = 64;
const LEAF: usize = 4;
const BINS: usize = 12;

impl<T> Tree<T> {
    /// Leaves out whatever has no finite box.
    pub fn new(items: impl IntoIterator<Item = (Extent, T)>) -> Self {
        let mut items = Vec::from_iter(items.into_iter().filter(|item| item.0.is_finite()));
        let node = |items: &[(Extent, T)], first: usize| Node {
            extent: items.iter().fold(Extent::EMPTY, |all, it| all.union(it.0)),
            first: first as u32,
            count: items.len() as u32,
        };
        let mut nodes = vec![node(&items, 0)];
        let mut open = vec![(0, 1)];
        while let Some((index, depth)) = open.pop() {
            let (first, next) = (nodes[index].first as usize, nodes.len());
            let own = &mut items[first..][..nodes[index].count as usize];
            if own.len() > LEAF && depth < DEPTH - 1 {
                let middle = divide(own);
                nodes.extend([
                    node(&own[..middle], first),
                    node(&own[middle..], first + middle),
                ]);
                (nodes[index].first, nodes[index].count) = (next as u32, 0);
                open.extend([(next, depth + 1), (next + 1, depth + 1)]);
            }
        }
        Self { nodes, items }
    }

    /// Offers each item whose box is `wanted`, until `found` is true of one.
    #[inline(always)]
    pub fn any(&self, wanted: impl Fn(Extent) -> bool, mut found: impl FnMut(&T) -> bool) -> bool {
        let mut stack = [0; DEPTH + 1];
        let mut height = usize::from(!self.items.is_empty());
        while height > 0 {
            height -= 1;
            let node = &self.nodes[stack[height] as usize];
            if !wanted(node.extent) {
                continue;
            }
            if node.count == 0 {
                (stack[height], stack[height + 1]) = (node.first, node.first + 1);
                height += 2;
            }
            for index in node.first..node.first + node.count {
                let (extent, item) = &self.items[index as usize];
                if wanted(*extent) && found(item) {
                    return true;
                }
            }
        }
        false
    }

    /// Visits each item whose box touches this one.
    pub fn touching(&self, extent: Extent, mut visit: impl FnMut(&T)) {
        self.any(
            |other| other.touches(extent),
            |item| {
                visit(item);
                false
            },
        );
    }
}

/// Reorders the items into two sets of little surface, and returns where the second starts.
fn divide<T>(items: &mut [(Extent, T)]) -> usize {
    let centre = |item: &(Extent, T)| Vec3::from(item.0.min + item.0.max);
    let centres = Extent::of(items.iter().map(centre));
    let size = centres.max - centres.min;
    let axis = size.max_position();
    let (low, scale) = (centres.min[axis], BINS as f32 / size[axis]);
    let bin = |item: &(Extent, T)| (((centre(item)[axis] - low) * scale) as usize).min(BINS - 1);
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
