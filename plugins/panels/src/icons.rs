//! The icons of commands and things, from the Phosphor set.

use chicane_core::Action;
use chicane_scene::Kind;
pub(crate) use egui_phosphor::regular::*;

pub(crate) fn of_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Sector => SQUARES_FOUR,
        Kind::Face => POLYGON,
        Kind::Vertex => DOTS_NINE,
        Kind::Prop => TRAFFIC_CONE,
        Kind::Light => LIGHTBULB,
        Kind::GlobalLight => SUN,
        _ => CUBE,
    }
}

pub(crate) fn of(action: Action) -> &'static str {
    match action {
        Action::NewTrack => FILE_PLUS,
        Action::OpenDemo | Action::GoToStart => FLAG_CHECKERED,
        Action::Open => FOLDER_OPEN,
        Action::Save => FLOPPY_DISK,
        Action::SavePicture => CAMERA,
        Action::VerifyFolder => SEAL_CHECK,
        Action::RecoverWork => LIFEBUOY,
        Action::Undo => ARROW_U_UP_LEFT,
        Action::Redo => ARROW_U_UP_RIGHT,
        Action::DropToGround | Action::LowerBrush => ARROW_LINE_DOWN,
        Action::BringHere => MAP_PIN,
        Action::QuarterTurnLeft => ARROW_COUNTER_CLOCKWISE,
        Action::QuarterTurnRight => ARROW_CLOCKWISE,
        Action::ToggleSnap => MAGNET,
        Action::BySector | Action::ShowSectors => of_kind(Kind::Sector),
        Action::ByFace => of_kind(Kind::Face),
        Action::ByVertex => of_kind(Kind::Vertex),
        Action::ByProp => of_kind(Kind::Prop),
        Action::SelectAll => SELECTION_ALL,
        Action::Hide => EYE_SLASH,
        Action::Isolate => CROSSHAIR,
        Action::ShowAll => EYE,
        Action::SelectTool => CURSOR,
        Action::MoveTool => ARROWS_OUT_CARDINAL,
        Action::TurnTool => ARROWS_CLOCKWISE,
        Action::BrushTool => PAINT_BRUSH,
        Action::TextureTool => PAINT_ROLLER,
        Action::EyedropperTool => EYEDROPPER,
        Action::RaiseBrush => ARROW_LINE_UP,
        Action::SmoothBrush => WAVE_SINE,
        Action::FlattenBrush => EQUALS,
        Action::LightBrush | Action::ShowLight => SUN,
        Action::ToggleSubdivide | Action::ShowWireframe => GRID_FOUR,
        Action::FrameSelection => FRAME_CORNERS,
        Action::FrameAll | Action::ToggleMaximise => CORNERS_OUT,
        Action::PerspectiveView => CUBE,
        Action::ToggleFly => AIRPLANE_TILT,
        Action::ToggleFlyAlong => ROAD_HORIZON,
        Action::AddBookmark => BOOKMARK_SIMPLE,
        Action::ShowTextured => IMAGE,
        Action::ShowSurfaces => TIRE,
        Action::ShowWalls => WALL,
        Action::ToggleCut => SCISSORS,
        Action::ShowOutliner => TREE_VIEW,
        Action::ShowInspector => SLIDERS_HORIZONTAL,
        Action::ShowMinimap => MAP_TRIFOLD,
        Action::ShowTextures => IMAGES,
        Action::ShowUvEditor => BOUNDING_BOX,
        Action::ShowHistory => CLOCK_COUNTER_CLOCKWISE,
        Action::ShowLog => SCROLL,
        Action::Palette => MAGNIFYING_GLASS,
        Action::Welcome => HAND_WAVING,
        Action::ShowKeys => KEYBOARD,
        _ => "",
    }
}
