//! A bounding volume hierarchy that follows edits without being built again.

use crate::{Bounds, Ray};

const NO_PARENT: u32 = u32::MAX;

/// A balanced tree of boxes over items numbered from 0, one item to a leaf.
#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    nodes: Vec<Node>,
    leaves: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    parent: u32,
    contents: Contents,
}

#[derive(Clone, Copy, Debug)]
enum Contents {
    Item(u32),
    Children([u32; 2]),
}

impl Hierarchy {
    /// A tree over these boxes.
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut items: Vec<(u32, Bounds)> = (0..).zip(boxes).collect();
        let mut tree = Self {
            nodes: Vec::with_capacity(items.len() * 2),
            leaves: vec![0; items.len()],
        };
        if !items.is_empty() {
            tree.build(&mut items, NO_PARENT);
        }
        tree
    }

    fn build(&mut self, items: &mut [(u32, Bounds)], parent: u32) -> u32 {
        let index = self.nodes.len() as u32;
        let bounds = items
            .iter()
            .fold(Bounds::EMPTY, |all, item| all.union(item.1));
        self.nodes.push(Node {
            bounds,
            parent,
            contents: Contents::Item(items[0].0),
        });
        if let [(item, _)] = items {
            self.leaves[*item as usize] = index;
            return index;
        }
        let axis = bounds.size().max_position();
        let middle = items.len() / 2;
        let along = |item: &(u32, Bounds)| item.1.min[axis] + item.1.max[axis];
        items.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
        let (low, high) = items.split_at_mut(middle);
        let children = [self.build(low, index), self.build(high, index)];
        self.nodes[index as usize].contents = Contents::Children(children);
        index
    }

    pub(crate) fn len(&self) -> usize {
        self.leaves.len()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.nodes.first().map_or(Bounds::EMPTY, |root| root.bounds)
    }

    /// Gives an item a new box, and fits the boxes above it.
    pub(crate) fn refit(&mut self, item: u32, mut bounds: Bounds) {
        let mut index = self.leaves[item as usize];
        while index != NO_PARENT {
            if let Contents::Children(children) = self.nodes[index as usize].contents {
                let [a, b] = children.map(|child| self.nodes[child as usize].bounds);
                bounds = a.union(b);
            }
            let node = &mut self.nodes[index as usize];
            node.bounds = bounds;
            index = node.parent;
        }
    }

    /// The items whose boxes touch `bounds`.
    pub fn touching(&self, bounds: Bounds) -> Vec<u32> {
        let mut found = Vec::new();
        if let Some(root) = self.nodes.first().filter(|it| it.bounds.touches(bounds)) {
            self.gather(root, &bounds, &mut found);
        }
        found
    }

    fn gather(&self, touched: &Node, bounds: &Bounds, found: &mut Vec<u32>) {
        match touched.contents {
            Contents::Item(item) => found.push(item),
            Contents::Children([low, high]) => {
                for child in [high, low].map(|it| &self.nodes[it as usize]) {
                    if child.bounds.touches(*bounds) {
                        self.gather(child, bounds, found);
                    }
                }
            }
        }
    }

    /// Offers `visit` the items along a ray, nearer boxes first. It may lower the limit.
    pub(crate) fn cast(&self, ray: Ray, limit: &mut f64, mut visit: impl FnMut(u32, &mut f64)) {
        let entry = |index: u32| (ray.enters(self.nodes[index as usize].bounds), index);
        let mut stack = Vec::with_capacity(32);
        stack.extend((!self.nodes.is_empty()).then(|| entry(0)));
        while let Some((distance, index)) = stack.pop() {
            match self.nodes[index as usize].contents {
                _ if distance >= *limit => {}
                Contents::Item(item) => visit(item, limit),
                Contents::Children(children) => {
                    let [a, b] = children.map(entry);
                    stack.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
                }
            }
        }
    }
}
