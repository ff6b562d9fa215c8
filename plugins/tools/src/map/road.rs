//! Clicking out a road. Each click is a step of its own, so undo takes back one point.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    CurrentScene, EditRequest, InputOwner, Modifiers, Mouse, Overlay, SceneChanged, Selection,
    Shape, Sight, ViewArea, colours,
};
use chicane_persistence::OpenDocument;
use chicane_scene::{Collision, Edit, Id, Scene, Value};

use super::settled;
use crate::{
    Tool, ToolSettings,
    gesture::{Gesture, Hand},
};

/// How near a click must be to a handle, to mean that handle.
const REACH_PIXELS: f32 = 14.0;

/// How far the road under way has come.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Drawing {
    /// Nothing has been clicked.
    #[default]
    Nothing,
    /// One point, and the road that it lies on.
    Begun(DVec3, Option<u32>),
    /// The piece has been asked for.
    Awaited,
    /// The number of the piece that clicks extend.
    Road(u32),
}

/// What a click would do.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    /// A point, and the other road that it lies on.
    Point(DVec3, Option<u32>),
    Close(DVec3),
    Finish,
}

fn handles(scene: &Scene, piece: u32) -> Vec<DVec3> {
    let all = scene
        .markers
        .range(Id::Handle(piece, 0)..=Id::Handle(piece, u32::MAX));
    all.map(|(_, marker)| marker.position).collect()
}

impl Drawing {
    fn points(self, scene: &Scene) -> Vec<DVec3> {
        match self {
            Self::Begun(first, _) => vec![first],
            Self::Road(piece) => handles(scene, piece),
            _ => Vec::new(),
        }
    }

    fn next(
        self,
        sight: &Sight,
        settings: &ToolSettings,
        pointer: Vec2,
        ctrl: bool,
    ) -> Option<Next> {
        let is_at = |&point: &DVec3| {
            let on_screen = sight.view.project(point);
            on_screen.is_some_and(|at| at.distance(pointer) < REACH_PIXELS)
        };
        match self.points(&sight.scene)[..] {
            [first, _, _, ..] if is_at(&first) => return Some(Next::Close(first)),
            [.., last] if is_at(&last) => return Some(Next::Finish),
            _ => {}
        }
        let piece_of = |face: Id| sight.scene.owners.owner_of(face)?.piece();
        let (point, hit) = sight.ground(pointer, |hit| {
            piece_of(hit.id).map(Self::Road) != Some(self)
        })?;
        let on_road = hit
            .filter(|hit| hit.face.collision == Collision::Road)
            .and_then(|hit| piece_of(hit.id))
            .filter(|&piece| sight.scene.markers.contains_key(&Id::Edge(piece, 0)));
        Some(Next::Point(
            settled(point, settings, settings.snap != ctrl),
            on_road,
        ))
    }
}

/// The tool goes on from the end of a road if that is selected, and else begins a new one.
pub(super) fn follow_tool(
    (tool, selection): (Res<Tool>, Res<Selection>),
    (scene, document): (Res<CurrentScene>, Res<OpenDocument>),
    mut drawing: ResMut<Drawing>,
    mut was_drawing: Local<bool>,
) {
    let is_drawing = *tool == Tool::Road;
    if std::mem::replace(&mut *was_drawing, is_drawing) != is_drawing {
        let is_open =
            |piece| document.content().get(Id::Piece(piece), "closed") == Some(false.into());
        *drawing = match selection.first() {
            Some(&Id::Handle(piece, index))
                if is_drawing
                    && is_open(piece)
                    && !scene.contains(Id::Handle(piece, index + 1)) =>
            {
                Drawing::Road(piece)
            }
            _ => Drawing::Nothing,
        };
    }
}

/// Learns the number of the new road, and forgets one that undo took away.
pub(super) fn adopt(
    mut changes: MessageReader<SceneChanged>,
    scene: Res<CurrentScene>,
    mut drawing: ResMut<Drawing>,
) {
    let mut new = changes.read().flat_map(|changed| changed.0.inserted());
    let new = new.by_ref().filter(|id| matches!(id, Id::Piece(_))).last();
    drawing.set_if_neq(match (*drawing, new) {
        (Drawing::Awaited, Some(Id::Piece(piece))) => Drawing::Road(piece),
        (Drawing::Awaited, _) => Drawing::Nothing,
        (Drawing::Road(piece), _) if !scene.contains(Id::Piece(piece)) => Drawing::Nothing,
        (unchanged, _) => unchanged,
    });
}

