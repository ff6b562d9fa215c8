//! Generated land as a corridor around the race, at the size of a stock track. The roads on it are
//! swept again with few faces (`ribbon`, `junction`, `sweep`), and the land gets the faces that those
//! leave (`net`). The two share their vertices, so no crack can open between them.

mod faces;
mod junction;
mod net;
mod ribbon;
mod spine;
mod survey;
mod sweep;
mod works;

use std::cmp::Reverse;

use chicane_map::{
    Source,
    compile::road::{Spline, ancestors},
};
use chicane_scene::{Bounds, DVec2, DVec3, Mesh, Scene};

pub(super) use self::spine::REACH;
use self::{
    net::{Net, Sample, dry},
    ribbon::Ribbon,
    spine::{INNER_REACH, Spine},
    survey::Survey,
    sweep::{Detail, Sweeper},
    works::Works,
};
use super::{
    Frame, SPARE_FACES, STOCK_FACES,
    polygon::{self, Polygon},
    skin::Skins,
};

/// Beyond this many metres, other parts of the corridor would be seen to float.
pub(super) const FOG: f64 = 900.0;
/// The corridor gets this many faces even in a map whose other pieces fill a stock track.
const LEAST_FACES: usize = 1500;
/// The shares of its faces that the roads and the buildings may take.
const ROAD_SHARE: f64 = 0.4;
const BUILDING_SHARE: f64 = 0.12;
/// The land gets this many vertices of its own, however many faces the roads need.
const LEAST_VERTICES: usize = 100;
/// How roads are made, from the finest: metres sideways and in height, and whether with trim.
const DETAILS: [(f64, f64, bool); 6] = [
    (0.25, 0.05, true),
    (0.5, 0.1, true),
    (0.8, 0.15, true),
    (0.5, 0.1, false),
    (0.8, 0.15, false),
    (1.5, 0.3, false),
];
/// The land beside the road is seen from about this many metres.
const NEAREST_VIEW: f64 = 30.0;
/// The land keeps its height under this many props and pieces, the nearest first.
const MOST_PINS: usize = 200;

/// What a corridor gives up.
#[derive(Clone, Copy, Default)]
pub(super) struct Cuts {
    /// Whether there is a race to keep the land around.
    pub is_narrowed: bool,
    /// Metres of road beyond it.
    pub road_length: f64,
    pub pieces: usize,
    pub props: usize,
    pub lights: usize,
    /// How far the roads' edges may have moved: sideways, and in height.
    pub tolerance: Option<DVec2>,
    pub has_trim: bool,
    pub has_water: bool,
    pub has_trees: bool,
    /// How many faces the roads, the land and the buildings have.
    pub faces: [usize; 3],
    /// How many buildings stand in it, and how many of them are kept.
    pub buildings: [usize; 2],
}

pub(super) struct Corridor<'a> {
    source: &'a Source,
    scale: f64,
    spine: Spine,
    ribbons: Vec<Ribbon<'a>>,
    pub cuts: Cuts,
}

impl<'a> Corridor<'a> {
    /// `None` for a map with no land. Takes the roads on the land out of `scene`, and all that lies
    /// beyond the corridor.
    pub fn new(source: &'a Source, scene: &mut Scene) -> Option<Self> {
        let scale = scene.metres_per_unit.unwrap_or(1.0);
        let land = Some(scene.land_bounds()).filter(|it| !it.is_empty())?;
        let spine = Spine::new(
            source,
            scale,
            Bounds::of([land.min * scale, land.max * scale]),
        );
        let mut corridor = Self {
            source,
            scale,
            cuts: Cuts {
                is_narrowed: !spine.points.is_empty(),
                ..Cuts::default()
            },
            spine,
            ribbons: Vec::new(),
        };
        corridor.take_roads(scene);
        corridor.drop_far_things(scene);
        Some(corridor)
    }

