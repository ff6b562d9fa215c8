//! Moving and turning the selection, by dragging or by typing an axis and a number.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    math::DVec3,
    prelude::*,
};
use chicane_core::{
    CurrentScene, EditRequest, Hover, InputOwner, Mouse, Overlay, Selection, Shape, View, ViewArea,
    colours,
};
use chicane_scene::{Axis, Edit, Id};

use crate::{
    Gizmo, Handle, Pivot, Tool, ToolSettings,
    gesture::{DRAG_THRESHOLD_PIXELS, Gesture, Hand},
    tidy,
};

/// Without snapping a drag still goes by hundredths, so that its readout is its exact value.
const FINE_STEP: f64 = 0.01;

/// A move or turn, always measured from where it began.
pub(crate) struct Transforming {
    ids: Vec<Id>,
    /// Tiles go only by whole cells and quarter turns.
    cell: Option<DVec3>,
    gizmo: Gizmo,
    handle: Handle,
    /// The point that follows the pointer.
    grabbed: DVec3,
    start: Vec2,
    /// Begun by a key, so that it goes on with the button up.
    by_key: bool,
    /// What a press that never moves selects.
    clicked: Option<Id>,
    moved: bool,
    typed: String,
    edit: Option<Edit>,
}

impl Transforming {
    fn constrain(&mut self, axis: Axis) {
        self.handle = if let Handle::Ring(_) = self.handle {
            Handle::Ring(axis)
        } else {
            Handle::Arrow(axis)
        };
    }

    fn type_key(&mut self, key: &Key) {
        match key {
            Key::Backspace => _ = self.typed.pop(),
            Key::Character(text) if text == "-" && self.typed.starts_with('-') => {
                _ = self.typed.remove(0)
            }
            Key::Character(text) if text == "-" => self.typed.insert(0, '-'),
            Key::Character(text) if (text == "." || text == ",") && !self.typed.contains('.') => {
                self.typed.push('.')
            }
            Key::Character(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.typed.push_str(text)
            }
            _ => axis_of(key)
                .into_iter()
                .for_each(|axis| self.constrain(axis)),
        }
        // A number needs an axis; the plane's first will do until one is typed.
        if let (Handle::Square(normal), false) = (self.handle, self.typed.is_empty()) {
            self.constrain(if normal == Axis::X { Axis::Y } else { Axis::X });
        }
    }

    /// The edit so far. `None` while the pointer is somewhere that means nothing.
    fn measure(&self, pointer: Vec2, settings: &ToolSettings, snap: bool) -> Option<Edit> {
        let typed = (!self.typed.is_empty()).then(|| self.typed.parse().unwrap_or(0.0));
        let step = |coarse: f64| if snap { coarse } else { FINE_STEP };
        let ids = self.ids.clone();
        if let Handle::Ring(axis) = self.handle {
            let step = self.cell.map_or(step(settings.angle_degrees), |_| 90.0);
            let dragged = || {
                Some((self.gizmo.angle_degrees(axis, self.start, pointer)? / step).round() * step)
            };
            return Some(Edit::Turn {
                ids,
                degrees: tidy(typed.or_else(dragged)?, 9),
                axis,
                pivot: Some(self.gizmo.pivot),
            });
        }
        let step = self.cell.unwrap_or(DVec3::splat(step(settings.grid)));
        let dragged = || {
            Some(
                (self
                    .gizmo
                    .offset(self.handle, self.grabbed, self.start, pointer)?
                    / step)
                    .round()
                    * step,
            )
        };
        Some(Edit::Move {
            ids,
            by: typed
                .map(|length| self.handle.axis().direction() * length)
                .or_else(dragged)?
                .map(|part| tidy(part, 9)),
        })
    }

    fn readout(&self) -> Option<String> {
        let axis = format!("{:?}", self.handle.axis()).to_lowercase();
        // Adding 0 turns -0 into 0.
        Some(match self.edit.as_ref()? {
            Edit::Turn { .. } if !self.typed.is_empty() => {
                format!("about {axis}  {}_°", self.typed)
            }
            _ if !self.typed.is_empty() => format!("{axis}  {}_", self.typed),
            Edit::Turn { degrees, .. } => format!("about {axis}  {:.2}°", degrees + 0.0),
            Edit::Move { by, .. } => format!(
                "x {:.2}   y {:.2}   z {:.2}",
                by.x + 0.0,
                by.y + 0.0,
                by.z + 0.0
            ),
            _ => return None,
        })
    }
}

fn axis_of(key: &Key) -> Option<Axis> {
    let Key::Character(text) = key else {
        return None;
    };
    Axis::ALL
        .into_iter()
        .find(|axis| text.eq_ignore_ascii_case(&format!("{axis:?}")))
}

