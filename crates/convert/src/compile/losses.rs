//! Says what POD cannot hold of a map, and what may keep the track from being raced.

use std::collections::BTreeMap;

use chicane_map::{
    Source,
    source::{Contents, Purpose, Route, Rules, Shape},
};
use chicane_pod::draft::Draft;
use chicane_scene::{DVec3, Id, Kind, Material, Medals, Scene, Surface, Weather};
use chicane_tiles::race::Ending;

use super::{
    STOCK_FACES, STOCK_PAGES,
    entities::{Circuit, sound_number},
    frame::STOCK_REACH,
    land::{self, Cuts},
    props::Props,
    skin::Skins,
    tiles::{Reach, Tiles},
};

/// A longer list ends with a count.
const MOST_NAMED: usize = 6;

pub(super) struct Outcome<'a> {
    pub source: &'a Source,
    pub scene: &'a Scene,
    pub draft: &'a Draft,
    pub circuit: Option<&'a Circuit>,
    pub props: &'a Props,
    pub grids: &'a [Reach<'a>],
    pub tiles: &'a Tiles,
    pub cuts: Option<Cuts>,
    pub skins: &'a Skins<'a>,
    /// The materials whose pictures were stretched.
    pub stretched: Vec<Id>,
    /// How many pictures lost texels.
    pub reduced: usize,
    pub shift: DVec3,
    pub has_flags: bool,
}

fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    let names = Vec::from_iter(names.into_iter().map(|it| it.to_string()));
    match names.len().saturating_sub(MOST_NAMED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..MOST_NAMED].join(", ")),
    }
}

/// The words of those that apply.
fn those<const N: usize>(all: [(bool, &str); N]) -> String {
    Vec::from_iter(all.into_iter().filter(|it| it.0).map(|it| it.1)).join(", ")
}

/// Each sentence that has something to put in the place of its `#`.
fn sentences<const N: usize>(all: [(&str, String); N]) -> Vec<String> {
    let filled = all.into_iter().filter(|it| !it.1.is_empty());
    filled
        .map(|(sentence, part)| sentence.replacen('#', &part, 1))
        .collect()
}

fn place(it: DVec3) -> String {
    format!("({:.0}, {:.0}, {:.0})", it.x, it.y, it.z)
}

fn counted(kind: Kind, count: usize) -> String {
    if count == 0 {
        String::new()
    } else {
        kind.counted(count)
    }
}

