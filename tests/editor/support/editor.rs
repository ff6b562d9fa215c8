//! The whole editor with no display, driven in gestures.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    math::DVec3,
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowFocused},
};
use chicane_camera::GoTo;
use chicane_core::{Action, CurrentScene, EditRequest, Frames, Notice, Selection, View, Viewpoint};
use chicane_document::{Document, Progress, Template};
use chicane_panels::bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui};
use chicane_persistence::{OpenDocument, Task};
use chicane_scene::{Edit, Id, Scene, Value};
use chicane_tools::{Gizmo, Handle, Pivot};
use tempfile::TempDir;

use super::{point, track, wait_for};

/// The words on the screen in the last frame, and every notice so far.
#[derive(Resource, Default)]
struct Seen {
    words: Vec<(String, Rect)>,
    notices: Vec<Notice>,
}

fn read_screen(
    output: Single<&EguiFullOutput>,
    mut notices: MessageReader<Notice>,
    mut seen: ResMut<Seen>,
) {
    seen.notices.extend(notices.read().cloned());
    seen.words.clear();
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        if let egui::Shape::Text(text) = &clipped.shape {
            let place = text.visual_bounding_rect().intersect(clipped.clip_rect);
            // Icons are letters of a private alphabet.
            let words = text
                .galley
                .text()
                .replace(|letter| ('\u{e000}'..='\u{f8ff}').contains(&letter), "");
            let words = if words.is_empty() {
                text.galley.text()
            } else {
                words.trim()
            };
            seen.words.extend(place.is_positive().then(|| {
                (
                    words.into(),
                    Rect::new(place.min.x, place.min.y, place.max.x, place.max.y),
                )
            }));
        }
    }
}

fn state(down: bool) -> ButtonState {
    match down {
        true => ButtonState::Pressed,
        false => ButtonState::Released,
    }
}

pub struct Editor {
    pub app: App,
    pub window: Entity,
    /// Holds the track, and the user's folder as `home`.
    pub folder: Arc<TempDir>,
}