    fn take_roads(&mut self, scene: &mut Scene) {
        let (source, land) = (self.source, scene.land_bounds());
        let roads = source.pieces.iter().filter_map(|(&number, piece)| {
            let bounds = scene.sectors.get(number as usize)?.bounds;
            let column = Bounds::of([bounds.min.with_z(land.min.z), bounds.max.with_z(land.max.z)]);
            let road = piece
                .road()
                .filter(|_| !bounds.is_empty() && column.touches(land))?;
            Some((number, road, Spline::of(source, number)?))
        });
        // A road can end only on one that comes before it.
        let mut roads = Vec::from_iter(roads);
        roads.sort_by_cached_key(|(number, _, spline)| {
            let depth = ancestors(source, *number).len();
            (
                depth,
                !spline.is_closed(),
                Reverse(spline.widest().to_bits()),
            )
        });
        let length = |rings: &[ribbon::Ring]| {
            let steps = rings.windows(2);
            steps
                .map(|it| it[0].centre().distance(it[1].centre()))
                .sum::<f64>()
        };
        for (number, road, spline) in roads {
            scene.sectors[number as usize] = Mesh::default();
            let rings = ribbon::rings(road, &spline, self.scale);
            self.cuts.road_length += length(&rings);
            for ribbon in Ribbon::cut(road, &rings, spline.is_closed(), &self.spine) {
                self.cuts.road_length -= length(&ribbon.rings);
                junction::add(&mut self.ribbons, ribbon);
            }
        }
    }

    fn drop_far_things(&mut self, scene: &mut Scene) {
        let holds = |point: DVec3, radius: f64| {
            (self.spine).holds(point.truncate() * self.scale, radius * self.scale)
        };
        for mesh in scene.sectors.iter_mut().filter(|it| !it.faces.is_empty()) {
            if !holds(mesh.bounds.centre(), mesh.bounds.size().length() / 2.0) {
                *mesh = Mesh::default();
                self.cuts.pieces += 1;
            }
        }
        let props = scene.props.extract_if(.., |it| !holds(it.position, 0.0));
        self.cuts.props = props.count();
        let lights = scene.lights.extract_if(.., |it| !holds(it.position, 0.0));
        self.cuts.lights = lights.count();
    }

    /// In metres.
    pub fn bounds(&self) -> Bounds {
        let rings = self.ribbons.iter().flat_map(|it| &it.rings);
        Bounds::of(rings.flat_map(|it| it.rims)).union(self.spine.bounds())
    }

    /// The roads, land and buildings. The map's other pieces have `others` faces.
    pub fn faces(
        &mut self,
        scene: &Scene,
        others: usize,
        frame: Frame,
        skins: &mut Skins,
    ) -> Vec<Polygon> {
        let taken = others + others.min(SPARE_FACES) + self.faces_over_road(scene);
        let budget = STOCK_FACES.saturating_sub(taken).max(LEAST_FACES);
        let share = |share: f64| (budget as f64 * share) as usize;
        let survey = Survey::new(scene, &self.spine, self.scale);
        let mut works = self.roads(&survey, share(ROAD_SHARE), skins);
        let mut net = self.net(scene, &survey, &mut works);
        let mut buildings = self.buildings(&survey, share(BUILDING_SHARE), skins);
        let built: usize = buildings.iter().map(Vec::len).sum();
        let left = budget.saturating_sub(works.faces.len() + built);

        // How many triangles pair up shows only afterwards, so the budget is neared in steps.
        let (mut land, mut count) = (Vec::new(), LEAST_VERTICES);
        let mut covers = faces::Covers::new();
        while net.grow(count) || land.is_empty() && count > 0 {
            net.keep_clear(&works, &survey);
            let grown = faces::of(&net, &mut covers, &works, &survey, &self.spine, skins);
            if grown.len() > left && !land.is_empty() {
                break;
            }
            count = left.saturating_sub(grown.len()) * usize::from(!grown.is_empty()) / 3;
            land = grown;
        }
        buildings.iter_mut().for_each(|it| found(it, &net));
        let buildings = buildings.concat();

        self.cuts.faces = [works.faces.len(), land.len(), buildings.len()];
        (self.cuts.has_water, self.cuts.has_trees) = (net.has_water(), survey.has_trees);
        let mut faces = [works.faces, land, buildings].concat();
        for corner in faces.iter_mut().flat_map(|it| &mut it.corners) {
            corner.position += frame.shift;
        }
        faces
    }

