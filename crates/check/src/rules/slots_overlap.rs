//! Two cars that would start in one place.

use chicane_scene::{Direction, Id};

use crate::{Problem, survey::Survey};

/// Less than a car's width.
const CLOSEST: f64 = 1.5;
/// A race has this many cars.
const SLOTS: usize = 8;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let mut problems = Vec::new();
    for way in Direction::ALL {
        let slots = survey.beside(Id::Start(way, 0)).take(SLOTS);
        let slots = Vec::from_iter(slots.map(|(id, slot)| (id, slot.position)));
        for (index, &(id, at)) in slots.iter().enumerate() {
            if let Some((other, _)) = slots[..index].iter().find(|it| it.1.distance(at) < CLOSEST) {
                let message = format!("The start slot overlaps {other}");
                problems.push(Problem::warning("slots-overlap", id, message).at(at));
            }
        }
    }
    problems
}
