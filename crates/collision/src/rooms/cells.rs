//! Cuts space along every side of every wall, so that each cell is either open or solid.

use std::collections::HashMap;

use chicane_scene::{Bounds, DVec3, Hierarchy};

use crate::{Brush, Plane, brush::square};

/// A corner this near to a plane is on it.
const ON: f64 = 0.01;
/// A crack or a door that is narrower than this is shut.
const SHUT: f64 = 0.1;
/// How far the outside begins beyond the walls.
const MARGIN: f64 = 128.0;
/// A cell with more sides in it is first halved, which keeps the tree shallow.
const CROWD: usize = 48;

type Polygon = Vec<DVec3>;
type Face = (Plane, Polygon);

#[derive(Clone, Copy)]
enum Node {
    /// The node in front of the plane. The one behind follows it.
    Split(Plane, usize),
    Cell {
        is_open: bool,
    },
}

pub(super) struct Door {
    /// `None` for the outside.
    pub to: Option<usize>,
    pub middle: DVec3,
}

/// A cell has the number of its node.
pub(super) struct Cells {
    nodes: Vec<Node>,
    pub doors: Vec<Vec<Door>>,
    /// Of the open cells.
    pub middles: HashMap<usize, DVec3>,
}

impl Cells {
    pub fn new(walls: &[&Brush], starts: &[DVec3]) -> Self {
        let (mut faces, mut boxes) = (Vec::new(), Vec::new());
        for wall in walls {
            let polygons = wall.polygons();
            boxes.push(Bounds::of(polygons.concat()));
            let sides = wall
                .sides
                .iter()
                .zip(polygons)
                .filter(|it| !it.1.is_empty());
            faces.extend(sides.filter_map(|(side, polygon)| Some((side.plane()?, polygon))));
        }
        let all = Bounds::of(starts.iter().copied().chain([DVec3::ZERO]));
        let all = boxes.iter().copied().fold(all, Bounds::union);
        let reach = (all.min.abs().max(all.max.abs()) + MARGIN).length() * 2.0;
        let outside = faces_of_box(all.min - MARGIN, all.max + MARGIN, reach);
        let nearby = Hierarchy::new(boxes.into_iter());
        let is_open = |point: DVec3| {
            let mut near = nearby.touching(Bounds::of([point - SHUT, point + SHUT]));
            near.retain(|&wall| walls[wall as usize].contains(point, SHUT));
            near.is_empty()
        };

        let (mut nodes, mut cuts) = (vec![Node::Cell { is_open: false }], Vec::new());
        let mut middles = HashMap::new();
        let mut pending = vec![(0, outside.clone(), faces)];
        while let Some((node, shell, faces)) = pending.pop() {
            let corners = Vec::from_iter(shell.iter().flat_map(|it| &it.1).copied());
            if faces.is_empty() || corners.is_empty() {
                let is_open = !corners.is_empty() && is_open(middle(&corners));
                nodes[node] = Node::Cell { is_open };
                middles.extend(is_open.then(|| (node, middle(&corners))));
                continue;
            }
            let (plane, front) = (splitter(&faces), nodes.len());
            let cut = within(plane, shell.iter().map(|it| it.0), reach);
            nodes[node] = Node::Split(plane, front);
            nodes.extend([Node::Cell { is_open: false }; 2]);
            let halves = shared_out(shell, plane).into_iter();
            let halves = halves.zip(shared_out(faces, plane));
            for (half, (mut shell, faces)) in halves.enumerate() {
                shell.push(([flipped(plane), plane][half], cut.clone()));
                pending.push((front + half, shell, faces));
            }
            cuts.push((front, plane.normal, cut));
        }

        let mut cells = Self {
            nodes,
            doors: Vec::new(),
            middles,
        };
        cells.doors = cells.find_doors(cuts, outside);
        cells
    }

    fn find_doors(&self, cuts: Vec<(usize, DVec3, Polygon)>, rim: Vec<Face>) -> Vec<Vec<Door>> {
        let mut doors = Vec::from_iter(self.nodes.iter().map(|_| Vec::new()));
        let mut add = |from: usize, to, polygon: &Polygon| {
            let middle = middle(polygon);
            doors[from].extend((width(polygon) > SHUT).then_some(Door { to, middle }));
        };
        for (front, normal, cut) in cuts {
            for (one, part) in self.parts(front, cut, normal) {
                for (other, door) in self.parts(front + 1, part, -normal) {
                    add(one, Some(other), &door);
                    add(other, Some(one), &door);
                }
            }
        }
        for (plane, polygon) in rim {
            (self.parts(0, polygon, -plane.normal)).for_each(|it| add(it.0, None, &it.1));
        }
        doors
    }

