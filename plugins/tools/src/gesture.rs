//! The one gesture under way, and the rules that end it.

use bevy::{ecs::system::SystemParam, prelude::*};
use chicane_core::{EditRequest, GestureCancelled, InputOwner, Modifiers, Mouse, ViewArea};

use crate::{
    brush::Stroke,
    map::{Footprint, Pull},
    select::Band,
    transform::Transforming,
};

/// A press that moves less than this is a click.
pub(crate) const DRAG_THRESHOLD_PIXELS: f32 = 4.0;

#[derive(Resource, Default)]
pub(crate) enum Gesture {
    #[default]
    None,
    Select(Band),
    Transform(Box<Transforming>),
    Brush(Stroke),
    Texture,
    Block(Footprint),
    Pull(Box<Pull>),
    /// A stroke over a grid, with the columns or corners that it has been to.
    Tiles(Vec<(i32, i32)>),
    /// A press that has done its work.
    Click,
}

/// What every tool needs to run a gesture.
#[derive(SystemParam)]
pub(crate) struct Hand<'w> {
    pub mouse: Res<'w, Mouse>,
    pub modifiers: Res<'w, Modifiers>,
    pub area: Res<'w, ViewArea>,
    pub gesture: ResMut<'w, Gesture>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    owner: ResMut<'w, InputOwner>,
    requests: MessageWriter<'w, EditRequest>,
}

impl Hand<'_> {
    /// Whether no gesture has the mouse.
    pub fn is_free(&self) -> bool {
        *self.owner == InputOwner::Nobody
    }

    /// Whether the left button has just gone down in the view, and nothing has claimed it.
    pub fn presses(&self) -> bool {
        self.is_free() && self.area.hovered && self.buttons.just_pressed(MouseButton::Left)
    }

    pub fn holds(&self) -> bool {
        self.buttons.pressed(MouseButton::Left)
    }

    pub fn releases(&self) -> bool {
        self.buttons.just_released(MouseButton::Left)
    }

    pub fn begin(&mut self, gesture: Gesture) {
        (*self.gesture, *self.owner) = (gesture, InputOwner::Tool);
    }

    pub fn request(&mut self, request: EditRequest) {
        self.requests.write(request);
    }

    /// Ends the gesture, and keeps what it did.
    pub fn finish(&mut self) {
        (*self.gesture, *self.owner) = (Gesture::None, InputOwner::Nobody);
        self.request(EditRequest::Finish);
    }
}

/// Undo, Esc, an error or lost focus ends the gesture, even with the button still down.
pub(crate) fn interrupt(mut cancelled: MessageReader<GestureCancelled>, mut hand: Hand) {
    let interrupted = cancelled.read().count() > 0 || hand.mouse.focus_lost;
    let clicked = matches!(*hand.gesture, Gesture::Click) && !hand.holds();
    if (interrupted || clicked) && *hand.owner == InputOwner::Tool {
        hand.finish();
    }
}
