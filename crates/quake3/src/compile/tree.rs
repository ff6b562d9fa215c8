//! Nodes and leaves, and the lists that say what reaches into each leaf.

use std::collections::BTreeMap;

use chicane_collision::{Occupant, Partition, Plane};
use chicane_scene::{Bounds, DVec3};

use super::{
    Brush, Plan, Shapes,
    solids::{self, Planes},
    surfaces::Drawn,
};
use crate::bsp::{self, Bsp, Leaf, Node, Run};

/// What a trace pays for a patch, counted in brushes.
const PATCH_COST: f64 = 4.0;
/// A patch's collision reaches 1 past its control points, and a trace stops an eighth short.
const MARGIN: f64 = 1.25;

/// Gives an empty level its world and its tree.
pub(super) fn plant(
    bsp: &mut Bsp,
    plan: &Plan,
    brushes: Vec<bsp::Brush>,
    drawn: Vec<Drawn>,
    planes: &mut Planes,
) {
    let world = &plan.world;
    let patches = world.patches.iter();
    let patches = patches.filter(|it| plan.shaders[it.finish.shader as usize].contents != 0);
    let patches = patches.map(|patch| Occupant {
        bounds: patch.bounds().grown(DVec3::splat(MARGIN)),
        planes: &[],
        cost: PATCH_COST,
    });
    let occupants = Vec::from_iter(world.brushes.iter().map(occupant).chain(patches));
    let mut partition = Partition::new(&occupants);
    if let Partition::Cell(_) = partition {
        // The root must be a node.
        let halves = Box::new([partition, Partition::Cell(Vec::new())]);
        let (axis, at) = (2, -super::REACH - 2.0);
        partition = Partition::Split { axis, at, halves };
    }

    let boxes = occupants.iter().map(|it| it.bounds);
    let solid = boxes.fold(Bounds::EMPTY, Bounds::union);
    let seen = drawn.iter().fold(solid, |all, it| all.union(it.1));
    let seen = (seen.union(Bounds::of([DVec3::ZERO]))).grown(DVec3::splat(16.0));
    let mut model = solids::model(solid, DVec3::ZERO);
    model.brushes = Run::append(&mut bsp.brushes, brushes);
    bsp.models.push(model);
    // As in every other compiler's levels, leaf 0 is not used.
    bsp.leaves.push(Leaf::default());
    write(bsp, &partition, seen, &world.brushes, planes);
    add_surfaces(bsp, drawn);
}

fn occupant(brush: &Brush) -> Occupant<'_> {
    Occupant {
        bounds: brush.shape.bounds,
        planes: &brush.shape.planes[6..],
        cost: 1.0,
    }
}

/// Writes a node or leaf, and returns what its parent calls it.
fn write(bsp: &mut Bsp, part: &Partition, cell: Bounds, all: &[Brush], planes: &mut Planes) -> i32 {
    let min = cell.min.floor().as_ivec3().to_array();
    let max = cell.max.ceil().as_ivec3().to_array();
    match part {
        Partition::Cell(members) => {
            let members = members.iter().copied();
            let members = members.filter(|&it| (it as usize) < all.len());
            let fills = |brush: &Brush| {
                let holds = |it: &Plane| cell.corners().iter().all(|&at| it.height(at) <= 0.0);
                brush.is_opaque && brush.shape.planes.iter().all(holds)
            };
            // With one cluster and no visibility lump, everything sees everything.
            let cluster = -i32::from(members.clone().any(|it| fills(&all[it as usize])));
            bsp.leaves.push(Leaf {
                cluster,
                area: cluster,
                min,
                max,
                surfaces: Run::default(),
                brushes: Run::append(&mut bsp.leaf_brushes, members),
            });
            -(bsp.leaves.len() as i32)
        }
        &Partition::Split {
            axis,
            at,
            ref halves,
        } => {
            let (normal, distance) = (DVec3::AXES[axis], at);
            let (number, plane) = (
                bsp.nodes.len(),
                planes.number(bsp, Plane { normal, distance }),
            );
            bsp.nodes.push(Node {
                plane,
                children: [0; 2],
                min,
                max,
            });
            let (mut cells, at) = ([cell; 2], at.max(cell.min[axis]));
            (cells[0].min[axis], cells[1].max[axis]) = (at, at);
            bsp.nodes[number].children =
                [0, 1].map(|half| write(bsp, &halves[half], cells[half], all, planes));
            number as i32
        }
    }
}

