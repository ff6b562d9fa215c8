//! The brush: a stroke of dabs under the pointer, and its ring on the ground.

use std::{f64::consts::TAU, ops::RangeInclusive};

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, EditRequest, Frames, InputOwner, Modifiers, Mouse, Overlay, Shape, Sight, ViewArea,
    colours,
};
use chicane_scene::{Area, Bounds, Edit, Ray};
use serde::{Deserialize, Serialize};

use crate::{
    Tool, ToolSettings,
    gesture::{Gesture, Hand},
    tidy,
};

/// What a click is worth, and the most that one slow frame is.
const LONGEST_DAB_SECONDS: f64 = 0.1;
/// Fast screens dab no more often than this, which keeps a stroke's undo step small.
const SHORTEST_DAB_SECONDS: f64 = 0.012;
/// On land, a dab stays where the last was until the pointer has moved this share of the radius.
const LAND_SPACING: f64 = 1.0 / 6.0;
const MOST_MARKED_VERTICES: usize = 600;

/// What the brush does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BrushKind {
    #[default]
    Raise,
    Lower,
    Smooth,
    Flatten,
    Light,
}

impl BrushKind {
    /// Each kind, with the command that picks it.
    pub const ALL: &[(Self, Action)] = &[
        (Self::Raise, Action::RaiseBrush),
        (Self::Lower, Action::LowerBrush),
        (Self::Smooth, Action::SmoothBrush),
        (Self::Flatten, Action::FlattenBrush),
        (Self::Light, Action::LightBrush),
    ];
}

/// The brush's options.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BrushSettings {
    /// What it does.
    pub kind: BrushKind,
    /// How wide it is.
    pub radius: f64,
    /// How fast it works. When raising, in units a second.
    pub strength: f64,
    /// How far above and below the ground it has its full effect.
    pub reach: f64,
    /// Whether it first splits the faces under it.
    pub subdivide: bool,
    /// The longest edge that subdividing leaves.
    pub edge: f64,
}

impl Default for BrushSettings {
    fn default() -> Self {
        Self {
            kind: default(),
            radius: 35.0,
            strength: 6.0,
            reach: Area::DEFAULT_REACH,
            subdivide: false,
            edge: 10.0,
        }
    }
}

impl BrushSettings {
    /// The radii that the window offers.
    pub const RADII: RangeInclusive<f64> = 2.0..=500.0;

    pub(crate) fn resize(&mut self, factor: f64) {
        self.radius = (self.radius * factor).clamp(*Self::RADII.start(), *Self::RADII.end());
    }

    fn area(&self, centre: DVec3) -> Area {
        Area {
            reach: self.reach,
            ..Area::around(centre.map(|part| tidy(part, 2)), tidy(self.radius, 2))
        }
    }

    fn dab(&self, stroke: &Stroke, modifiers: Modifiers, seconds: f64, is_map: bool) -> Edit {
        let area = match stroke.on_land {
            Some(place) => Area {
                z: None,
                ..self.area(place)
            },
            None => self.area(stroke.centre),
        };
        let amount = tidy(self.strength * seconds, 4) * if modifiers.ctrl { -1.0 } else { 1.0 };
        let strength = tidy(1.0 - (-amount.abs() / 2.0).exp(), 4);
        let effect = match self.kind {
            _ if modifiers.shift => Edit::Smooth { area, strength },
            BrushKind::Raise => Edit::Raise {
                area,
                height: amount,
            },
            BrushKind::Lower => Edit::Raise {
                area,
                height: -amount,
            },
            BrushKind::Smooth => Edit::Smooth { area, strength },
            BrushKind::Flatten => Edit::Flatten {
                area,
                height: tidy(stroke.first_height, 4),
                strength,
            },
            BrushKind::Light => Edit::PaintLight {
                area,
                amount: amount * 8.0,
            },
        };
        if self.subdivide && !is_map {
            Edit::All(vec![
                Edit::Subdivide {
                    area,
                    edge: self.edge,
                },
                effect,
            ])
        } else {
            effect
        }
    }

    /// Light is stored in whole steps, which very short dabs would round away. Land stores every
    /// dab, but for raises in one place, which add up to one.
    fn shortest_dab_seconds(&self, stroke: &Stroke, modifiers: Modifiers) -> f64 {
        let adds_up = matches!(self.kind, BrushKind::Raise | BrushKind::Lower) && !modifiers.shift;
        if self.kind == BrushKind::Light || (stroke.on_land.is_some() && !adds_up) {
            0.08
        } else {
            SHORTEST_DAB_SECONDS
        }
    }
}

pub(crate) struct Stroke {
    centre: DVec3,
    /// Where the dabs go, if the stroke began over land.
    on_land: Option<DVec3>,
    first_height: f64,
    unspent_seconds: f64,
}

