//! Adds props, lights, sounds, animations and repair zones where the user clicks.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, CurrentScene, EditRequest, InputOwner, Mouse, Notice, Overlay, Shape, Sight, ViewArea,
    colours,
};
use chicane_scene::{Bounds, Edit, New, Scene};

use crate::{Tool, ToolSettings, gesture::Hand, outlines, tidy};

const LIGHT_HEIGHT: f64 = 6.0;
const SOUND_HEIGHT: f64 = 2.0;

/// What [`Tool::Place`] adds.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing(pub New);

impl Default for Placing {
    fn default() -> Self {
        Self(New::Prop(0))
    }
}

impl Placing {
    /// Its model's or clip's name, or else its kind.
    pub fn name(self, scene: &Scene) -> &str {
        let name = match self.0 {
            New::Prop(model) => scene
                .models
                .get(model as usize)
                .map(|model| model.name.as_str()),
            New::Animation(clip) => scene
                .clips
                .get(clip as usize)
                .map(|clip| clip.name.as_str()),
            _ => None,
        };
        name.unwrap_or(self.0.kind().name())
    }

    /// The box of a prop, around its own origin.
    fn bounds(self, scene: &Scene) -> Option<Bounds> {
        let New::Prop(model) = self.0 else {
            return None;
        };
        Some(scene.models.get(model as usize)?.mesh.bounds).filter(|bounds| !bounds.is_empty())
    }

    /// The ground under the pointer, and where the new thing's origin goes.
    fn spot(self, sight: &Sight, settings: &ToolSettings, pointer: Vec2) -> Option<[DVec3; 2]> {
        let mut ground = sight.cast_faces(sight.view.ray(pointer))?.point;
        if settings.snap {
            ground = ((ground / settings.grid).round() * settings.grid).with_z(ground.z);
            ground.z = sight
                .scene
                .picker
                .ground_height(&sight.scene, ground)
                .unwrap_or(ground.z);
        }
        let lift = match self.0 {
            New::Light => LIGHT_HEIGHT,
            New::Sound(_) => SOUND_HEIGHT,
            _ => self
                .bounds(&sight.scene)
                .map_or(0.0, |bounds| -bounds.min.z),
        };
        Some([ground, (ground + DVec3::Z * lift).map(|part| tidy(part, 2))])
    }
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    scene: Res<CurrentScene>,
    (mut tool, mut placing): (ResMut<Tool>, ResMut<Placing>),
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.read().filter(|_| !scene.is_map()) {
        let what = match (action, placing.0) {
            (Action::Cancel, _) if *tool == Tool::Place => {
                *tool = Tool::Move;
                continue;
            }
            (Action::AddProp, _) if scene.models.is_empty() => {
                notices.write(Notice::warning(
                    "This track has no models yet. Copy some from another track, in Props.",
                ));
                continue;
            }
            (Action::AddAnimation, _) if scene.clips.is_empty() => {
                notices.write(Notice::warning("This track has no clips to place"));
                continue;
            }
            (Action::AddProp, New::Prop(model)) if (model as usize) < scene.models.len() => {
                New::Prop(model)
            }
            (Action::AddProp, _) => New::Prop(0),
            (Action::AddAnimation, _) => New::Animation(0),
            (Action::AddLight, _) => New::Light,
            (Action::AddSound, _) => New::Sound(0),
            (Action::AddRepairZone, _) => New::RepairZone,
            _ => continue,
        };
        (*tool, placing.0) = (Tool::Place, what);
    }
}

pub(crate) fn click(
    mut hand: Hand,
    (tool, placing, settings): (Res<Tool>, Res<Placing>, Res<ToolSettings>),
    sight: Sight,
) {
    if *tool == Tool::Place
        && hand.presses()
        && let Some([_, at]) = placing.spot(&sight, &settings, hand.mouse.position)
    {
        hand.request(EditRequest::Once(Edit::Add {
            what: placing.0,
            at,
        }));
    }
}

pub(crate) fn draw(
    (tool, placing, settings): (Res<Tool>, Res<Placing>, Res<ToolSettings>),
    (mouse, area, owner): (Res<Mouse>, Res<ViewArea>, Res<InputOwner>),
    sight: Sight,
    mut overlay: ResMut<Overlay>,
) {
    if *tool != Tool::Place || !area.hovered || *owner != InputOwner::Nobody {
        return;
    }
    let Some([ground, at]) = placing.spot(&sight, &settings, mouse.position) else {
        return;
    };
    let shapes: Vec<Shape> = match placing.bounds(&sight.scene) {
        Some(bounds) => outlines::edges(bounds.corners().map(|corner| corner + at), 1.5).collect(),
        None => vec![
            Shape::Line {
                points: vec![ground, at],
                width: 1.0,
            },
            Shape::Badge {
                at,
                kind: placing.0.kind(),
            },
        ],
    };
    let name = Shape::Readout {
        text: placing.name(&sight.scene).into(),
    };
    overlay.extend(
        shapes
            .into_iter()
            .chain([name])
            .map(|shape| (shape, colours::HOVERED)),
    );
}
