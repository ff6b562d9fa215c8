//! A city's buildings: one on each lot that is dry, fairly level and clear of the roads. Low ones
//! are houses with pitched roofs, and tall ones have a narrower top.
//!
//! The lots are one grid over the whole land, so no two buildings meet, and each is decided alone.

use chicane_scene::{DVec2, DVec3};

use super::{Chunk, Cover, field::Field, painter::dice, rect::Rect, skin::Skin};
use crate::City;

/// Three fit along the finest chunk's side.
const LOT_METRES: f64 = 64.0 / 3.0;
/// The range of half a building's side. However it is turned, it stays on its lot.
const HALF_SIDE_METRES: [f64; 2] = [4.5, 7.5];
const PAVEMENT_METRES: f64 = 2.0;
const STOREY_METRES: f64 = 4.0;
/// The most that the ground may differ under one building.
const UNEVEN_METRES: f64 = 8.0;
const FOOTING_METRES: f64 = 1.5;
/// The length over which the picture of a wall repeats.
const REPEAT_METRES: f64 = 16.0;
/// A house has at most this many storeys, and a tower at least this many.
const HOUSE_STOREYS: f64 = 2.0;
const TOWER_STOREYS: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Town {
    middle: DVec2,
    radius: f64,
    most_storeys: f64,
    is_hub: bool,
}

impl From<&City> for Town {
    fn from(city: &City) -> Self {
        Self {
            middle: city.position.truncate(),
            radius: city.radius.max(0.0),
            is_hub: city.hub,
            most_storeys: match (city.capitol, city.hub) {
                (true, _) => 16.0,
                (_, true) => 10.0,
                _ => 3.0,
            },
        }
    }
}

impl Town {
    pub fn reach(&self) -> Rect {
        Rect::at(self.middle).grown(self.radius)
    }

    /// From 1 in the middle to 0 at the edge.
    pub fn nearness(&self, point: DVec2) -> f64 {
        1.0 - point.distance(self.middle) / self.radius
    }

    /// A hub is paved between its tall buildings, in whole lots, and a town has a square.
    pub fn is_paved(&self, point: DVec2) -> bool {
        let lot = ((point / LOT_METRES).floor() + 0.5) * LOT_METRES;
        match self.is_hub {
            true => self.nearness(lot) > 0.3 && self.nearness(point) > 0.0,
            false => self.nearness(point) > 0.72,
        }
    }
}

pub(super) fn build(towns: &[&Town], field: &Field, chunk: Chunk, skin: &mut Skin) {
    if towns.is_empty() {
        return;
    }
    let lots = 3_u32 << chunk.level();
    let first = (chunk.corner() / LOT_METRES).round();
    for lot in 0..lots * lots {
        let place = DVec2::new((lot % lots).into(), (lot / lots).into());
        let middle = (first + place + 0.5) * LOT_METRES;
        let town = towns.iter().find(|town| town.nearness(middle) > 0.0);
        if let Some(town) = town.filter(|_| middle.max_element() + LOT_METRES < field.land.size()) {
            let field = field.within(Rect::at(middle).grown(LOT_METRES / 2.0));
            if let Some(building) = Building::on(middle, town, &field, chunk.coarsest_level()) {
                building.add_to(skin);
            }
        }
    }
}

struct Building {
    /// Anticlockwise.
    corners: [DVec2; 4],
    bottom: f64,
    top: f64,
    storeys: f64,
    light: f64,
}

