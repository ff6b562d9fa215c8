//! Adds a prop, a light or another placed thing wherever the user clicks.

use std::sync::Arc;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, CurrentScene, EditRequest, InputOwner, Mouse, Notice, Overlay, Shape, Sight, ViewArea,
    colours,
};
use chicane_scene::{Bounds, Edit, Kind, New, Scene, Value};

use crate::{
    Tool, ToolSettings,
    gesture::{Gesture, Hand},
    outlines, settled, tidy,
};

const LIGHT_HEIGHT_METRES: f64 = 6.0;
const SOUND_HEIGHT_METRES: f64 = 2.0;
/// The columns and rows of a grid of tiles that is added to other pieces.
const GRID_SIDE: u32 = 5;
/// The usual sizes suit a road, and a room needs this share of them.
const INDOOR_SHARE: f64 = 0.4;
/// The fields that differ in a map for players on foot, in metres.
const INDOOR_SIZES: &[(&str, &str, f64)] = &[
    ("gate", "width", 6.0),
    ("gate", "height", 4.0),
    ("light", "radius", 12.0),
];

/// What [`Tool::Stamp`] adds.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Stamp {
    /// A thing of a game's track.
    New(New),
    /// A map's entity of this sort.
    Entity(&'static str),
    /// A prop of a model, which is an id or a name in the library.
    Prop {
        name: String,
        model: Value,
        bounds: Bounds,
    },
    /// A small grid of tiles.
    Grid,
    /// The text of an assembly's file.
    Assembly { name: String, text: Arc<str> },
}

impl Default for Stamp {
    fn default() -> Self {
        Self::Entity("spawn")
    }
}

impl Stamp {
    /// Its name for people.
    pub fn name(&self, scene: &Scene) -> String {
        match self {
            Self::New(what) => {
                let name = match *what {
                    New::Prop(model) => scene.models.get(model as usize).map(|it| &it.name),
                    New::Animation(clip) => scene.clips.get(clip as usize).map(|it| &it.name),
                    _ => None,
                };
                name.map_or_else(|| what.kind().name().replace('-', " "), String::clone)
            }
            Self::Grid => "a grid of tiles".into(),
            Self::Entity(sort) => sort.replace('-', " "),
            Self::Prop { name, .. } | Self::Assembly { name, .. } => name.clone(),
        }
    }

    /// The box of a prop, around its own origin.
    fn bounds(&self, scene: &Scene) -> Option<Bounds> {
        let bounds = match *self {
            Self::New(New::Prop(model)) => scene.models.get(model as usize)?.mesh.bounds,
            Self::Prop { bounds, .. } => bounds,
            Self::Grid => {
                let cell = chicane_tiles::set::standard().size;
                let reach = cell.with_z(0.0) * f64::from(GRID_SIDE) / 2.0;
                Bounds {
                    min: -reach,
                    max: reach,
                }
            }
            _ => return None,
        };
        Some(bounds).filter(|bounds| !bounds.is_empty())
    }

    /// The ground under the pointer, and where the new thing goes.
    fn spot(&self, sight: &Sight, settings: &ToolSettings, pointer: Vec2) -> Option<[DVec3; 2]> {
        let ground = ground_at(sight, settings, settings.snap, pointer)?;
        let share = if sight.scene.is_for_walking() {
            INDOOR_SHARE
        } else {
            1.0
        };
        let lift = match self {
            Self::Entity("light") => LIGHT_HEIGHT_METRES * share * sight.scene.units_per_metre(),
            Self::New(New::Light) => LIGHT_HEIGHT_METRES,
            Self::New(New::Sound(_)) => SOUND_HEIGHT_METRES,
            // Tiles do not carve the land, so they must clear it.
            Self::Grid => {
                let Bounds { min, max } = self.bounds(&sight.scene)?;
                let shares = (0..441)
                    .map(|it| DVec3::new(f64::from(it % 21), f64::from(it / 21), 0.0) / 20.0);
                let places = shares.map(|share| (ground + min + (max - min) * share).truncate());
                let lands = || sight.scene.terrains.values();
                let heights =
                    places.flat_map(|place| lands().filter_map(move |land| land.height(place)));
                heights.fold(0.0, |lift: f64, height| {
                    lift.max((height - ground.z).ceil() + 1.0)
                })
            }
            // A map's models stand on their origin.
            Self::New(_) => self
                .bounds(&sight.scene)
                .map_or(0.0, |bounds| tidy(-bounds.min.z, 2)),
            _ => 0.0,
        };
        Some([ground, (ground + DVec3::Z * lift).map(|part| tidy(part, 9))])
    }

    fn edit(&self, at: DVec3, sight: &Sight) -> Edit {
        match self {
            &Self::New(what) => Edit::Add { what, at },
            Self::Grid => Edit::create(
                "tiles",
                at,
                ["columns", "rows"].map(|side| (side, GRID_SIDE.into())),
            ),
            Self::Entity(sort) if sight.scene.is_for_walking() => {
                let sizes = INDOOR_SIZES.iter().filter(|it| it.0 == *sort);
                let sizes = sizes.map(|it| (it.1, (it.2 * sight.scene.units_per_metre()).into()));
                // With no road to follow, it faces along the axis that the user looks down.
                let quarters = (sight.view.viewpoint.yaw_radians.to_degrees() / 90.0).round() + 1.0;
                let angles = DVec3::Z * quarters.rem_euclid(4.0) * 90.0;
                Edit::create(sort, at, sizes.chain([("angles", angles.into())]))
            }
            Self::Entity(sort) => Edit::create(sort, at, []),
            Self::Prop { model, .. } => Edit::create("prop", at, [("model", model.clone())]),
            Self::Assembly { text, .. } => Edit::Paste {
                text: text.to_string(),
                at: Some(at),
            },
        }
    }
}

