//! Tells the status bar what the mouse and keys will do now.

use bevy::prelude::*;
use chicane_core::{Hover, InputOwner, StatusHint};
use chicane_scene::Id;

use crate::{BrushKind, Drawing, Pivot, Tool, ToolSettings, gesture::Gesture};

const ORBIT: (&str, &str) = ("Middle drag", "orbit");
const FLY: (&str, &str) = ("Hold right", "fly");
const CANCEL: (&str, &str) = ("Esc", "cancel");

pub(crate) fn choose(
    (owner, gesture): (Res<InputOwner>, Res<Gesture>),
    (tool, settings, pivot): (Res<Tool>, Res<ToolSettings>, Res<Pivot>),
    (hover, drawing): (Res<Hover>, Res<Drawing>),
    mut hint: ResMut<StatusHint>,
) {
    hint.0 = match (*owner, &*gesture, *tool) {
        (InputOwner::Fly, ..) => &[
            ("Mouse", "look"),
            ("W A S D", "move"),
            ("Q E", "down, up"),
            ("Shift", "faster"),
            ("Wheel", "speed"),
            ("Esc", "stop"),
        ],
        (InputOwner::Drive, ..) => &[
            ("Arrows or W A S D", "drive"),
            ("Space", "handbrake"),
            ("R", "back on the road"),
            ("P", "autopilot"),
            ("Esc", "back to editing"),
            ("Enter", "edit here"),
        ],
        (InputOwner::Walk, ..) => &[
            ("Mouse", "look"),
            ("W A S D", "walk"),
            ("Space", "jump"),
            ("C", "crouch"),
            ("R", "respawn"),
            ("Esc", "back to editing"),
            ("Enter", "edit here"),
        ],
        (InputOwner::Orbit, ..) => &[("Drag", "orbit"), ("Shift", "pan")],
        (_, Gesture::Transform(_), _) => &[
            ("Ctrl", "snap"),
            ("X Y Z", "axis"),
            ("Type", "exact value"),
            ("Enter", "done"),
            CANCEL,
        ],
        (_, Gesture::Select(_), _) => &[
            ("Release", "select what is in the box"),
            ("Shift", "add"),
            CANCEL,
        ],
        (_, Gesture::Block(_) | Gesture::Pull(_), _) => &[("Ctrl", "on or off the grid"), CANCEL],
        (.., Tool::TileRoad) => &[
            ("Click or Enter", "lay it"),
            ("Arrows", "steer"),
            ("Page Up, Down", "climb"),
            ("Backspace", "take back"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Brick) => &[
            ("Click", "place"),
            ("R", "turn"),
            ("Wheel", "height"),
            ("Ctrl+wheel", "zoom"),
            ("Ctrl+click", "pick up"),
            ("Delete", "remove"),
            ORBIT,
        ],
        (.., Tool::Land) => &[
            ("Click or drag", "shape the land"),
            ("Ctrl", "the other way"),
            ("Shift", "flood"),
            ("[ ]", "size"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Road) if *drawing == Drawing::Nothing => &[
            ("Click", "start a road"),
            ("Click a road", "fork from it"),
            ("Esc", "stop"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Road) => &[
            ("Click", "add a point"),
            ("Click the start", "close the loop"),
            ("Click a road", "join it"),
            ("Enter", "end here"),
            ("Ctrl+Z", "take one back"),
            ORBIT,
        ],
        _ if matches!(hover.id, Some(Id::Edge(..))) => &[
            ("Drag", "widen the road"),
            ("Shift+drag", "bank it"),
            ORBIT,
            FLY,
        ],
        _ if matches!(hover.id, Some(Id::Side(..))) => &[
            ("Drag", "resize"),
            ("Click", "select this side"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Block) => &[
            ("Drag", "lay out a piece"),
            ("Drag a dot", "resize it"),
            ("Esc", "stop adding"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Brush) => match settings.brush.kind {
            BrushKind::Raise => &[
                ("Drag", "raise"),
                ("Ctrl", "lower"),
                ("Shift", "smooth"),
                ("[ ]", "radius"),
                ORBIT,
                FLY,
            ],
            BrushKind::Lower => &[
                ("Drag", "lower"),
                ("Ctrl", "raise"),
                ("Shift", "smooth"),
                ("[ ]", "radius"),
                ORBIT,
                FLY,
            ],
            BrushKind::Smooth => &[("Drag", "smooth"), ("[ ]", "radius"), ORBIT, FLY],
            BrushKind::Flatten => &[
                ("Drag", "level to where you start"),
                ("Shift", "smooth"),
                ("[ ]", "radius"),
                ORBIT,
                FLY,
            ],
            BrushKind::Light => &[
                ("Drag", "brighten"),
                ("Ctrl", "darken"),
                ("[ ]", "radius"),
                ORBIT,
                FLY,
            ],
        },
        (.., Tool::Texture) => &[
            ("Click or drag", "apply the texture"),
            ("Ctrl+click", "pick one up"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Stamp) => &[("Click", "add one"), ("Esc", "stop adding"), ORBIT, FLY],
        (.., Tool::Eyedropper) => &[("Click", "pick up a face's texture"), ORBIT, FLY],
        (.., Tool::Move) if pivot.0.is_some() => &[
            ("Drag", "move"),
            ("X Y Z", "type a distance"),
            ("Arrows", "nudge"),
            ("Shift+click", "add or drop"),
            ORBIT,
            FLY,
        ],
        (.., Tool::Turn) if pivot.0.is_some() => &[
            ("Drag a ring", "turn"),
            ("X Y Z", "type an angle"),
            ("Shift+click", "add or drop"),
            ORBIT,
            FLY,
        ],
        _ => &[
            ("Click", "select"),
            ("Drag", "box select"),
            ORBIT,
            ("Shift+middle", "pan"),
            ("Wheel", "zoom"),
            FLY,
        ],
    };
}
