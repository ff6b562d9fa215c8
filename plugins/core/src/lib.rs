//! What the editor's plugins share: messages, resources, the list of commands, and the order in
//! which systems run.

mod action;
mod background;
mod frames;
mod input;
mod messages;
mod overlay;
mod pacing;
mod raster;
mod selection;
mod settings;
mod shortcut;
mod sight;
mod stored;
mod view;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

pub use action::{Action, Menu};
pub use background::{Background, Job, Reply, as_ron, take_turn};
pub use frames::{Frames, Waker};
pub use input::{InputOwner, Modifiers, Mouse, ViewArea, WheelTaken, notches, use_command_key};
pub use messages::{
    DocumentReplaced, EditRequest, GestureCancelled, Level, Notice, SavePicture, SceneChanged,
};
pub use overlay::{Ghost, Overlay, Shape, StatusHint, colours};
pub use raster::rasterise;
pub use selection::{Hidden, Hover, Identity, OpenPieces, SelectBy, Selection};
pub use settings::Settings;
pub use shortcut::Shortcut;
pub use sight::{CurrentScene, Sight, ViewMode, ViewOptions, handle_of};
pub use stored::{Stored, StoredAppExt, UserFolder};
pub use view::{View, Viewpoint, from_bevy, to_bevy};

/// The steps of a frame, in the order that they run in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditorSystems {
    /// Keys become [`Action`]s, and the pointer finds what it is over.
    Input,
    /// Tools turn gestures into [`EditRequest`]s.
    Edit,
    /// The persistence plugin patches the bytes.
    Apply,
    /// What changed is read again and respawned.
    Reload,
    /// Highlights and handles follow.
    Present,
}

/// Where [`View`] is brought up to date in `PostUpdate`. Whatever projects points runs after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewSystems;

/// Registers the shared messages and resources. Insert a [`UserFolder`] first to keep settings.
pub struct CorePlugin;

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        use EditorSystems::{Apply, Edit, Input, Present, Reload};
        // Our systems are short and mostly chained, so handing them to other threads only costs.
        app.edit_schedule(Update, |update| {
            _ = update.set_executor(SingleThreadedExecutor::new())
        })
        .configure_sets(Update, (Input, Edit, Apply, Reload, Present).chain())
        .add_message::<Action>()
        .add_message::<DocumentReplaced>()
        .add_message::<EditRequest>()
        .add_message::<GestureCancelled>()
        .add_message::<Notice>()
        .add_message::<SavePicture>()
        .add_message::<SceneChanged>()
        .init_resource::<CurrentScene>()
        .init_resource::<Ghost>()
        .init_resource::<Hidden>()
        .init_resource::<Hover>()
        .init_resource::<OpenPieces>()
        .init_resource::<Overlay>()
        .init_resource::<SelectBy>()
        .init_resource::<Selection>()
        .init_resource::<StatusHint>()
        .init_resource::<UserFolder>()
        .init_resource::<View>()
        .init_resource::<ViewOptions>()
        .add_plugins((
            frames::plugin,
            input::plugin,
            pacing::plugin,
            settings::plugin,
        ))
        .add_systems(First, overlay::clear);
    }
}
