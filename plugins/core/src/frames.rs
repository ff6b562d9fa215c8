//! An idle window draws nothing, so whatever needs a frame asks for one here.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use crate::{Action, EditRequest, Notice, SceneChanged};

pub(crate) fn plugin(app: &mut App) {
    // Finite, because winit treats every wake-up from an endless wait as a reason to draw.
    let mode = UpdateMode::reactive_low_power(Duration::from_secs(24 * 60 * 60));
    let stirred = on_message::<WindowEvent>
        .or_eager(on_message::<Action>)
        .or_eager(on_message::<EditRequest>)
        .or_eager(on_message::<Notice>)
        .or_eager(on_message::<SceneChanged>);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .init_resource::<Frames>()
    .init_resource::<Waker>()
    .add_systems(
        Last,
        (
            (|mut frames: ResMut<Frames>| frames.request()).run_if(stirred),
            count_down,
        )
            .chain(),
    );
}

/// How many more frames to draw without any input.
#[derive(Resource, Debug, Default)]
pub struct Frames {
    remaining: u8,
}

impl Frames {
    /// Asks for enough frames for a change to pass from a panel to the document and back.
    pub fn request(&mut self) {
        self.remaining = 3;
    }

    /// Whether the window would now sleep.
    pub fn is_idle(&self) -> bool {
        self.remaining == 0
    }
}

fn count_down(mut frames: ResMut<Frames>, mut redraw: MessageWriter<RequestRedraw>) {
    if !frames.is_idle() {
        frames.remaining -= 1;
        redraw.write(RequestRedraw);
    }
}

/// Wakes the window from another thread.
#[derive(Resource, Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        let proxy = world
            .get_resource::<EventLoopProxyWrapper>()
            .map(|proxy| (**proxy).clone());
        // Sending fails only once the window has closed.
        Self(Arc::new(move || {
            _ = proxy
                .as_ref()
                .map(|proxy| proxy.send_event(WinitUserEvent::WakeUp))
        }))
    }
}

impl Waker {
    /// Draws a frame now.
    pub fn wake(&self) {
        self.0();
    }

    /// Draws a frame later.
    pub fn wake_after(&self, delay: Duration) {
        let waker = self.clone();
        crate::background::after(delay, move || waker.wake());
    }
}
