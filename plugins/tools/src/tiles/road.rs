//! Road mode: the cursor at the road's end, its offers, and steering among them.

use bevy::{math::DVec3, prelude::*};
use chicane_camera::GoTo;
use chicane_core::{
    Action, CurrentScene, EditRequest, Ghost, InputOwner, Notice, Overlay, Shape, Sight, View,
    Viewpoint, colours,
};
use chicane_persistence::OpenDocument;
use chicane_scene::{
    Edit,
    tiles::{Boundary, Cell, TileTrack},
};
use chicane_tiles::{
    close_circuit,
    road::{Cursor, Offer, cursors, offers},
};

use super::{ActiveGrid, floor_of, ghost_of};
use crate::{
    Tool,
    gesture::{Gesture, Hand},
};

/// How the history's name for a step of road mode begins.
const LAY: &str = "Lay ";
const END_RADIUS_PIXELS: f32 = 12.0;

/// Where road mode is, and what it could lay there.
#[derive(Resource, Debug, Default)]
pub struct RoadEnd {
    /// The place in [`RoadEnd::offers`] of the one that the ghost shows.
    pub chosen: usize,
    cursor: Option<Cursor>,
    ends: Vec<Cursor>,
    offers: Vec<Offer>,
    /// Where the cursor is to go once the track has changed.
    wanted: Option<Cursor>,
}

impl RoadEnd {
    /// The cursor, unless no road has an open end.
    pub fn cursor(&self) -> Option<Cursor> {
        self.cursor
    }

    /// How many open ends there are.
    pub fn ends(&self) -> usize {
        self.ends.len()
    }

    /// The tiles that can follow.
    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    /// An offer's quarter turns to the left, from 0 to 3, and the steps that it climbs.
    fn course(&self, track: &TileTrack, offer: &Offer) -> (u8, i32) {
        let Some(from) = self.cursor.map(|cursor| cursor.end) else {
            return (0, 0);
        };
        let ways = track.tile(offer.brick).ways.iter();
        let mut ways = ways.map(|way| way.ends.map(|end| offer.brick.boundary_at(end)));
        let exit = ways.find_map(|[one, other]| match from.opposite() {
            entry if entry == one => Some(other),
            entry => (entry == other).then_some(one),
        });
        let exit = exit.unwrap_or(from);
        // A wide corner turns only in its later tiles.
        let next = offer.next.map(|next| next.end);
        let side = next.filter(|_| exit.side == from.side).unwrap_or(exit).side;
        let turn = (0..4).find(|&turn| from.side.turned(turn) == side);
        (turn.unwrap_or(0), exit.cell.height - from.cell.height)
    }

    /// Chooses the first offer whose course `fits` or, if the chosen one does, the next.
    fn steer(&mut self, track: &TileTrack, fits: impl Fn((u8, i32)) -> bool) {
        let all = (0..self.offers.len()).filter(|&it| fits(self.course(track, &self.offers[it])));
        let all = Vec::from_iter(all);
        let next = all
            .iter()
            .position(|&it| it == self.chosen)
            .map(|at| at + 1);
        let found = all.get(next.unwrap_or(0)).or(all.first());
        self.chosen = found.copied().unwrap_or(self.chosen);
    }

    fn lay(&mut self, track: &TileTrack) -> Option<EditRequest> {
        let offer = self.offers.get(self.chosen)?;
        self.wanted = offer.next;
        let label = format!("{LAY}{}", offer.title.to_lowercase());
        Some(EditRequest::Once(offer.change.edit(track, label)))
    }
}

/// The middle of the edge that a road leaves by.
fn place_of(track: &TileTrack, end: Boundary) -> DVec3 {
    track
        .floor(end.cell)
        .midpoint(track.floor(end.opposite().cell))
}