/// Adds to the world of a level that has its tree.
pub(super) fn add_to_world(
    bsp: &mut Bsp,
    world: &Shapes,
    brushes: Vec<bsp::Brush>,
    drawn: Vec<Drawn>,
) {
    let added = make_room(
        &mut bsp.models,
        |it| &mut it.brushes,
        &mut bsp.leaf_brushes,
        brushes.len(),
    );
    bsp.brushes
        .splice(added.first as usize..added.first as usize, brushes);
    for fog in bsp
        .fogs
        .iter_mut()
        .filter(|it| it.brush >= added.first as i32)
    {
        fog.brush = fog.brush.saturating_add_unsigned(added.count);
    }
    let boxes = world.brushes.iter().map(|it| it.shape.bounds);
    for (leaf, more) in by_leaf(bsp, (added.first..).zip(boxes)) {
        lengthen(&mut bsp.leaves[leaf].brushes, &mut bsp.leaf_brushes, more);
    }
    add_surfaces(bsp, drawn);
}

fn add_surfaces(bsp: &mut Bsp, drawn: Vec<Drawn>) {
    let added = make_room(
        &mut bsp.models,
        |it| &mut it.surfaces,
        &mut bsp.leaf_surfaces,
        drawn.len(),
    );
    let at = added.first as usize;
    bsp.surfaces.splice(at..at, drawn.iter().map(|it| it.0));
    for (leaf, more) in by_leaf(bsp, (added.first..).zip(drawn.iter().map(|it| it.1))) {
        lengthen(&mut bsp.leaves[leaf].surfaces, &mut bsp.leaf_surfaces, more);
    }
}

/// Lengthens a run of the world's, renumbers what follows it, and returns the new numbers.
fn make_room(
    models: &mut [bsp::Model],
    run: fn(&mut bsp::Model) -> &mut Run,
    listed: &mut [u32],
    count: usize,
) -> Run {
    let (world, count) = (run(&mut models[0]), count as u32);
    let first = world.range().end as u32;
    if count > 0 {
        *world = (world.range().start..(first + count) as usize).into();
    }
    let others = models[1..].iter_mut().map(|model| &mut run(model).first);
    let later = others.chain(listed).filter(|it| **it >= first);
    later.for_each(|number| *number = number.saturating_add(count));
    Run { first, count }
}

/// Writes a list again at the end of its lump, with more in it.
fn lengthen(run: &mut Run, lump: &mut Vec<u32>, more: Vec<u32>) {
    let old = run.of(lump).to_vec();
    *run = Run::append(lump, old.into_iter().chain(more));
}

fn by_leaf(bsp: &Bsp, things: impl Iterator<Item = (u32, Bounds)>) -> BTreeMap<usize, Vec<u32>> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for (number, bounds) in things {
        for leaf in leaves_near(bsp, bounds) {
            lists.entry(leaf).or_default().push(number);
        }
    }
    lists
}

fn leaves_near(bsp: &Bsp, bounds: Bounds) -> impl Iterator<Item = usize> {
    let (middle, half) = (bounds.centre(), bounds.size() / 2.0 + MARGIN);
    let mut pending = vec![0];
    std::iter::from_fn(move || {
        loop {
            let child: i32 = pending.pop()?;
            let Ok(node) = usize::try_from(child).map(|it| &bsp.nodes[it]) else {
                return Some(!child as usize);
            };
            let plane = bsp.planes[node.plane as usize];
            let normal = DVec3::from(plane.normal.map(f64::from));
            let height = normal.dot(middle) - f64::from(plane.distance);
            let reach = normal.abs().dot(half);
            pending.extend((height > -reach).then_some(node.children[0]));
            pending.extend((height < reach).then_some(node.children[1]));
        }
    })
}

/// Whether some of a box is in the part of a level that the game draws.
pub fn is_in_view(bsp: &Bsp, bounds: Bounds) -> bool {
    leaves_near(bsp, bounds).any(|leaf| bsp.leaves[leaf].cluster >= 0)
}