    /// The faces of props that may stand over the road, and would then become part of the sectors.
    fn faces_over_road(&self, scene: &Scene) -> usize {
        let faces = scene.props.iter().filter_map(|prop| {
            let width = Bounds::of(scene.prop_box(prop)).size().truncate().length() * self.scale;
            let away = self.spine.away(prop.position.truncate() * self.scale);
            let model = scene.models.get(prop.model? as usize)?;
            (away < width / 2.0).then_some(model.mesh.faces.len())
        });
        faces.sum()
    }

    /// The finest roads that have no more than so many faces, or else the coarsest.
    fn roads(&mut self, survey: &Survey, most: usize, skins: &mut Skins) -> Works {
        let mut works = Works::default();
        for (sideways, upright, has_trim) in DETAILS {
            let tolerance = DVec2::new(sideways, upright);
            let sweeper = Sweeper {
                source: self.source,
                ribbons: &self.ribbons,
                survey,
                skins,
                detail: Detail {
                    tolerance,
                    has_trim,
                },
                works: Works::default(),
            };
            works = sweeper.sweep();
            self.cuts.tolerance = (!self.ribbons.is_empty()).then_some(tolerance);
            self.cuts.has_trim = has_trim;
            if works.faces.len() <= most {
                break;
            }
        }
        works
    }

    /// The net with only the vertices that the roads, the rim and the things on the land need.
    fn net(&self, scene: &Scene, survey: &Survey, works: &mut Works) -> Net {
        let crossings = works.part_beds();
        let (spine, has_room, in_bed) = (&self.spine, works.has_room(), works.in_bed());
        let spot = |place: DVec2| survey.spot(place).filter(|it| has_room(it.position));
        let samples = survey.spots().filter_map(|spot| {
            let away = spine.away(spot.position.truncate());
            let weight = 1.0 / (away + NEAREST_VIEW);
            (away < INNER_REACH && has_room(spot.position)).then_some(Sample { spot, weight })
        });
        let rim = Vec::from_iter(spine.rim().into_iter().filter_map(spot));
        let mut net = Net::new(&works.beds, &rim, &Vec::from_iter(samples));
        for middle in crossings.into_iter().filter(|it| !in_bed(it.truncate())) {
            net.insert(dry(middle - DVec3::Z * 0.3));
        }
        let pieces = scene.sectors.iter().filter(|it| !it.faces.is_empty());
        let feet = pieces.flat_map(|it| it.bounds.corners().map(|at| at.with_z(it.bounds.min.z)));
        let feet = scene.props.iter().map(|it| it.position).chain(feet);
        let feet = feet.map(|it| it.truncate() * self.scale);
        let mut feet = Vec::from_iter(feet.filter(|&it| spine.holds(it, 0.0)));
        feet.sort_by_cached_key(|it| [spine.away(*it), it.x, it.y].map(f64::to_bits));
        feet.dedup();
        for pin in feet.into_iter().filter_map(spot).take(MOST_PINS) {
            net.insert(pin);
        }
        net
    }

    /// The buildings that look largest from the race, up to so many faces.
    fn buildings(
        &mut self,
        survey: &Survey,
        mut most: usize,
        skins: &mut Skins,
    ) -> Vec<Vec<Polygon>> {
        let place = |it: &Mesh| it.bounds.centre().truncate() * self.scale;
        let all = survey.buildings.iter();
        let mut near = Vec::from_iter(all.filter(|it| self.spine.holds(place(it), 0.0)));
        near.sort_by_cached_key(|it| {
            let distance = self.spine.away(place(it)) + NEAREST_VIEW;
            (distance / it.bounds.size().z.sqrt()).to_bits()
        });
        let kept = Vec::from_iter(near.iter().map_while(|building| {
            most = most.checked_sub(building.faces.len())?;
            Some(polygon::of_mesh(
                building,
                skins,
                |it| it * self.scale,
                |it| it,
            ))
        }));
        self.cuts.buildings = [near.len(), kept.len()];
        kept
    }
}

/// Takes a building's walls down to the simplified land, where that is lower than the true one.
fn found(building: &mut [Polygon], net: &Net) {
    let foot = Bounds::of(building.iter().flat_map(Polygon::positions))
        .min
        .z;
    let corners = building.iter_mut().flat_map(|it| &mut it.corners);
    for corner in corners.filter(|it| it.position.z == foot) {
        let ground = net.height(corner.position).unwrap_or(foot);
        corner.position.z = foot.min(ground - 1.0);
    }
}