pub(super) fn click(
    mut hand: Hand,
    (keys, settings): (Res<ButtonInput<KeyCode>>, Res<ToolSettings>),
    sight: Sight,
    (mut tool, mut drawing): (ResMut<Tool>, ResMut<Drawing>),
    mut selection: ResMut<Selection>,
) {
    if *tool != Tool::Road {
        return;
    }
    let entered = keys.just_pressed(KeyCode::Enter) && !hand.area.keyboard_taken;
    let next = match hand.presses() {
        true => drawing.next(&sight, &settings, hand.mouse.position, hand.modifiers.ctrl),
        false => entered.then_some(Next::Finish),
    };
    let Some(next) = next else { return };
    if hand.presses() {
        hand.begin(Gesture::Click);
    }
    let link = |piece: u32| Value::Text(Id::Piece(piece).to_string());
    let (edit, ends) = match (*drawing, next) {
        (Drawing::Nothing, Next::Point(at, parent)) => {
            selection.clear();
            *drawing = Drawing::Begun(at, parent);
            return;
        }
        (Drawing::Begun(first, parent), Next::Point(at, joined)) => {
            let points = Value::List([first, at].iter().flat_map(DVec3::to_array).collect());
            let fields = [("points", points), ("width", settings.road_width.into())];
            let links = [("forks_from", parent), ("joins", joined)];
            let links = links
                .into_iter()
                .filter_map(|(name, to)| Some((name, link(to?))));
            *drawing = Drawing::Awaited;
            (
                Some(Edit::create("road", first, fields.into_iter().chain(links))),
                joined.is_some(),
            )
        }
        (Drawing::Road(piece), Next::Point(at, joined)) => {
            let last = handles(&sight.scene, piece).len().saturating_sub(1) as u32;
            let extend = Edit::Insert {
                after: Id::Handle(piece, last),
                at: Some(at),
            };
            let join = |to| {
                Edit::All(vec![
                    Edit::set([Id::Piece(piece)], "joins", link(to)),
                    extend.clone(),
                ])
            };
            (
                Some(joined.map_or_else(|| extend.clone(), join)),
                joined.is_some(),
            )
        }
        (Drawing::Road(piece), Next::Close(_)) => {
            let road = Id::Piece(piece);
            selection.click(Some(road), false);
            let close = Edit::set([road], "closed", true);
            // A first circuit is meant to be raced.
            let raced = sight.scene.routes.is_empty();
            (
                Some(if raced {
                    Edit::All(vec![close, Edit::AddRoute { road }])
                } else {
                    close
                }),
                true,
            )
        }
        (Drawing::Road(_), Next::Finish) => (None, true),
        _ => return,
    };
    if let Some(edit) = edit {
        hand.request(EditRequest::Once(edit));
    }
    if ends {
        *tool = Tool::Move;
    }
}

/// The middle of the next stretch, which leaves the last one smoothly.
fn stretch(points: &[DVec3], to: DVec3, onward: Option<DVec3>) -> Vec<DVec3> {
    const STEPS: u32 = 16;
    let (before, from) = match *points {
        [] => return Vec::new(),
        [only] => (only, only),
        [.., before, from] => (before, from),
    };
    let length = from.distance(to);
    let leaving = (to - before).normalize_or_zero() * length;
    let arriving = (onward.unwrap_or(to) - from).normalize_or_zero() * length;
    let (second, third) = (from + leaving / 3.0, to - arriving / 3.0);
    let at = |t: f64| {
        let [a, b, c] = [
            from.lerp(second, t),
            second.lerp(third, t),
            third.lerp(to, t),
        ];
        a.lerp(b, t).lerp(b.lerp(c, t), t)
    };
    (0..=STEPS)
        .map(|step| at(f64::from(step) / f64::from(STEPS)))
        .collect()
}

pub(super) fn draw(
    (tool, drawing, settings): (Res<Tool>, Res<Drawing>, Res<ToolSettings>),
    (mouse, modifiers, area, owner): (Res<Mouse>, Res<Modifiers>, Res<ViewArea>, Res<InputOwner>),
    sight: Sight,
    mut overlay: ResMut<Overlay>,
) {
    if *tool != Tool::Road {
        return;
    }
    let points = drawing.points(&sight.scene);
    let dot = |at, radius| (Shape::Dot { at, radius }, colours::HOVERED);
    overlay.extend(points.first().map(|&first| dot(first, 6.0)));
    let next = drawing.next(&sight, &settings, mouse.position, modifiers.ctrl);
    let Some(next) = next.filter(|_| area.hovered && *owner == InputOwner::Nobody) else {
        return;
    };
    let (to, text) = match (next, points.last()) {
        (Next::Finish, _) => (None, "End the road here".into()),
        (Next::Close(first), _) => (Some(first), "Close the loop".into()),
        (Next::Point(at, Some(road)), None) => (Some(at), format!("Fork from {}", Id::Piece(road))),
        (Next::Point(at, Some(road)), _) => (Some(at), format!("Join {}", Id::Piece(road))),
        (Next::Point(at, None), None) => (Some(at), "Start a road".into()),
        (Next::Point(at, None), Some(&last)) => (
            Some(at),
            format!("{:.0} m", last.distance(at) / sight.scene.units_per_metre()),
        ),
    };
    if let Some(to) = to {
        let onward = points.get(1).filter(|_| next == Next::Close(to));
        let middle = stretch(&points, to, onward.copied());
        let beside = |index: usize, side: f64| {
            let ahead = middle[(index + 1).min(middle.len() - 1)] - middle[index.saturating_sub(1)];
            middle[index]
                + DVec3::Z.cross(ahead).normalize_or_zero() * side * settings.road_width / 2.0
        };
        for side in [-1.0, 1.0] {
            let points = (0..middle.len()).map(|index| beside(index, side)).collect();
            overlay.push((Shape::Line { points, width: 1.5 }, colours::HOVERED));
        }
        overlay.push((
            Shape::Line {
                points: middle,
                width: 1.0,
            },
            colours::HOVERED.with_alpha(0.45),
        ));
        overlay.push(dot(to, 4.0));
    }
    overlay.push((Shape::Readout { text }, Srgba::WHITE));
}