fn last_step_laid_road(document: &OpenDocument) -> bool {
    let history = document.history();
    let last = history.position().checked_sub(1);
    matches!(
        last.map(|last| history.steps()[last].edits()),
        Some([Edit::Tiles { label, .. }])
            if label.starts_with(LAY) || label == Action::CloseCircuit.label()
    )
}

pub(super) fn run_actions(
    mut actions: MessageReader<Action>,
    (scene, active, document): (Res<CurrentScene>, Res<ActiveGrid>, Res<OpenDocument>),
    (mut tool, mut road): (ResMut<Tool>, ResMut<RoadEnd>),
    (mut requests, mut notices): (MessageWriter<EditRequest>, MessageWriter<Notice>),
) {
    for &action in actions.read() {
        let Some(track) = active.of(&scene) else {
            continue;
        };
        match action {
            Action::CloseCircuit => {
                let cursor = road.cursor.or_else(|| cursors(track).first().copied());
                match cursor.map(|cursor| close_circuit(track, cursor)) {
                    Some(Ok(change)) => {
                        requests.write(EditRequest::Once(change.edit(track, action.label())));
                    }
                    Some(Err(refusal)) => _ = notices.write(Notice::warning(refusal)),
                    None => _ = notices.write(Notice::info("No road has an open end")),
                }
            }
            Action::SwitchBranch => {
                let now = road.ends.iter().position(|&end| Some(end) == road.cursor);
                let next = road.ends.get(now.map_or(0, |now| now + 1));
                (road.wanted, *tool) = (next.or(road.ends.first()).copied(), Tool::TileRoad);
            }
            _ if *tool != Tool::TileRoad => {}
            Action::ExtendRoad => _ = requests.write_batch(road.lay(track)),
            Action::NudgeLeft => road.steer(track, |(turn, _)| turn == 1),
            Action::NudgeRight => road.steer(track, |(turn, _)| turn == 3),
            Action::NudgeAway => road.steer(track, |course| course == (0, 0)),
            Action::NudgeUp => road.steer(track, |(_, climb)| climb > 0),
            Action::NudgeDown => road.steer(track, |(_, climb)| climb < 0),
            Action::Delete if last_step_laid_road(&document) => {
                requests.write(EditRequest::JumpTo(document.history().position() - 1));
            }
            Action::Delete => {
                let retracted = road.cursor.map(|at| chicane_tiles::retract(track, at));
                match retracted {
                    Some(Ok(change)) => {
                        requests.write(EditRequest::Once(change.edit(track, "Take back a tile")));
                    }
                    Some(Err(refusal)) => _ = notices.write(Notice::info(refusal)),
                    None => {}
                }
            }
            _ => {}
        }
    }
}

/// The pointer steers by the side of the cursor that it is on, and a click lays the tile.
pub(super) fn point(
    mut hand: Hand,
    (sight, active, tool): (Sight, Res<ActiveGrid>, Res<Tool>),
    mut road: ResMut<RoadEnd>,
) {
    let is_pointing = *tool == Tool::TileRoad && hand.area.hovered && hand.is_free();
    let (Some(track), Some(cursor), true) = (active.of(&sight.scene), road.cursor, is_pointing)
    else {
        return;
    };
    let (pointer, ahead) = (hand.mouse.position, cursor.end.opposite().cell);
    let pointed = sight
        .view
        .ray(pointer)
        .on_plane(track.floor(ahead), DVec3::Z);
    if let Some(pointed) = pointed.filter(|_| hand.mouse.delta != Vec2::ZERO) {
        let towards = |turn: u8| {
            let next = ahead + cursor.end.side.turned(turn).step();
            let way = (track.floor(next) - track.floor(ahead)).normalize_or_zero();
            // Over the cell itself, the road goes straight on.
            let bonus = if turn == 0 {
                track.set.size.x / 2.0
            } else {
                0.0
            };
            (pointed - track.floor(ahead)).dot(way) + bonus
        };
        let turns = road.offers.iter().map(|it| road.course(track, it).0);
        let best = turns.max_by(|&a, &b| towards(a).total_cmp(&towards(b)));
        let now = road
            .offers
            .get(road.chosen)
            .map(|it| road.course(track, it).0);
        if best != now {
            road.steer(track, |(turn, _)| Some(turn) == best);
        }
    }
    if hand.presses() {
        hand.begin(Gesture::Click);
        let is_clicked = |end: &&Cursor| {
            let on_screen = sight.view.project(place_of(track, end.end));
            **end != cursor && on_screen.is_some_and(|at| at.distance(pointer) < END_RADIUS_PIXELS)
        };
        match road.ends.iter().find(is_clicked).copied() {
            Some(end) => road.wanted = Some(end),
            None => road.lay(track).into_iter().for_each(|it| hand.request(it)),
        }
    }
}