impl Building {
    fn on(middle: DVec2, town: &Town, field: &Field, level: u8) -> Option<Self> {
        let mut dice = dice(field.land.seed(), 1, (middle / LOT_METRES).floor());
        let nearness = town.nearness(middle);
        if dice.share() > 0.55 + 1.5 * nearness {
            return None;
        }
        let [least, most] = HALF_SIDE_METRES;
        let half = DVec2::new(dice.share(), dice.share()) * (most - least) + least;
        // It faces the nearest road. Ties are broken so that the order of roads does not matter.
        let roads = field.segments.iter();
        let roads = roads.filter_map(|it| Some([it.distance(middle)?, it.way.x, it.way.y]));
        let nearest = roads.reduce(|best, it| if it < best { it } else { best });
        let [room, x, y] = nearest.unwrap_or([f64::INFINITY, 1.0, 0.0]);
        if room < half.length() + PAVEMENT_METRES {
            return None;
        }
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|signs| middle + DVec2::new(x, y).rotate(half * DVec2::from(signs)));
        let under = |level: u8| {
            let sides = (0..4).map(|it| corners[it].midpoint(corners[(it + 1) % 4]));
            let points = corners.into_iter().chain(sides).chain([middle]);
            let heights = points.map(|it| field.height(it, level));
            heights.fold([f64::MAX, f64::MIN], |[a, b], it| [a.min(it), b.max(it)])
        };
        let [lowest, highest] = under(0);
        let is_dry = lowest > field.land.sea_level(middle.x, middle.y) + 0.5;
        let storeys = 1.5 + town.most_storeys * nearness * nearness * (0.3 + dice.share());
        let storeys = (storeys + dice.share()).floor();
        // Coarse land strays further from the true height, so the footing goes deeper.
        (is_dry && highest - lowest < UNEVEN_METRES).then(|| Self {
            corners,
            bottom: lowest.min(under(level)[0]) - FOOTING_METRES * f64::from(1 << level),
            top: highest + storeys * STOREY_METRES,
            storeys,
            light: 0.8 + 0.35 * dice.share(),
        })
    }

    fn add_to(&self, skin: &mut Skin) {
        let middle = self.corners[0].midpoint(self.corners[2]);
        if self.storeys <= HOUSE_STOREYS {
            self.add_box(skin, Cover::House);
            return self.add_pitched_roof(skin, middle);
        }
        self.add_box(skin, Cover::Wall);
        if self.storeys >= TOWER_STOREYS {
            let top = Self {
                corners: self.corners.map(|it| middle + (it - middle) * 0.6),
                bottom: self.top,
                top: self.top + (self.storeys / 4.0).floor() * STOREY_METRES,
                ..*self
            };
            top.add_box(skin, Cover::Wall);
        }
    }

    /// Its ridge runs the longer way.
    fn add_pitched_roof(&self, skin: &mut Skin, middle: DVec2) {
        let mut eaves = self
            .corners
            .map(|it| (middle + (it - middle) * 1.1).extend(self.top + 0.05));
        if eaves[0].distance(eaves[1]) < eaves[1].distance(eaves[2]) {
            eaves.rotate_left(1);
        }
        let [a, b, c, d] = eaves;
        let peak = middle.extend(self.top + 0.32 * b.distance(c));
        let [first, last] = [-0.3, 0.3].map(|it| peak + (b - a) * it);
        let slopes = [
            [a, b, last],
            [a, last, first],
            [b, c, last],
            [c, d, first],
            [c, first, last],
            [d, a, first],
        ];
        for [a, b, c] in slopes {
            let normal = (b - a).cross(c - a).normalize();
            let corners = [a, b, c].map(|it| skin.vertex(it, normal, self.light));
            skin.triangle(corners, Cover::Shingles);
        }
    }

    fn add_box(&self, skin: &mut Skin, walls: Cover) {
        let mut quad = |corners: [DVec3; 4], size: DVec2, cover: Cover| {
            let [a, b, c, _] = corners;
            let normal = (b - a).cross(c - a).normalize();
            let vertices = corners.map(|it| skin.vertex(it, normal, self.light));
            let uv = [DVec2::Y, DVec2::ONE, DVec2::X, DVec2::ZERO];
            skin.face(
                &vertices,
                uv.map(|it| it * size / REPEAT_METRES),
                normal,
                cover,
            );
        };
        let (bottom, top) = (self.bottom, self.top);
        for side in 0..4 {
            let (a, b) = (self.corners[side], self.corners[(side + 1) % 4]);
            // Whole windows fit the wall.
            let length = (a.distance(b) / STOREY_METRES).round() * STOREY_METRES;
            let wall = [(a, bottom), (b, bottom), (b, top), (a, top)].map(|(it, z)| it.extend(z));
            quad(wall, DVec2::new(length, top - bottom), walls);
        }
        let roof = self.corners.map(|it| it.extend(top));
        quad(roof, DVec2::splat(REPEAT_METRES), Cover::Roof);
    }
}