/// The land straight under or over a point, or else the face there that is near its height.
fn ground_near(sight: &Sight, point: DVec3, reach: f64) -> Option<DVec3> {
    let mut lands = sight.scene.terrains.values();
    if let Some(height) = lands.find_map(|land| land.height(point.truncate())) {
        return Some(point.with_z(height));
    }
    let cast = |direction: DVec3| {
        let is_face =
            |hit: &chicane_scene::Hit| hit.id.sector().is_some() && sight.options.shows(&hit.face);
        sight.scene.picker.cast(
            &sight.scene,
            Ray {
                origin: point,
                direction,
            },
            |hit| {
                is_face(hit)
                    && hit.distance < reach
                    && (hit.face.two_sided || hit.front == (direction.z < 0.0))
            },
        )
    };
    let hits = [DVec3::NEG_Z, DVec3::Z].into_iter().filter_map(cast);
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
        .map(|hit| hit.point)
}

pub(crate) fn stroke(
    mut hand: Hand,
    (tool, settings): (Res<Tool>, Res<ToolSettings>),
    sight: Sight,
    time: Res<Time<Real>>,
    mut frames: ResMut<Frames>,
) {
    let (mouse, modifiers, brush) = (*hand.mouse, *hand.modifiers, settings.brush);
    let under_pointer = || {
        sight
            .cast_faces(sight.view.ray(mouse.position))
            .map(|hit| hit.point)
    };
    if *tool == Tool::Brush
        && hand.presses()
        && let Some(centre) = under_pointer()
    {
        let mut lands = sight.scene.terrains.values();
        let is_over_land = lands.any(|land| land.height(centre.truncate()).is_some());
        hand.begin(Gesture::Brush(Stroke {
            centre,
            on_land: is_over_land.then_some(centre),
            first_height: centre.z,
            unspent_seconds: LONGEST_DAB_SECONDS,
        }));
    }
    let held = hand.holds();
    let Gesture::Brush(stroke) = &mut *hand.gesture else {
        return;
    };
    if !held {
        return hand.finish();
    }
    frames.request();
    // A still pointer keeps its place; rising ground would otherwise creep towards the eye.
    let centre = if mouse.delta == Vec2::ZERO {
        ground_near(&sight, stroke.centre, brush.reach)
    } else {
        under_pointer()
    };
    stroke.centre = centre.unwrap_or(stroke.centre);
    if let Some(place) = &mut stroke.on_land
        && (stroke.centre - *place).truncate().length() > brush.radius * LAND_SPACING
    {
        *place = stroke.centre;
    }
    stroke.unspent_seconds += time.delta_secs_f64();
    if stroke.unspent_seconds >= brush.shortest_dab_seconds(stroke, modifiers) {
        let seconds = std::mem::take(&mut stroke.unspent_seconds).min(LONGEST_DAB_SECONDS);
        let dab = brush.dab(stroke, modifiers, seconds, sight.scene.is_map());
        hand.request(EditRequest::Dab(settings.following(dab)));
    }
}

pub(crate) fn draw(
    (gesture, owner): (Res<Gesture>, Res<InputOwner>),
    (tool, settings): (Res<Tool>, Res<ToolSettings>),
    (mouse, view_area): (Res<Mouse>, Res<ViewArea>),
    sight: Sight,
    mut overlay: ResMut<Overlay>,
) {
    let centre = match &*gesture {
        Gesture::Brush(stroke) => Some(stroke.centre),
        _ if *tool == Tool::Brush && view_area.hovered && *owner == InputOwner::Nobody => sight
            .cast_faces(sight.view.ray(mouse.position))
            .map(|hit| hit.point),
        _ => None,
    };
    let Some(centre) = centre else { return };
    let (brush, area) = (settings.brush, settings.brush.area(centre));

    // The vertices that will move: on a coarse track there may be very few.
    let extent = DVec3::new(brush.radius, brush.radius, brush.reach * 2.0);
    let nearby = sight
        .scene
        .picker
        .vertices_within(&sight.scene, Bounds::of([centre - extent, centre + extent]));
    let weighted = nearby
        .map(|(_, at)| (at, area.weight(at) as f32))
        .filter(|vertex| vertex.1 > 0.0);
    let marked: Vec<_> = weighted.take(MOST_MARKED_VERTICES + 1).collect();
    if marked.is_empty() && !brush.subdivide && sight.scene.terrains.is_empty() {
        overlay.push((
            Shape::Readout {
                text: "No vertex here: widen the brush, or turn on Subdivide".into(),
            },
            Srgba::WHITE,
        ));
    } else if marked.len() <= MOST_MARKED_VERTICES {
        let dot = |(at, weight): (DVec3, f32)| {
            (
                Shape::Dot {
                    at,
                    radius: 1.2 + 1.8 * weight,
                },
                colours::SELECTED.with_alpha(0.45 + 0.55 * weight),
            )
        };
        overlay.extend(marked.into_iter().map(dot));
    }

    for (share, width) in [(1.0, 2.5), (0.5, 1.0)] {
        // Past the edge of the track, the ring stays at the height where it left the ground.
        let mut height = centre.z;
        let on_ring = |step: i32| {
            let (sin, cos) = (f64::from(step) * TAU / 72.0).sin_cos();
            let level = centre + DVec3::new(cos, sin, 0.0) * brush.radius * share;
            height =
                ground_near(&sight, level, brush.reach * 2.0).map_or(height, |ground| ground.z);
            level.with_z(height)
        };
        overlay.push((
            Shape::outline((0..72).map(on_ring), width),
            colours::HOVERED,
        ));
    }
}