pub(super) fn follow(
    (scene, active, tool): (Res<CurrentScene>, Res<ActiveGrid>, Res<Tool>),
    (mut road, view): (ResMut<RoadEnd>, Res<View>),
    mut camera: MessageWriter<GoTo>,
    mut was_active: Local<bool>,
) {
    let is_taken_up = !std::mem::replace(&mut *was_active, *tool == Tool::TileRoad);
    let Some(track) = active.of(&scene).filter(|_| *tool == Tool::TileRoad) else {
        *road = default();
        return;
    };
    if !(scene.is_changed() || is_taken_up || active.is_changed() || road.wanted.is_some()) {
        return;
    }
    let ends = cursors(track);
    // After an undo, the end that has come back is where the step was taken.
    let returned = ends.iter().find(|end| !road.ends.contains(end)).copied();
    let liked = [road.wanted, returned, road.cursor].into_iter().flatten();
    let cursor = (liked.chain(ends.first().copied())).find(|it| ends.contains(it));
    let moved_to = cursor.filter(|_| cursor != road.cursor && !road.ends.is_empty());
    *road = RoadEnd {
        offers: cursor.map(|at| offers(track, at)).unwrap_or_default(),
        cursor,
        ends,
        ..default()
    };
    let roomy = Rect::from_center_size(view.rect.center(), view.rect.size() * 0.6);
    if let Some(focus) = moved_to.map(|to| track.floor(to.end.opposite().cell))
        && (view.project(focus).is_none_or(|at| !roomy.contains(at))
            || focus.distance(view.viewpoint.focus) > view.viewpoint.distance / 2.0)
    {
        camera.write(GoTo(Viewpoint {
            focus,
            ..view.viewpoint
        }));
    }
}

pub(super) fn draw(
    (scene, active, tool): (Res<CurrentScene>, Res<ActiveGrid>, Res<Tool>),
    (road, owner): (Res<RoadEnd>, Res<InputOwner>),
    (mut ghost, mut overlay): (ResMut<Ghost>, ResMut<Overlay>),
) {
    let Some(track) = active.of(&scene).filter(|_| *tool == Tool::TileRoad) else {
        return;
    };
    let cursor = road.cursor.filter(|_| !owner.is_playing());
    let offer = road.offers.get(road.chosen).filter(|_| cursor.is_some());
    let shown = offer.map(|offer| {
        let is_road = |brick: &_| *brick == offer.brick;
        ghost_of(track, &offer.change, is_road)
    });
    ghost.set_if_neq(shown.unwrap_or_default());
    let Some(cursor) = cursor else { return };
    for end in road.ends.iter().filter(|&&end| end != cursor) {
        let at = place_of(track, end.end);
        overlay.push((Shape::Dot { at, radius: 5.0 }, colours::HANDLE));
    }
    let ahead: Cell = cursor.end.opposite().cell;
    let from = place_of(track, cursor.end);
    let to = from.lerp(track.floor(ahead), 0.8);
    overlay.push((
        Shape::outline(floor_of(track, ahead), 1.5),
        colours::SELECTED,
    ));
    overlay.push((Shape::Arrow { from, to }, colours::SELECTED));
}