    /// The cell of a point, if it is open.
    pub fn open_at(&self, point: DVec3) -> Option<usize> {
        let mut node = 0;
        loop {
            match self.nodes[node] {
                Node::Split(plane, front) => node = front + usize::from(plane.height(point) < 0.0),
                Node::Cell { is_open } => return is_open.then_some(node),
            }
        }
    }

    /// The parts of a polygon that face each open cell under a node.
    pub fn parts(
        &self,
        node: usize,
        polygon: Polygon,
        normal: DVec3,
    ) -> impl Iterator<Item = (usize, Polygon)> {
        let mut pending = vec![(node, polygon)];
        std::iter::from_fn(move || {
            loop {
                let (node, polygon) = pending.pop()?;
                match self.nodes[node] {
                    _ if polygon.is_empty() => {}
                    Node::Cell { is_open: false } => {}
                    Node::Cell { is_open: true } => return Some((node, polygon)),
                    Node::Split(plane, front) if sides(&polygon, plane) == [false; 2] => {
                        let is_behind = plane.normal.dot(normal) < 0.0;
                        pending.push((front + usize::from(is_behind), polygon));
                    }
                    Node::Split(plane, front) => {
                        pending.extend((front..).zip(split(polygon, plane)));
                    }
                }
            }
        })
    }
}

fn flipped(Plane { normal, distance }: Plane) -> Plane {
    Plane {
        normal: -normal,
        distance: -distance,
    }
}

fn middle(corners: &[DVec3]) -> DVec3 {
    corners.iter().sum::<DVec3>() / corners.len() as f64
}

/// Twice the area over the girth, which for a strip is its width.
fn width(polygon: &[DVec3]) -> f64 {
    let edges = || polygon.iter().zip(polygon.iter().cycle().skip(1));
    let area = edges().map(|(a, b)| (a - polygon[0]).cross(b - polygon[0]));
    area.sum::<DVec3>().length() / edges().map(|(a, b)| a.distance(*b)).sum::<f64>()
}

/// The part of a plane that is behind all the others.
fn within(plane: Plane, others: impl Iterator<Item = Plane>, reach: f64) -> Polygon {
    let mut polygon = square(plane, reach);
    others.for_each(|other| other.cut(&mut polygon));
    polygon
}

fn faces_of_box(min: DVec3, max: DVec3, reach: f64) -> Vec<Face> {
    let sides = DVec3::AXES.map(|axis| [(axis, axis.dot(max)), (-axis, -axis.dot(min))]);
    let planes =
        (sides.as_flattened().iter()).map(|&(normal, distance)| Plane { normal, distance });
    let face = |plane| (plane, within(plane, planes.clone(), reach));
    planes.clone().map(face).collect()
}

/// Whether a polygon reaches in front of a plane, and behind it.
fn sides(polygon: &[DVec3], plane: Plane) -> [bool; 2] {
    let heights = polygon.iter().map(|&corner| plane.height(corner));
    heights.fold([false; 2], |[front, back], height| {
        [front || height > ON, back || height < -ON]
    })
}

/// The parts in front and behind. A polygon that lies in the plane has neither.
fn split(mut polygon: Polygon, plane: Plane) -> [Polygon; 2] {
    match sides(&polygon, plane) {
        [false, false] => Default::default(),
        [true, false] => [polygon, Vec::new()],
        [false, true] => [Vec::new(), polygon],
        [true, true] => {
            let mut front = polygon.clone();
            flipped(plane).cut(&mut front);
            plane.cut(&mut polygon);
            [front, polygon]
        }
    }
}

fn shared_out(faces: Vec<Face>, plane: Plane) -> [Vec<Face>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    for (own, polygon) in faces.into_iter().filter(|it| it.0 != plane) {
        for (half, part) in halves.iter_mut().zip(split(polygon, plane)) {
            half.extend((!part.is_empty()).then_some((own, part)));
        }
    }
    halves
}

/// The plane that cuts few faces and parts them evenly. There is at least one face.
fn splitter(faces: &[Face]) -> Plane {
    let around = Bounds::of(faces.iter().flat_map(|it| &it.1).copied());
    let axis = around.size().max_position();
    if faces.len() > CROWD && around.size()[axis] > 1024.0 {
        let (normal, distance) = (
            DVec3::AXES[axis],
            (around.centre()[axis] / 64.0).round() * 64.0,
        );
        return Plane { normal, distance };
    }
    let badness = |plane: &Plane| {
        let (mut lean, mut cost) = (0, 0);
        for (_, polygon) in faces {
            match sides(polygon, *plane) {
                [true, true] => cost += 4,
                [false, false] => cost -= 2,
                [front, _] => lean += if front { 1 } else { -1 },
            }
        }
        cost + i32::abs(lean) + 4 * i32::from(plane.normal.abs().max_element() < 1.0)
    };
    let offers = faces.iter().step_by(faces.len().div_ceil(8)).map(|it| it.0);
    offers.min_by_key(badness).unwrap_or(faces[0].0)
}
