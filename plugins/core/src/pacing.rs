//! Lets at most one click or key press into each frame.
//!
//! Bevy and egui see a frame's input as a state, not a sequence. When a slow frame gathers a whole
//! Ctrl+Z, or a move, a click and another move, they lose the modifier or click in the wrong place.

use std::collections::VecDeque;

use bevy::{
    ecs::message::{MessageCursor, MessageUpdateSystems},
    input::{
        keyboard::KeyboardInput,
        mouse::{MouseButtonInput, MouseWheel},
    },
    prelude::*,
    window::WindowEvent,
};

use crate::Frames;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        First,
        pace.after(MessageUpdateSystems)
            .before(bevy::picking::PickingSystems::Input),
    );
}

fn pace(
    world: &mut World,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut waiting: Local<VecDeque<WindowEvent>>,
) {
    let mut events = world.resource_mut::<Messages<WindowEvent>>();
    waiting.extend(cursor.read(&events).cloned());
    events.clear();
    world.resource_mut::<Messages<CursorMoved>>().clear();
    world.resource_mut::<Messages<KeyboardInput>>().clear();
    world.resource_mut::<Messages<MouseButtonInput>>().clear();
    world.resource_mut::<Messages<MouseWheel>>().clear();

    let is_click = |event: &WindowEvent| matches!(event, WindowEvent::MouseButtonInput(_));
    let mut moved = false;
    // A click waits a frame after a move, so that what is hovered is known by then.
    while let Some(event) = waiting.pop_front_if(|event| !(moved && is_click(event))) {
        world.write_message(event.clone());
        let mut ends_frame = is_click(&event);
        match event {
            WindowEvent::CursorMoved(event) => moved |= world.write_message(event).is_some(),
            WindowEvent::MouseButtonInput(event) => _ = world.write_message(event),
            WindowEvent::MouseWheel(event) => _ = world.write_message(event),
            WindowEvent::KeyboardInput(event) => {
                ends_frame = event.state.is_pressed() && !event.repeat;
                world.write_message(event);
            }
            _ => {}
        }
        if ends_frame {
            break;
        }
    }
    *cursor = world
        .resource::<Messages<WindowEvent>>()
        .get_cursor_current();
    if !waiting.is_empty() {
        world.resource_mut::<Frames>().request();
    }
}