impl Outcome<'_> {
    pub fn lost(&self) -> Vec<String> {
        let (source, props) = (self.source, self.props);
        let raced = self.circuit.and_then(|it| it.route);
        let others = source.routes.keys().filter(|&&it| Some(it) != raced);
        let unlike_solids = source.pieces.iter().filter(|(_, piece)| match piece.shape {
            Shape::Box(block) | Shape::Ramp(block) | Shape::Curve { block, .. } => {
                !matches!(block.contents, Contents::Solid | Contents::PlayerClip)
            }
            _ => false,
        });
        let faces = self.scene.sectors.iter().flat_map(|it| &it.faces);
        let flags = Surface::from_iter(faces.map(|it| it.flags));
        let kept = Surface::ROAD | Surface::WALL | Surface::GRIP | Surface::SLICK | Surface::ICY;
        let no_flags = "road, wall, surfaces, see-through, two-sided, and invisible walls";
        let reduced = match self.reduced {
            0 => String::new(),
            1 => "1 picture".into(),
            count => format!("{count} pictures"),
        };
        let mut lost = self.cuts.map_or(Vec::new(), |it| self.land(it));
        lost.extend(self.tiles());
        lost.extend(self.entities());
        lost.extend(sentences([
            (
                "A POD track has one circuit. Left out: #.",
                listed(others.map(|&it| Id::Route(it))),
            ),
            ("Left out of the race: #.", self.race()),
            (
                "Liquids and trigger brushes do nothing in POD: #.",
                listed(unlike_solids.map(|it| Id::Piece(*it.0))),
            ),
            (
                "Left out of surfaces: #.",
                Vec::from_iter((flags - kept).words()).join(", "),
            ),
            (
                "BL7 has no face flags. Left out: #.",
                those([(!self.has_flags, no_flags)]),
            ),
            ("Left out of the looks: #.", self.looks()),
            ("Reduced to fit the pages: #.", reduced),
            (
                "Stretched, to save faces: the pictures of #.",
                listed(&self.stretched),
            ),
            (
                "Made part of the sectors, so as not to block the road: #.",
                counted(Kind::Prop, props.made_scenery),
            ),
            (
                "Rounded to a size that shares a model: #.",
                counted(Kind::Prop, props.resized),
            ),
            (
                "POD gives every prop a collision box, so cars may hit #.",
                counted(Kind::Prop, props.placed.len()),
            ),
            (
                "Of the map's identity only the name is kept, as #.",
                self.draft.name.clone(),
            ),
        ]));
        lost
    }

    fn route(&self) -> Option<&Route> {
        Some(&self.source.routes[&self.circuit?.route?])
    }

    fn land(&self, cuts: Cuts) -> Vec<String> {
        let ([roads, land, buildings], [near, kept]) = (cuts.faces, cuts.buildings);
        let beyond = [
            format!("the land more than {} m from the race", land::REACH),
            listed((cuts.road_length >= 1.0).then(|| format!("{:.0} m of road", cuts.road_length))),
            counted(Kind::Piece, cuts.pieces),
            counted(Kind::Prop, cuts.props),
            counted(Kind::Light, cuts.lights),
        ];
        let beyond = (beyond.into_iter()).filter(|it| cuts.is_narrowed && !it.is_empty());
        let swept = cuts.tolerance.map(|it| {
            let (sideways, upright) = (it.x, it.y);
            format!("{roads} faces, within {sideways} m sideways and {upright} m in height")
        });
        let fog = self.draft.fog_distance;
        let corners = self.draft.sectors.iter().flat_map(|it| &it.mesh.positions);
        let furthest = corners.map(|it| it.abs().max_element()).fold(0.0, f64::max);
        sentences([
            ("Left out, beyond the corridor: #.", listed(beyond)),
            ("Simplified: the land, to # faces.", land.to_string()),
            ("Simplified: the roads on the land, to #.", listed(swept)),
            (
                "Left out of those roads: #.",
                those([
                    (roads > 0, "the thickness of walls and decks"),
                    (!cuts.has_trim, "kerbs, the arches of tunnels"),
                ]),
            ),
            (
                "Left out: # buildings near the race.",
                listed((kept < near).then(|| format!("{} of the {near}", near - kept))),
            ),
            ("Left out of the land: #.", those([(cuts.has_trees, "trees")])),
            (
                "POD has no liquids, so cars drive on #.",
                those([(cuts.has_water, "the sea")]),
            ),
            (
                "The fog was brought in to # m, to hide the corridor's far parts.",
                listed((cuts.is_narrowed && fog != self.source.environment.fog_distance).then_some(fog)),
            ),
            (
                "The track was moved by #, to lie around the origin.",
                listed((self.shift != DVec3::ZERO).then(|| place(self.shift))),
            ),
            (
                "Past stock size: #.",
                listed((furthest > STOCK_REACH).then(|| {
                    format!("it reaches {furthest:.0} m from the origin, where stock tracks reach about {STOCK_REACH}")
                })),
            ),
            (
                "Past stock size: #.",
                listed((self.faces() > STOCK_FACES).then(|| {
                    let (all, most) = (self.faces(), STOCK_FACES);
                    format!("it has {all} faces, {} more than {most}. The roads have {roads}, the land {land} and the buildings {buildings}", all - most)
                })),
            ),
        ])
    }

    fn faces(&self) -> usize {
        let sectors = self.draft.sectors.iter();
        sectors.map(|it| it.mesh.faces.len()).sum()
    }

    fn tiles(&self) -> Vec<String> {
        let (tiles, raced) = (self.tiles, self.circuit.and_then(|it| it.grid));
        let (own, others): (Vec<_>, _) = (self.grids.iter())
            .filter_map(|it| Some((it.track.number, it.race.as_ref()?)))
            .partition(|it| Some(it.0) == raced);
        let others = others.iter().filter(|_| self.circuit.is_some());
        let simplified =
            (tiles.simplified).map(|[before, after]| format!("{before} faces to {after}"));
        let ornaments = Some(tiles.dropped_ornaments).filter(|&it| it > 0);
        sentences([
            (
                "Simplified, to be near stock size: the tiles, from #.",
                listed(simplified),
            ),
            (
                "Left out: # of the tiles' trees, buildings and other ornaments.",
                listed(ornaments),
            ),
            (
                "Left out, far from the road: #.",
                counted(Kind::Tile, tiles.far_tiles),
            ),
            (
                "Left out of the tiles' race: #.",
                those([
                    (!own.is_empty(), "penalty times"),
                    (
                        own.iter().any(|it| it.1.legs.len() > it.1.main.len()),
                        "racing lines on the longer branches of forks",
                    ),
                ]),
            ),
            (
                "A POD track has one circuit. Left out: the race of #.",
                listed(others.map(|it| Id::Piece(it.0))),
            ),
        ])
    }

    fn entities(&self) -> Vec<String> {
        let route = self.route();
        let required = route
            .iter()
            .flat_map(|it| &it.checkpoints)
            .filter(|it| it.required);
        let gates = Vec::from_iter(
            required
                .map(|it| it.gate)
                .chain(route.and_then(|it| it.start)),
        );
        let mut sorts = BTreeMap::<_, Vec<_>>::new();
        for (&number, entity) in &self.source.entities {
            let sort = match entity.purpose {
                Purpose::Gate { .. } if !gates.contains(&number) => {
                    "gates that the race does not require"
                }
                Purpose::Trigger { .. } => "triggers",
                Purpose::Teleporter { .. } => "teleporters",
                Purpose::Pad { .. } => "pads",
                Purpose::Bonus { .. } => "bonuses",
                Purpose::Secret { .. } => "secrets",
                Purpose::SoundZone { .. } if sound_number(entity).is_none() => "sound zones",
                _ => continue,
            };
            sorts.entry(sort).or_default().push(Id::Entity(number));
        }
        let sentence = |(sort, ids)| format!("Left out: {sort} ({}).", listed(ids));
        sorts.into_iter().map(sentence).collect()
    }

    fn race(&self) -> String {
        let route = self.route();
        those([
            (
                route.is_some_and(|it| it.medals != Medals::default()),
                "medal times",
            ),
            (
                route.is_some_and(|it| !it.in_order),
                "the free order of checkpoints",
            ),
            (self.source.rules != Rules::default(), "the rules"),
        ])
    }

    fn looks(&self) -> String {
        let environment = &self.source.environment;
        let used = self.skins.materials();
        let any = |test: fn(&Material) -> bool| used.clone().any(test);
        let is_coloured = |shine: [f32; 3]| shine != [shine[0]; 3];
        those([
            (
                any(|it| it.roughness < 0.8 || it.roughness_metal_picture.is_some()),
                "roughness",
            ),
            (any(|it| it.metal > 0.0), "metal"),
            (any(|it| it.gloss > 0.0), "gloss"),
            (any(|it| it.normal_picture.is_some()), "normal pictures"),
            (
                self.scene.lights.iter().any(|it| is_coloured(it.shine)),
                "the colours of lights",
            ),
            (
                matches!(environment.weather, Weather::Rain | Weather::Snow),
                "rain and snow",
            ),
            (environment.music.is_some(), "music"),
        ])
    }

    pub fn warnings(&self) -> Vec<String> {
        let faces = self.faces();
        let far_above = |count: usize, stock: usize, word: &str| match count * 2 > stock * 3 {
            true => format!("{count} {word}, where stock tracks have up to about {stock}"),
            false => String::new(),
        };
        let materials = self.scene.materials.values();
        let sky = self
            .scene
            .atmosphere
            .iter()
            .flat_map(|it| [&it.sky_picture, &it.horizon_picture]);
        let pictures = materials
            .flat_map(|it| [&it.picture, &it.emissive_picture])
            .chain(sky);
        let damaged = pictures
            .flatten()
            .filter(|it| it.is_decoded() && it.texture().is_err());
        let mut routes = self.source.routes.values();
        let has_circuit = routes.any(|it| it.start.is_some() && it.start == it.stop);
        let ending = self
            .grids
            .iter()
            .find_map(|it| Some(it.race.as_ref()?.ending));
        let why = match ending {
            _ if has_circuit => "no road leads all the way round its route, within 30 km",
            Some(Ending::Circuit) => "its lap is longer than 30 km",
            Some(Ending::Finish) => "its tiles lead to a finish, and POD races only circuits",
            Some(_) => "its road does not come back to the start tile",
            None => "no route stops at the gate where it starts",
        };
        let stray = self.circuit.and_then(|it| it.stray);
        sentences([
            (
                "The track is scenery only, and cannot be raced: #.",
                those([(self.circuit.is_none(), why)]),
            ),
            (
                "The racing line leaves the road or meets a wall at #.",
                listed(stray.map(place)),
            ),
            ("The track has #.", far_above(faces, STOCK_FACES, "faces")),
            (
                "The track has #.",
                far_above(self.draft.pages.len(), STOCK_PAGES, "pages"),
            ),
            (
                "The track was moved by #, to lie within POD's coordinates.",
                listed(
                    (self.shift != DVec3::ZERO && self.cuts.is_none()).then(|| place(self.shift)),
                ),
            ),
            (
                "Plain colour stands in for what cannot be read: #.",
                listed(damaged.map(|it| it.name())),
            ),
        ])
    }
}
