//! Who the mouse and keys belong to, and the keys' commands.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::{
    input::{
        InputSystems,
        keyboard::KeyboardInput,
        mouse::{MouseScrollUnit, MouseWheel},
    },
    prelude::*,
    window::WindowEvent,
};

use crate::{Action, CurrentScene, EditorSystems, Settings, Shortcut};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<InputOwner>()
        .init_resource::<Modifiers>()
        .init_resource::<Mouse>()
        .init_resource::<ViewArea>()
        .init_resource::<WheelTaken>()
        .add_systems(
            PreUpdate,
            track
                .after(InputSystems)
                .before(bevy::picking::PickingSystems::Backend),
        )
        .add_systems(Update, run_shortcuts.in_set(EditorSystems::Input));
}

static COMMAND_KEY: AtomicBool = AtomicBool::new(cfg!(target_os = "macos"));

/// Makes Cmd do what Ctrl does elsewhere. A page learns only at its start that it is on a Mac.
pub fn use_command_key() {
    COMMAND_KEY.store(true, Relaxed);
}

pub(crate) fn has_command_key() -> bool {
    COMMAND_KEY.load(Relaxed)
}

/// The modifier keys that are down.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Modifiers {
    /// Ctrl, or Cmd on macOS.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
}

/// The pointer, in logical pixels from the window's top left.
#[derive(Resource, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Mouse {
    /// Where it was last seen.
    pub position: Vec2,
    /// How far it moved this frame.
    pub delta: Vec2,
    /// The window lost focus this frame. Every button and key has been released.
    pub focus_lost: bool,
}

/// What the panels leave to the 3D view. They write it each frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ViewArea {
    /// Its place, in logical pixels.
    pub rect: Rect,
    /// The pointer is over it, with no panel, menu or dialog in the way.
    pub hovered: bool,
    /// A text field or dialog has the keys.
    pub keyboard_taken: bool,
}

/// Whether the tool has a use for the wheel, which then zooms only with Ctrl.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WheelTaken(pub bool);

/// How far the wheel turned this frame, away from the user.
pub fn notches(wheel: &mut MessageReader<MouseWheel>) -> f64 {
    let notches = |turn: &MouseWheel| match turn.unit {
        MouseScrollUnit::Line => turn.y,
        MouseScrollUnit::Pixel => turn.y / 50.0,
    };
    let all: f32 = wheel.read().map(notches).sum();
    all.clamp(-10.0, 10.0).into()
}

/// The gesture that holds the mouse. Only one runs at a time.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputOwner {
    /// No gesture is under way.
    #[default]
    Nobody,
    /// The camera is orbiting or panning.
    Orbit,
    /// The camera is flying.
    Fly,
    /// A tool is dragging.
    Tool,
    /// A test drive has the keys and the camera.
    Drive,
    /// A test on foot has them, and the mouse.
    Walk,
}

impl InputOwner {
    /// Whether the track is being tested, so that nothing of editing should show.
    pub fn is_playing(self) -> bool {
        matches!(self, Self::Drive | Self::Walk)
    }
}

fn track(
    mut events: MessageReader<WindowEvent>,
    mut mouse: ResMut<Mouse>,
    mut modifiers: ResMut<Modifiers>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
) {
    let before = mouse.position;
    mouse.focus_lost = false;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => mouse.position = moved.position,
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                mouse.focus_lost = true;
                buttons.release_all();
                keys.release_all();
            }
            _ => {}
        }
    }
    mouse.delta = mouse.position - before;
    let command = if has_command_key() {
        [KeyCode::SuperLeft, KeyCode::SuperRight]
    } else {
        [KeyCode::ControlLeft, KeyCode::ControlRight]
    };
    *modifiers = Modifiers {
        ctrl: keys.any_pressed(command),
        shift: keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]),
        // The right Alt is AltGr on many layouts, and types characters.
        alt: keys.pressed(KeyCode::AltLeft),
    };
}

fn run_shortcuts(
    mut presses: MessageReader<KeyboardInput>,
    modifiers: Res<Modifiers>,
    settings: Res<Settings>,
    area: Res<ViewArea>,
    (owner, scene): (Res<InputOwner>, Res<CurrentScene>),
    mut actions: MessageWriter<Action>,
) {
    for press in presses
        .read()
        .filter(|press| press.state.is_pressed() && !area.keyboard_taken)
    {
        let action = settings
            .action(&Shortcut::pressed(press, *modifiers))
            .filter(|action| {
                action.suits_scene(&scene)
                    && (!press.repeat || action.repeats())
                    && (*owner == InputOwner::Nobody || action.interrupts())
            });
        actions.write_batch(action);
    }
}
