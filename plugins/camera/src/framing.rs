//! Commands that aim the camera: framing, the start, and the top, front and side views.

use std::f64::consts::FRAC_PI_2;

use bevy::prelude::*;
use chicane_core::{Action, DocumentReplaced, EditorSystems, Notice, Selection, Sight, Viewpoint};
use chicane_scene::{Bounds, DVec3, Id};

use crate::rig::Rig;

/// The tilt of a view that takes in a whole track.
const OVERVIEW_PITCH_RADIANS: f64 = 0.7;
/// Steep enough to drag things along the ground, and low enough to stay under a tunnel's roof.
const WORKING_PITCH_RADIANS: f64 = 0.42;

/// Aims the camera on command, and when a document opens.
#[derive(Default)]
pub struct FramingPlugin;

impl Plugin for FramingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Update,
            (greet.run_if(on_message::<DocumentReplaced>), aim).in_set(EditorSystems::Present),
        );
    }
}

/// An empty map is shown with room for a first circuit.
fn or_room(bounds: Bounds) -> Bounds {
    let corner = DVec3::new(170.0, 170.0, 0.0);
    if bounds.is_empty() {
        Bounds::of([-corner, corner])
    } else {
        bounds
    }
}

fn greet(sight: Sight, mut rig: Rig) {
    let overview =
        || Viewpoint::default().framing(or_room(sight.scene.picker.bounds()), sight.view.aspect());
    rig.jump_to(Viewpoint::at_start(&sight.scene).unwrap_or_else(overview));
}

fn aim(
    mut actions: MessageReader<Action>,
    sight: Sight,
    selection: Res<Selection>,
    mut rig: Rig,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.read() {
        let (now, aspect) = (rig.target(), sight.view.aspect());
        let around = |ids: &mut dyn Iterator<Item = Id>| {
            ids.fold(Bounds::EMPTY, |all, id| {
                all.union(sight.scene.bounds_of(id))
            })
        };
        let level = |yaw_radians| Viewpoint {
            yaw_radians,
            pitch_radians: 0.0,
            orthographic: true,
            ..now
        };
        let tilted = |least: f64| Viewpoint {
            pitch_radians: now
                .pitch_radians
                .max(if now.orthographic { f64::MIN } else { least }),
            ..now
        };
        let to = match action {
            Action::FrameSelection if !around(&mut selection.iter().copied()).is_empty() => {
                tilted(WORKING_PITCH_RADIANS)
                    .framing(around(&mut selection.iter().copied()), aspect)
            }
            // A rival or the fog has no place to go to.
            Action::FrameSelection if !selection.is_empty() => continue,
            Action::FrameAll | Action::FrameSelection => {
                let sectors = (0..sight.scene.sectors.len() as u32).map(Id::Sector);
                let shown =
                    around(&mut sectors.filter(|&id| !sight.hidden.hides_in(&sight.scene, id)));
                let grids = sight.scene.grids.values();
                let shown = grids.fold(shown, |all, track| all.union(track.bounds()));
                let shown = shown.union(sight.scene.land_bounds());
                tilted(OVERVIEW_PITCH_RADIANS).framing(or_room(shown), aspect)
            }
            Action::GoToStart => Viewpoint::at_start(&sight.scene).unwrap_or_else(|| {
                notices.write(Notice::warning("This track has no start grid"));
                now
            }),
            Action::PerspectiveView if now.orthographic => Viewpoint {
                pitch_radians: OVERVIEW_PITCH_RADIANS,
                orthographic: false,
                ..now
            },
            Action::TopView => now.from_above(),
            Action::FrontView => level(0.0),
            Action::SideView => level(-FRAC_PI_2),
            _ => continue,
        };
        rig.glide_to(to);
    }
}
