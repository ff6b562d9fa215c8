//! What the rules for maps look at: the source, and what they share of its roads and routes.

use std::collections::BTreeMap;

use chicane_map::{
    Map, Source,
    compile::{
        line::{self, Line},
        road::{Spline, Station},
    },
    source::{Block, Curve, Entity, Route, Setting, Shape},
};
use chicane_scene::{DVec3, Id, Mesh};

use crate::{
    ground::{Ground, around},
    survey::Survey,
    triangle::least,
};

pub struct Course<'a> {
    pub survey: &'a Survey<'a>,
    pub ground: &'a Ground<'a>,
    pub map: &'a Map,
    pub source: &'a Source,
    /// A metre, in the map's units.
    pub metre: f64,
    pub roads: BTreeMap<u32, Spline>,
    /// Each route's number, record and way.
    pub routes: Vec<(u32, &'a Route, Option<Line>)>,
}

/// A curve, and what it was compiled to.
pub struct CurvePiece<'a> {
    pub number: u32,
    pub curve: &'a Curve,
    pub block: &'a Block,
    pub mesh: &'a Mesh,
}

impl CurvePiece<'_> {
    /// Curves with equal keys differ only in where they are.
    pub fn key(&self) -> impl Ord + use<> {
        let (curve, size) = (self.curve, self.block.size);
        let numbers = [curve.turns, curve.hole, size.x, size.y, size.z];
        (curve.form as u8, curve.slices, numbers.map(f64::to_bits))
    }

    /// The start of a sentence about it.
    pub fn title(&self) -> String {
        let DVec3 { x, y, z } = (self.block.position * 100.0).round() / 100.0 + 0.0;
        format!("The curve at {x}, {y}, {z}")
    }
}

impl<'a> Course<'a> {
    pub fn new(survey: &'a Survey<'a>, map: &'a Map) -> Self {
        let source = map.source();
        let roads = source.pieces.iter().filter(|it| it.1.road().is_some());
        let roads = roads.filter_map(|(&number, _)| Some((number, Spline::of(source, number)?)));
        let roads = BTreeMap::from_iter(roads);
        let way = |route| line::among(source, route, roads.keys().copied());
        let routes = source.routes.iter();
        Self {
            survey,
            ground: &survey.ground,
            map,
            source,
            metre: survey.ground.metre,
            routes: Vec::from_iter(routes.map(|(&number, it)| (number, &**it, way(it)))),
            roads,
        }
    }

    /// Whether it came from a game that is played on foot, where nothing follows a road.
    pub fn is_on_foot(&self) -> bool {
        let is_sealed = self.source.rules.settings.get("sealed") == Some(&Setting::Bool(true));
        self.source.level().is_some() || (is_sealed && self.roads.is_empty())
    }

    /// Whether a grid's start tile gives the map a race, with no route or spawn of its own.
    pub fn has_tile_race(&self) -> bool {
        let scene = self.survey.scene;
        (scene.routes.iter()).any(|route| chicane_tiles::race::grid_of(scene, route).is_some())
    }

    /// The faces of a piece.
    pub fn mesh(&self, piece: u32) -> Option<&'a Mesh> {
        self.survey.scene.sectors.get(piece as usize)
    }

    pub fn block(&self, piece: u32) -> Option<&'a Block> {
        self.source.pieces.get(&piece)?.block()
    }

    pub fn curve(&self, number: u32) -> Option<CurvePiece<'a>> {
        let Shape::Curve { curve, block } = &self.source.pieces.get(&number)?.shape else {
            return None;
        };
        Some(CurvePiece {
            number,
            curve,
            block,
            mesh: self.mesh(number)?,
        })
    }

    pub fn curves(&self) -> impl Iterator<Item = CurvePiece<'a>> {
        (self.source.pieces.keys()).filter_map(|&number| self.curve(number))
    }

    pub fn entity(&self, number: Option<u32>) -> Option<&'a Entity> {
        self.source.entities.get(&number?).map(|it| &**it)
    }

    /// The entities of a sort, such as `spawn`.
    pub fn entities(&self, sort: &str) -> impl Iterator<Item = (Id, &'a Entity)> {
        let all = self.source.entities.iter();
        let alike = all.filter(move |it| it.1.purpose.sort() == sort);
        alike.map(|(&number, it)| (Id::Entity(number), &**it))
    }

    /// The road whose middle comes nearest to a point, if its edge is within reach, and the place.
    pub fn road_near(&self, point: DVec3, reach: f64) -> Option<(u32, Station)> {
        let near = self.ground.sectors_in(around(point, reach)).into_iter();
        let stations = near.filter_map(|number| {
            let spline = self.roads.get(&number)?;
            Some((number, spline.at(spline.nearest(point))))
        });
        let away = |it: &(u32, Station)| it.1.position.distance(point);
        least(
            stations.filter(|it| away(it) <= it.1.width / 2.0 + reach),
            away,
        )
    }
}

/// A thing in words, such as `gate "finish"`.
pub fn called(sort: &str, name: &str) -> String {
    match name.is_empty() {
        true => sort.replace('-', " "),
        false => format!("{} \"{name}\"", sort.replace('-', " ")),
    }
}
