//! Starts the editor on the page's canvas, and passes news between the two.

use std::{cell::RefCell, sync::Arc};

use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use chicane_core::{Action, EditorSystems, Frames, Notice, Waker};
use chicane_document::{Document, Template};
use chicane_persistence::{DataFolder, FileAccess, OpenDocument, Task};
use chicane_scene_plugin::RenderSettings;
use wasm_bindgen::prelude::*;

use crate::{
    access::{self, Browser},
    scripts,
    shelf::{DATA, USER_FOLDER},
};

type Letter = Box<dyn FnOnce(&mut World)>;

thread_local! {
    static INBOX: RefCell<Vec<Letter>> = RefCell::default();
    static WAKER: RefCell<Option<Waker>> = RefCell::default();
}

/// Has something done in the next frame.
pub fn post(letter: impl FnOnce(&mut World) + 'static) {
    INBOX.with_borrow_mut(|inbox| inbox.push(Box::new(letter)));
    WAKER.with_borrow(|waker| waker.as_ref().map(Waker::wake));
}

/// Opens the demo on the canvas.
#[wasm_bindgen]
pub fn start(canvas: String, draws_on_cpu: bool, is_mac: bool) -> Result<(), JsError> {
    if is_mac {
        chicane_core::use_command_key();
    }
    let window = Window {
        canvas: Some(canvas),
        fit_canvas_to_parent: true,
        // `input.js` does it, and lets the clipboard's keys through.
        prevent_default_event_handling: false,
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 400.0,
            ..default()
        },
        ..default()
    };
    let demo = Document::from_template(Template::Demo, "BL4")?;
    let mut app = chicane::editor::embedded(window, demo, Some(USER_FOLDER.into()));
    WAKER.set(Some(app.world().resource::<Waker>().clone()));
    app.insert_resource(FileAccess(Some(Arc::new(Browser))))
        .insert_resource(DataFolder(chicane_disk::is_dir(DATA).then(|| DATA.into())))
        .insert_resource(RenderSettings {
            software: draws_on_cpu,
        })
        .add_systems(
            Update,
            (read_inbox, access::refresh_opened).in_set(EditorSystems::Input),
        )
        .add_systems(Last, (access::keep_changes, show_state))
        .run();
    Ok(())
}

/// Shows a script's warning in the editor.
#[wasm_bindgen]
pub fn warn(text: String) {
    post(|world| _ = world.write_message(Notice::warning(text)));
}

/// The browser has taken the pointer back. It keeps the Esc that did so to itself.
#[wasm_bindgen(js_name = pointerFreed)]
pub fn pointer_freed() {
    post(|world| {
        let mut cursors = world.query::<&CursorOptions>();
        if cursors
            .iter(world)
            .any(|it| it.grab_mode == CursorGrabMode::Locked)
        {
            world.write_message(Action::Cancel);
        }
    });
}

fn read_inbox(world: &mut World) {
    for letter in INBOX.take() {
        letter(world);
        world.resource_mut::<Frames>().request();
    }
}

fn show_state(
    window: Single<&Window, With<PrimaryWindow>>,
    (document, task, frames): (Res<OpenDocument>, Res<Task>, Res<Frames>),
) {
    let is_busy = task.is_running() || !frames.is_idle();
    scripts::show_state(&window.title, document.is_modified(), is_busy);
}