pub(crate) fn drag(
    mut hand: Hand,
    mut presses: MessageReader<KeyboardInput>,
    (tool, hover, pivot): (Res<Tool>, Res<Hover>, Res<Pivot>),
    (scene, view, settings): (Res<CurrentScene>, Res<View>, Res<ToolSettings>),
    mut selection: ResMut<Selection>,
) {
    let modifiers = *hand.modifiers;
    let is_typing =
        |press: &&KeyboardInput| press.state.is_pressed() && !modifiers.ctrl && !modifiers.alt;
    let keys: Vec<&Key> = presses
        .read()
        .filter(is_typing)
        .map(|press| &press.logical_key)
        .collect();
    let pointer = hand.mouse.position;
    let start = |selection: &Selection, pivot: DVec3, handle: Handle| Transforming {
        ids: settings.movable(&scene, selection),
        cell: crate::tiles::cell_size(&scene, selection.iter()),
        gizmo: Gizmo { pivot, view: *view },
        handle,
        grabbed: pivot,
        start: pointer,
        by_key: false,
        clicked: None,
        moved: false,
        typed: String::new(),
        edit: None,
    };

    if hand.presses() {
        let on_handle = pivot.0.and_then(|pivot| {
            Some((
                pivot,
                Gizmo { pivot, view: *view }.handle_at(*tool, pointer)?,
            ))
        });
        // The Move tool also drags a placed thing or the selection by its body.
        let is_ground = |id: &Id| {
            id.sector().is_some() || matches!(id, Id::Piece(_) | Id::Group(_) | Id::Tile(..))
        };
        let on_body = hover
            .id
            .filter(|id| !is_ground(id) || selection.contains(id));
        // The gizmo of a whole road may cover one of its handles.
        let on_road_handle =
            matches!(hover.id, Some(id @ Id::Handle(..)) if !selection.contains(&id));
        if let Some((pivot, handle)) = on_handle.filter(|_| !on_road_handle) {
            // A handle may cover what the user means to click next.
            hand.begin(Gesture::Transform(Box::new(Transforming {
                clicked: hover.id,
                ..start(&selection, pivot, handle)
            })));
        } else if let Some(id) = on_body.filter(|_| *tool == Tool::Move && !modifiers.shift) {
            if !selection.contains(&id) {
                selection.click(Some(id), false);
            }
            let grabbed = hover
                .hit
                .map(|hit| hit.point)
                .or_else(|| scene.points_of(id).next())
                .unwrap_or_default();
            let [.., forward] = view.viewpoint.axes();
            let normal = if view.viewpoint.orthographic {
                Axis::ALL[forward.abs().max_position()]
            } else {
                Axis::Z
            };
            hand.begin(Gesture::Transform(Box::new(Transforming {
                clicked: Some(id),
                ..start(&selection, grabbed, Handle::Square(normal))
            })));
        }
    } else if let (Some(pivot), Some(axis)) = (pivot.0, keys.iter().find_map(|key| axis_of(key)))
        && hand.is_free()
        && !hand.area.keyboard_taken
        && matches!(*tool, Tool::Move | Tool::Turn)
    {
        let handle = if *tool == Tool::Turn {
            Handle::Ring(axis)
        } else {
            Handle::Arrow(axis)
        };
        hand.begin(Gesture::Transform(Box::new(Transforming {
            by_key: true,
            moved: true,
            ..start(&selection, pivot, handle)
        })));
    }

    let (held, released) = (hand.holds(), hand.releases());
    let Gesture::Transform(state) = &mut *hand.gesture else {
        return;
    };
    keys.iter().for_each(|key| state.type_key(key));
    state.moved |= state.start.distance(pointer) > DRAG_THRESHOLD_PIXELS || !state.typed.is_empty();
    let done = keys.contains(&&Key::Enter) || if state.by_key { released } else { !held };
    if done && !state.moved && state.clicked.is_some() {
        selection.click(state.clicked, modifiers.shift);
    }
    let edit = state.measure(pointer, &settings, settings.snap != modifiers.ctrl);
    if let Some(edit) = edit.filter(|edit| state.moved && state.edit.as_ref() != Some(edit)) {
        state.edit = Some(edit.clone());
        hand.request(EditRequest::Drag(settings.following(edit)));
    }
    if done {
        hand.finish();
    }
}

pub(crate) fn draw(
    (gesture, owner): (Res<Gesture>, Res<InputOwner>),
    (tool, pivot, view): (Res<Tool>, Res<Pivot>, Res<View>),
    (mouse, area): (Res<Mouse>, Res<ViewArea>),
    mut overlay: ResMut<Overlay>,
) {
    let Some(pivot) = pivot.0.filter(|_| {
        !matches!(
            *owner,
            InputOwner::Fly | InputOwner::Drive | InputOwner::Walk
        )
    }) else {
        return;
    };
    let gizmo = Gizmo { pivot, view: *view };
    let dragging = match &*gesture {
        Gesture::Transform(state) if state.moved => Some(state),
        _ => None,
    };
    let Some(state) = dragging else {
        let lit = gizmo
            .handle_at(*tool, mouse.position)
            .filter(|_| area.hovered && *owner != InputOwner::Orbit);
        return gizmo.draw(*tool, lit, &mut overlay);
    };
    let axis = state.handle.axis();
    if !matches!(state.handle, Handle::Square(_)) {
        let reach = axis.direction() * view.pixel_size(pivot) * 2000.0;
        let guide = Shape::Line {
            points: vec![state.gizmo.pivot - reach, state.gizmo.pivot + reach],
            width: 1.0,
        };
        overlay.push((guide, colours::AXES[axis as usize].with_alpha(0.7)));
    }
    let shown = if let Handle::Ring(_) = state.handle {
        state.gizmo
    } else {
        gizmo
    };
    shown.draw_handle(state.handle, true, &mut overlay);
    overlay.push((
        Shape::Dot {
            at: shown.pivot,
            radius: 3.0,
        },
        Srgba::WHITE,
    ));
    overlay.extend(
        state
            .readout()
            .map(|text| (Shape::Readout { text }, Srgba::WHITE)),
    );
}
