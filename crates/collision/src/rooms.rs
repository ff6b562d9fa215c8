//! Whether walls seal some points off from the outside, and if not, the way out.

mod cells;

use std::{cmp::Reverse, collections::BinaryHeap};

use chicane_scene::DVec3;

use crate::Brush;
use cells::Cells;

/// How far the way out keeps from the walls, where there is room.
const CLEARANCE: f64 = 8.0;

/// The space that can be reached from some points, in Quake's units.
pub struct Rooms {
    cells: Cells,
    is_reached: Vec<bool>,
}

/// A way from a point to the outside that passes through no wall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// The number of the point that has the shortest way.
    pub start: usize,
    /// From that point to beyond every wall.
    pub path: Vec<DVec3>,
}

/// How the flood came to a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Arrival {
    Start(usize),
    /// From this cell, through this one of its doors.
    Door(usize, usize),
}

impl Rooms {
    /// Floods the space between the walls from each point that is not inside one.
    pub fn flood(walls: &[&Brush], starts: &[DVec3]) -> Result<Self, Leak> {
        let cells = Cells::new(walls, starts);
        let mut arrivals = vec![None; cells.doors.len()];
        let place = |arrival| match arrival {
            Arrival::Start(start) => starts[start],
            Arrival::Door(cell, door) => cells.doors[cell][door].middle,
        };
        let first = starts.iter().enumerate().filter_map(|(start, &point)| {
            Some(Reverse((
                0,
                Some(cells.open_at(point)?),
                Arrival::Start(start),
            )))
        });
        let mut open = BinaryHeap::from_iter(first);
        while let Some(Reverse((way, cell, mut arrival))) = open.pop() {
            let Some(cell) = cell else {
                let mut path = Vec::new();
                loop {
                    path.insert(0, place(arrival));
                    match arrival {
                        Arrival::Start(start) => return Err(Leak { start, path }),
                        Arrival::Door(from, _) => {
                            arrival = arrivals[from].unwrap_or(arrival);
                            // A cell is convex, but the line between two of its doors may run along a wall.
                            let between = path[0].midpoint(place(arrival));
                            path.insert(0, between.move_towards(cells.middles[&from], CLEARANCE));
                        }
                    }
                }
            };
            if arrivals[cell].is_none() {
                arrivals[cell] = Some(arrival);
                open.extend(cells.doors[cell].iter().enumerate().map(|(number, door)| {
                    let way = way + place(arrival).distance(door.middle).ceil() as u64;
                    Reverse((way, door.to, Arrival::Door(cell, number)))
                }));
            }
        }
        let is_reached = arrivals.iter().map(Option::is_some).collect();
        Ok(Self { cells, is_reached })
    }

    /// Whether every point was inside a wall.
    pub fn is_empty(&self) -> bool {
        !self.is_reached.contains(&true)
    }

    /// Whether the flood came to a point.
    pub fn holds(&self, point: DVec3) -> bool {
        (self.cells.open_at(point)).is_some_and(|cell| self.is_reached[cell])
    }

    /// Whether the flood came to any part of the front of a convex polygon.
    pub fn faces(&self, polygon: &[DVec3], normal: DVec3) -> bool {
        let lifted = polygon.iter().map(|&it| it + normal * 0.5).collect();
        let mut parts = self.cells.parts(0, lifted, normal);
        parts.any(|(cell, _)| self.is_reached[cell])
    }
}
