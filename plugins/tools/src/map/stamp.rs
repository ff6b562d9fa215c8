//! Adds an entity, a prop or an assembly wherever the user clicks.

use std::sync::Arc;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{EditRequest, InputOwner, Mouse, Overlay, Shape, Sight, ViewArea, colours};
use chicane_scene::{Bounds, Edit, Value};

use super::settled;
use crate::{
    Tool, ToolSettings,
    gesture::{Gesture, Hand},
    outlines, tidy,
};

const LIGHT_HEIGHT_METRES: f64 = 6.0;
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
    /// An entity of this sort.
    Entity(&'static str),
    /// A prop of a model, which is an id or a name in the library.
    Prop {
        name: String,
        model: Value,
        bounds: Bounds,
    },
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
    pub fn name(&self) -> String {
        match self {
            Self::Entity(sort) => sort.replace('-', " "),
            Self::Prop { name, .. } | Self::Assembly { name, .. } => name.clone(),
        }
    }

    /// The ground under the pointer, and where the new thing goes.
    fn spot(&self, sight: &Sight, settings: &ToolSettings, pointer: Vec2) -> Option<[DVec3; 2]> {
        let ground = settled(sight.ground(pointer, |_| true)?.0, settings, settings.snap);
        let share = if sight.scene.is_for_walking() {
            INDOOR_SHARE
        } else {
            1.0
        };
        let lift = match self {
            Self::Entity("light") => LIGHT_HEIGHT_METRES * share * sight.scene.units_per_metre(),
            _ => 0.0,
        };
        Some([ground, (ground + DVec3::Z * lift).map(|part| tidy(part, 9))])
    }

    fn edit(&self, at: DVec3, sight: &Sight) -> Edit {
        match self {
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

pub(super) fn click(
    mut hand: Hand,
    (tool, stamp, settings): (Res<Tool>, Res<Stamp>, Res<ToolSettings>),
    sight: Sight,
) {
    if *tool == Tool::Stamp
        && hand.presses()
        && let Some([_, at]) = stamp.spot(&sight, &settings, hand.mouse.position)
    {
        hand.begin(Gesture::Click);
        hand.request(EditRequest::Once(stamp.edit(at, &sight)));
    }
}

pub(super) fn draw(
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
    let shapes = match &*stamp {
        Stamp::Entity(sort) => vec![
            Shape::Line {
                points: vec![ground, at],
                width: 1.0,
            },
            Shape::Sign { at, sort },
        ],
        Stamp::Prop { bounds, .. } => {
            outlines::edges(bounds.corners().map(|corner| corner + at), 1.5).collect()
        }
        Stamp::Assembly { .. } => vec![Shape::Sign { at, sort: "group" }],
    };
    let shapes = shapes
        .into_iter()
        .chain([Shape::Readout { text: stamp.name() }]);
    overlay.extend(shapes.map(|shape| (shape, colours::HOVERED)));
}