/// The ground at a point of the screen, or with `snap` at the grid's nearest crossing.
pub(crate) fn ground_at(
    sight: &Sight,
    settings: &ToolSettings,
    snap: bool,
    pointer: Vec2,
) -> Option<DVec3> {
    let (point, hit) = sight.ground(pointer, |_| true)?;
    let point = settled(point, settings, snap);
    let height = hit
        .filter(|_| snap)
        .and_then(|_| sight.scene.picker.ground_height(&sight.scene, point));
    // Where the crossing lies beyond an edge, the ground far below is not what was meant.
    let height = height.filter(|height| (height - point.z).abs() < settings.grid);
    Some(point.with_z(height.map_or(point.z, |height| tidy(height, 2))))
}

/// The stamp that a command takes up, or why it has none. `held` keeps its model.
fn stamp_for(action: Action, scene: &Scene, held: &Stamp) -> Option<Result<Stamp, &'static str>> {
    let either = |sort, what| match scene.is_map() {
        true => Stamp::Entity(sort),
        false => Stamp::New(what),
    };
    Some(Ok(match action {
        Action::AddSpawn => Stamp::Entity("spawn"),
        Action::AddGrid if !scene.ids(Kind::Piece).is_empty() => Stamp::Grid,
        Action::AddGate => Stamp::Entity("gate"),
        Action::AddLight => either("light", New::Light),
        Action::AddSound => either("sound-zone", New::Sound(0)),
        Action::AddRepairZone => either("repair-zone", New::RepairZone),
        // A map's props are chosen in its library.
        _ if scene.is_map() => return None,
        Action::AddProp if scene.models.is_empty() => {
            return Some(Err(
                "This track has no models yet. Copy some from another track, in Props.",
            ));
        }
        Action::AddProp => match *held {
            Stamp::New(New::Prop(model)) if (model as usize) < scene.models.len() => held.clone(),
            _ => Stamp::New(New::Prop(0)),
        },
        Action::AddAnimation if scene.clips.is_empty() => {
            return Some(Err("This track has no clips to place"));
        }
        Action::AddAnimation => Stamp::New(New::Animation(0)),
        _ => return None,
    }))
}

pub(crate) fn choose(
    mut actions: MessageReader<Action>,
    scene: Res<CurrentScene>,
    (mut tool, mut stamp): (ResMut<Tool>, ResMut<Stamp>),
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read() {
        match stamp_for(action, &scene, &stamp) {
            Some(Ok(chosen)) => (*tool, *stamp) = (Tool::Stamp, chosen),
            Some(Err(advice)) => _ = notices.write(Notice::warning(advice)),
            None if action == Action::Cancel && *tool == Tool::Stamp => *tool = Tool::Move,
            None => {}
        }
    }
}

pub(crate) fn click(
    mut hand: Hand,
    (mut tool, stamp, settings): (ResMut<Tool>, Res<Stamp>, Res<ToolSettings>),
    sight: Sight,
    (mut actions, mut has_laid_grid): (MessageWriter<Action>, Local<bool>),
) {
    // By now it is selected. Among hills it may lie overhead, where it cannot be seen.
    if std::mem::take(&mut *has_laid_grid) {
        actions.write(Action::FrameSelection);
    }
    if *tool == Tool::Stamp
        && hand.presses()
        && let Some([_, at]) = stamp.spot(&sight, &settings, hand.mouse.position)
    {
        hand.begin(Gesture::Click);
        hand.request(EditRequest::Once(stamp.edit(at, &sight)));
        if *stamp == Stamp::Grid {
            (*tool, *has_laid_grid) = (Tool::Move, true);
        }
    }
}

pub(crate) fn draw(
    (tool, stamp, settings): (Res<Tool>, Res<Stamp>, Res<ToolSettings>),
    (mouse, area, owner): (Res<Mouse>, Res<ViewArea>, Res<InputOwner>),
    sight: Sight,
    mut overlay: ResMut<Overlay>,
) {
    if *tool != Tool::Stamp || !area.hovered || *owner != InputOwner::Nobody {
        return;
    }
    let Some([ground, at]) = stamp.spot(&sight, &settings, mouse.position) else {
        return;
    };
    let stem = Shape::Line {
        points: vec![ground, at],
        width: 1.0,
    };
    let shapes = match (stamp.bounds(&sight.scene), &*stamp) {
        (Some(bounds), _) => {
            let edges = outlines::edges(bounds.corners().map(|corner| corner + at), 1.5);
            edges.chain([stem]).collect()
        }
        (_, Stamp::New(what)) => vec![
            stem,
            Shape::Badge {
                at,
                kind: what.kind(),
            },
        ],
        (_, Stamp::Entity(sort)) => vec![stem, Shape::Sign { at, sort }],
        _ => vec![Shape::Sign { at, sort: "group" }],
    };
    let shapes = shapes.into_iter().chain([Shape::Readout {
        text: stamp.name(&sight.scene),
    }]);
    overlay.extend(shapes.map(|shape| (shape, colours::HOVERED)));
}