impl Editor {
    /// On the test track, looking down on its first sector from the south.
    pub fn new() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        fs::write(folder.path().join("TEST.BL4"), track::bytes()).unwrap();
        let mut editor = Self::on_file(folder.path().join("TEST.BL4"), folder);
        editor.look(point(35, -35, 45), point(20, 20, 0));
        editor
    }

    /// On the frozen canyon circuit, which has something of every kind.
    pub fn on_demo() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        let file = folder.path().join("CANYON.BL4");
        fs::write(&file, include_bytes!("../../fixtures/canyon.bl4")).unwrap();
        Self::on_file(file, folder)
    }

    /// On a new map, looking down on room for a small circuit.
    pub fn on_empty_map() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        let file = folder.path().join("TEST.chicane");
        let empty = Document::from_template(Template::Empty, "chicane").unwrap();
        fs::write(&file, empty.content().encode()).unwrap();
        let mut editor = Self::on_file(file, folder);
        editor.look(point(0, -170, 210), point(0, 0, 0));
        editor
    }

    pub fn on_file(file: impl AsRef<Path>, folder: Arc<TempDir>) -> Self {
        Self::on(
            Document::open(file.as_ref(), &Progress::default()).unwrap(),
            folder,
        )
    }

    pub fn on(document: Document, folder: Arc<TempDir>) -> Self {
        let mut app = chicane::editor::headless(document, Some(folder.path().join("home")));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )))
        .init_resource::<Seen>()
        .add_systems(
            PostUpdate,
            read_screen
                .after(EguiPostUpdateSet::EndPass)
                .before(EguiPostUpdateSet::ProcessOutput),
        );
        let window = app
            .world_mut()
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(app.world())
            .unwrap();
        let mut editor = Self {
            app,
            window,
            folder,
        };
        editor.frames(3).settle();
        editor
    }

    /// Ends this editor with no farewell, and starts another on the same file and user's folder.
    pub fn restart(self) -> Self {
        let (path, folder) = (self.path(), self.folder.clone());
        drop(self);
        Self::on_file(path, folder)
    }

    // Time

    pub fn frames(&mut self, count: usize) -> &mut Self {
        (0..count).for_each(|_| self.app.update());
        self
    }

    /// Runs until `done`, which may depend on another thread.
    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        wait_for(what, || done(self.frames(1)).then_some(()));
        self
    }

    /// Runs until the window would sleep.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.until("an idle window", |editor| {
            editor.get::<Frames>().is_idle() && !editor.get::<Task>().is_running()
        })
    }

    // Input

    pub fn send(&mut self, message: impl Message) -> &mut Self {
        self.app.world_mut().write_message(message);
        self
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.send(action).frames(1).settle()
    }

    pub fn edit(&mut self, edit: Edit) -> &mut Self {
        self.send(EditRequest::Once(edit)).frames(1).settle()
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) -> &mut Self {
        self.get_mut::<Selection>().0 = ids.into_iter().collect();
        self.frames(2)
    }

    pub fn look(&mut self, eye: DVec3, focus: DVec3) -> &mut Self {
        self.send(GoTo(Viewpoint::looking(eye, focus)))
            .frames(1)
            .settle()
    }

    pub fn move_to(&mut self, position: Vec2) -> &mut Self {
        let window = self.window;
        self.send(WindowEvent::from(CursorMoved {
            window,
            position,
            delta: None,
        }))
        .frames(2)
    }

    pub fn button(&mut self, button: MouseButton, down: bool) -> &mut Self {
        let (window, state) = (self.window, state(down));
        self.send(WindowEvent::from(MouseButtonInput {
            button,
            state,
            window,
        }))
        .frames(2)
    }

    pub fn press_at(&mut self, position: Vec2) -> &mut Self {
        self.move_to(position).button(MouseButton::Left, true)
    }

    pub fn release(&mut self) -> &mut Self {
        self.button(MouseButton::Left, false).frames(2)
    }

    pub fn click_at(&mut self, position: Vec2) -> &mut Self {
        self.press_at(position).release()
    }

    /// Clicks a point of the track.
    pub fn click(&mut self, point: DVec3) -> &mut Self {
        self.click_at(self.on_screen(point))
    }

    #[track_caller]
    pub fn click_words(&mut self, words: &str) -> &mut Self {
        self.click_at(self.place_of(words).center())
    }

    /// Picks a file in the open file dialog.
    #[track_caller]
    pub fn open_file(&mut self, name: &str) -> &mut Self {
        let is_it = |seen: &&(String, Rect)| {
            seen.0
                .split_once(' ')
                .is_some_and(|(icon, rest)| !icon.is_ascii() && rest.trim() == name)
        };
        self.until("the folder's files", |editor| {
            editor.words().any(|seen| is_it(&seen))
        });
        let place = self.words().rfind(is_it).unwrap().1;
        self.click_at(place.center())
            .keys("Enter")
            .settle()
            .frames(3)
    }

    /// Takes the name that the save dialog offers.
    #[track_caller]
    pub fn save_file(&mut self) -> &mut Self {
        self.frames(3).click_words("📥  Save")
    }

    /// Presses and moves, and keeps the button down.
    pub fn pull(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.press_at(from).move_to(from.midpoint(to)).move_to(to)
    }

    /// Grabs a handle of the gizmo, and pulls it to where `path` takes the grabbed point.
    pub fn pull_handle(&mut self, handle: Handle, path: impl Fn(DVec3) -> DVec3) -> &mut Self {
        let outline = Gizmo {
            pivot: self.get::<Pivot>().0.unwrap(),
            view: *self.get::<View>(),
        }
        .outline(handle);
        let grabbed = match handle {
            Handle::Arrow(_) => outline[1],
            Handle::Square(_) => outline[0].midpoint(outline[2]),
            Handle::Ring(_) => outline[outline.len() * 7 / 8],
        };
        self.pull(self.on_screen(grabbed), self.on_screen(path(grabbed)))
    }

    pub fn scroll(&mut self, notches: f32) -> &mut Self {
        let wheel = MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: notches,
            window: self.window,
            phase: TouchPhase::Moved,
        };
        self.send(WindowEvent::from(wheel)).frames(2)
    }

    /// Sends a key's event, without running a frame.
    pub fn queue_key(&mut self, name: &str, down: bool) -> &mut Self {
        let character = || Key::Character(name.to_lowercase().into());
        let (key_code, logical_key) = match name {
            "Ctrl" if cfg!(target_os = "macos") => (KeyCode::SuperLeft, Key::Super),
            "Ctrl" => (KeyCode::ControlLeft, Key::Control),
            "Shift" => (KeyCode::ShiftLeft, Key::Shift),
            "Alt" => (KeyCode::AltLeft, Key::Alt),
            "Enter" => (KeyCode::Enter, Key::Enter),
            "Escape" => (KeyCode::Escape, Key::Escape),
            "End" => (KeyCode::End, Key::End),
            "Home" => (KeyCode::Home, Key::Home),
            "Right" => (KeyCode::ArrowRight, Key::ArrowRight),
            "Left" => (KeyCode::ArrowLeft, Key::ArrowLeft),
            "Backspace" => (KeyCode::Backspace, Key::Backspace),
            "PageDown" => (KeyCode::PageDown, Key::PageDown),
            "Up" => (KeyCode::ArrowUp, Key::ArrowUp),
            "Delete" => (KeyCode::Delete, Key::Delete),
            "F5" => (KeyCode::F5, Key::F5),
            "F7" => (KeyCode::F7, Key::F7),
            "Space" => (KeyCode::Space, Key::Space),
            "R" => (KeyCode::KeyR, character()),
            "PageUp" => (KeyCode::PageUp, Key::PageUp),
            "W" => (KeyCode::KeyW, character()),
            _ => (
                KeyCode::Unidentified(bevy::input::keyboard::NativeKeyCode::Unidentified),
                character(),
            ),
        };
        let (window, state) = (self.window, state(down));
        self.send(WindowEvent::from(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        }))
    }

    pub fn hold(&mut self, key: &str, down: bool) -> &mut Self {
        self.queue_key(key, down).frames(1)
    }

    /// Presses shortcuts such as `Ctrl+Z`, with spaces between. Each arrives within one frame, as
    /// from a quick hand on a slow machine.
    pub fn keys(&mut self, shortcuts: &str) -> &mut Self {
        for shortcut in shortcuts.split(' ') {
            shortcut
                .split('+')
                .for_each(|key| _ = self.queue_key(key, true));
            shortcut
                .rsplit('+')
                .for_each(|key| _ = self.queue_key(key, false));
            self.frames(shortcut.split('+').count() + 2);
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|letter| {
            _ = self
                .hold(&letter.to_string(), true)
                .queue_key(&letter.to_string(), false)
        });
        self.frames(2)
    }

    pub fn lose_focus(&mut self) -> &mut Self {
        let window = self.window;
        self.send(WindowEvent::from(WindowFocused {
            window,
            focused: false,
        }))
        .frames(3)
    }

    // Looking

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn get_mut<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, R> {
        self.app.world_mut().resource_mut()
    }

    pub fn document(&self) -> &Document {
        self.get::<OpenDocument>()
    }

    pub fn path(&self) -> PathBuf {
        self.document().path().unwrap().into()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.document().content().encode()
    }

    /// The buffers, which unlike `bytes` need no light to be baked.
    pub fn buffers(&self) -> Vec<Vec<u8>> {
        let buffers = self.document().content().buffers().into_iter();
        buffers.map(|it| it.1.to_vec()).collect()
    }

    pub fn scene(&self) -> &Scene {
        self.get::<CurrentScene>()
    }

    pub fn position(&self, id: Id) -> DVec3 {
        self.scene().points_of(id).next().unwrap()
    }

    pub fn field(&self, id: Id, name: &str) -> Value {
        self.document().content().get(id, name).unwrap()
    }

    pub fn selection(&self) -> Vec<Id> {
        self.get::<Selection>().iter().copied().collect()
    }

    /// The names of the steps that are applied.
    pub fn steps(&self) -> Vec<&str> {
        let history = self.document().history();
        history.steps()[..history.position()]
            .iter()
            .map(|step| step.label())
            .collect()
    }

    pub fn title(&self) -> &str {
        &self.app.world().get::<Window>(self.window).unwrap().title
    }

    pub fn viewpoint(&self) -> Viewpoint {
        self.get::<View>().viewpoint
    }

    /// Where Bevy's own camera draws a point, so that tests do not trust the editor's projection.
    pub fn on_screen(&self, point: DVec3) -> Vec2 {
        let world = self.app.world();
        let mut cameras = world
            .try_query_filtered::<(&Camera, &GlobalTransform), With<Camera3d>>()
            .unwrap();
        let (camera, transform) = cameras.single(world).unwrap();
        camera
            .world_to_viewport(transform, chicane_core::to_bevy(point))
            .unwrap()
    }

    pub fn notices(&self) -> &[Notice] {
        &self.get::<Seen>().notices
    }

    pub fn last_notice(&self) -> &str {
        &self.notices().last().expect("a notice").text
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &(String, Rect)> {
        self.get::<Seen>().words.iter()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.words().any(|seen| seen.0.contains(words))
    }

    /// Where these very words are; the topmost, if they stand twice.
    #[track_caller]
    pub fn place_of(&self, words: &str) -> Rect {
        let all = || self.words().map(|seen| &seen.0).collect::<Vec<_>>();
        self.words()
            .rfind(|seen| seen.0 == words)
            .unwrap_or_else(|| panic!("no {words:?} in {:?}", all()))
            .1
    }
}
