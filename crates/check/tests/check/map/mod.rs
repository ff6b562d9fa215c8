//! The same for maps.

mod land;
mod links;
mod pieces;
mod roads;
mod routes;
mod tiles;

use chicane_check::{Problem, Severity, Severity::*, check};
use chicane_map::{Map, Source, source::*};
use chicane_scene::{Changes, Content, DVec3, Edit, Id, Value};

const ROAD: Id = Id::Piece(0);
const ROUTE: Id = Id::Route(0);
const START: Id = Id::Entity(0);
const SPAWN: Id = Id::Entity(1);
const CHECKPOINT: Id = Id::Entity(2);

#[derive(Clone, Default)]
struct Subject(Map);

fn road(points: &[[f64; 3]], closed: bool, metre: f64) -> Subject {
    let handle = |point: &[f64; 3]| Handle {
        position: DVec3::from(*point) * metre,
        width: 18.0 * metre,
        ..Handle::default()
    };
    let road = Road {
        handles: points.iter().map(handle).collect(),
        closed,
        ..Road::default()
    };
    Subject::default().changed(|source| {
        source.identity.metres_per_unit = 1.0 / metre;
        source.add_piece(Shape::Road(road).into());
    })
}

fn unraced(metre: f64) -> Subject {
    let corners = [
        [0.0, 0.0, 0.0],
        [150.0, 0.0, 0.0],
        [150.0, 150.0, 6.0],
        [0.0, 150.0, 0.0],
    ];
    road(&corners, true, metre)
}

fn circuit() -> Subject {
    unraced(1.0).edit(Edit::AddRoute { road: ROAD })
}

fn block(position: [f64; 3], size: [f64; 3]) -> Block {
    Block {
        position: position.into(),
        size: size.into(),
        ..Block::default()
    }
}

/// A floor whose top is at 0, with a spawn on it.
fn yard() -> Subject {
    let floor = Subject::default().with(Shape::Box(block([0.0, 0.0, -1.0], [100.0, 100.0, 1.0])));
    floor.standing(Purpose::Spawn, [-45.0, -45.0, 0.0])
}

impl Subject {
    /// Changes the source as a hand might, with nothing kept in step.
    fn changed(self, change: impl FnOnce(&mut Source)) -> Self {
        let mut source = self.0.source().clone();
        change(&mut source);
        Self(Map::new(&source).unwrap())
    }

    fn rerouted(self, change: impl FnOnce(&mut Route)) -> Self {
        self.changed(|it| change(std::sync::Arc::make_mut(it.routes.get_mut(&0).unwrap())))
    }

    fn with(self, shape: Shape) -> Self {
        self.changed(|source| _ = source.add_piece(shape.into()))
    }

    fn standing(self, purpose: Purpose, position: impl Into<DVec3>) -> Self {
        let entity = Entity {
            position: position.into(),
            purpose,
            ..Entity::default()
        };
        self.changed(|source| _ = source.add_entity(entity))
    }

    #[track_caller]
    fn edit(mut self, edit: Edit) -> Self {
        self.0.edit(&edit, &mut Changes::default()).unwrap();
        self
    }

    fn shift(self, id: Id, by: [f64; 3]) -> Self {
        let (ids, by) = (vec![id], by.into());
        self.edit(Edit::Move { ids, by })
    }

    fn set(self, id: Id, field: &str, value: impl Into<Value>) -> Self {
        self.edit(Edit::set([id], field, value))
    }

    fn place(&self, id: Id) -> DVec3 {
        self.0.source().entities[&id.index().unwrap()].position
    }

    fn problems(&self) -> Vec<Problem> {
        check(&self.0, &self.0.read_scene())
    }

    /// The one problem that the map has.
    #[track_caller]
    fn has(&self, rule: &str, severity: Severity, id: Id, words: &str) -> Problem {
        let problems = self.problems();
        let is_it = |it: &Problem| {
            (it.rule, it.severity, it.id) == (rule, severity, id) && it.message.contains(words)
        };
        assert!(problems.len() == 1 && is_it(&problems[0]), "{problems:#?}");
        problems[0].clone()
    }

    #[track_caller]
    fn is_sound(&self) {
        assert_eq!(self.problems(), []);
    }

    /// The map has this one problem, and none after its fix.
    #[track_caller]
    fn mends(self, rule: &str, severity: Severity, id: Id, words: &str) {
        let fix = self.has(rule, severity, id, words).fix.expect("a fix");
        self.edit(fix.edit).is_sound();
    }
}

#[test]
fn an_empty_map_only_lacks_a_spawn() {
    Subject::default().has("missing-spawn", Warning, Id::Map, "no spawn");
    yard().is_sound();
}

#[test]
fn a_road_is_offered_a_route_and_is_then_sound_in_any_unit() {
    for metre in [1.0, 32.0, 0.125] {
        unraced(metre).mends("incomplete-route", Warning, ROAD, "no route");
    }
    let sprint = road(
        &[[0.0; 3], [200.0, 40.0, 10.0], [400.0, 0.0, 0.0]],
        false,
        1.0,
    );
    sprint.mends("incomplete-route", Warning, ROAD, "no route");
}
