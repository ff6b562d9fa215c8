//! The one list of commands. Menus, the palette, the key bindings and the manual's key table
//! all come from it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The menu that a command is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Menu {
    File,
    Edit,
    Select,
    Tools,
    Camera,
    View,
    Window,
    Help,
}

struct Description {
    label: &'static str,
    keys: &'static [&'static str],
    help: &'static str,
}

/// Each bracket is a group of a menu, with a rule drawn between groups.
macro_rules! actions {
    ($($menu:ident $([$($name:ident $label:literal [$($key:literal),*] $help:literal)+])+)+) => {
        /// A command of the editor. Its name is how the settings file refers to it.
        #[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Action {
            $($($(#[doc = $help] $name,)+)+)+
        }

        impl Action {
            /// Every command, in menu order.
            pub const ALL: &[Self] = &[$($($(Self::$name,)+)+)+];

            /// Each menu, with its groups of commands.
            pub const MENUS: &[(Menu, &[&[Self]])] = &[$((Menu::$menu, &[$(&[$(Self::$name),+]),+])),+];

            fn description(self) -> Description {
                match self {
                    $($($(Self::$name => Description { label: $label, keys: &[$($key),*], help: $help },)+)+)+
                }
            }
        }
    };
}

actions! {
    File [
        NewTrack "New track" ["Ctrl+N"] "Start from a small flat track."
        OpenDemo "Open the demo" [] "Open the demo circuit."
        Open "Open…" ["Ctrl+O"] "Open a track. You can also drop one on the window."
    ] [
        Save "Save" ["Ctrl+S"] "Save. The first save over a file keeps the original beside it."
        SaveAs "Save as…" ["Ctrl+Shift+S"] "Save under another name."
        SavePicture "Save a picture…" ["F12"] "Save the view as a PNG, twice the size that it has on screen."
    ] [
        VerifyFolder "Verify a folder…" [] "Check that each track in a folder reads and saves exactly. Writes nothing."
        RecoverWork "Recover work…" [] "List the unsaved work that an editor left behind."
    ] [
        Quit "Quit" ["Ctrl+Q"] "Close the editor, asking first about unsaved work."
    ]
    Edit [
        Undo "Undo" ["Ctrl+Z"] "Take back the last step."
        Redo "Redo" ["Ctrl+Shift+Z", "Ctrl+Y"] "Make the step again."
        Cancel "Cancel" ["Escape"] "Cancel the drag, stop flying, or clear the selection."
    ] [
        DropToGround "Drop to the ground" ["End"] "Stand the selected props and lights on the ground."
        BringHere "Bring to the pointer" ["P"] "Stand the selection on the ground under the pointer, or in the middle of the view."
        QuarterTurnLeft "Quarter turn left" ["R"] "Turn the selection 90° anticlockwise, exactly."
        QuarterTurnRight "Quarter turn right" ["Shift+R"] "Turn the selection 90° clockwise, exactly."
        ToggleSnap "Snap" ["S"] "Move by whole grid steps and turn by whole angle steps. Ctrl in a drag does the opposite."
    ] [
        NudgeLeft "Nudge left" ["ArrowLeft"] "Move one grid step along the axis nearest the screen's left."
        NudgeRight "Nudge right" ["ArrowRight"] "Move one grid step along the axis nearest the screen's right."
        NudgeAway "Nudge away" ["ArrowUp"] "Move one grid step away; in a front or side view, up."
        NudgeCloser "Nudge closer" ["ArrowDown"] "Move one grid step closer; in a front or side view, down."
        NudgeUp "Nudge up" ["PageUp"] "Move one grid step up."
        NudgeDown "Nudge down" ["PageDown"] "Move one grid step down."
    ]
    Select [
        BySector "Select by sector" ["1"] "Clicks and boxes select whole sectors."
        ByFace "Select by face" ["2"] "Clicks and boxes select faces."
        ByVertex "Select by vertex" ["3"] "Clicks and boxes select vertices."
        ByProp "Select props and lights" ["4"] "Boxes select props and lights, and clicks nothing else."
    ] [
        SelectAll "Select all" ["Ctrl+A"] "Select all that shows, of the kind being selected."
        SelectNone "Select nothing" ["Ctrl+Shift+A"] "Clear the selection."
        SelectSamePage "Select the same page" ["Shift+P"] "Select every face with a page of the selected faces."
        SelectSameSurface "Select the same surface" ["Shift+G"] "Select every face with the collision and grip of the selected faces."
    ] [
        Hide "Hide the selection" ["H"] "Hide the selected sectors, props and lights. The file is not changed."
        Isolate "Isolate the selection" ["Shift+H"] "Hide everything else."
        ShowAll "Show everything" ["Alt+H"] "Show all that was hidden."
    ]
    Tools [
        SelectTool "Select" ["Q"] "Click or drag a box to select."
        MoveTool "Move" ["W"] "Drag the selection, or an arrow or square of the gizmo."
        TurnTool "Turn" ["E"] "Drag a ring to turn the selection about its middle."
        BrushTool "Brush" ["B"] "Shape the ground, or paint light."
        TextureTool "Apply texture" ["T"] "Click or drag over faces to give them the chosen texture."
        EyedropperTool "Eyedropper" ["I"] "Click a face to choose its texture."
    ] [
        RaiseBrush "Raise brush" [] "Lift the ground."
        LowerBrush "Lower brush" [] "Sink the ground."
        SmoothBrush "Smooth brush" [] "Even out bumps."
        FlattenBrush "Flatten brush" [] "Level the ground to the height where the stroke starts."
        LightBrush "Light brush" [] "Paint vertex light. Ctrl darkens."
    ] [
        SmallerBrush "Smaller brush" ["["] "Shrink the brush."
        LargerBrush "Larger brush" ["]"] "Grow the brush."
        ToggleSubdivide "Subdivide under the brush" [] "Split coarse faces as the brush passes, for finer shapes."
    ]
    Camera [
        FrameSelection "Frame the selection" ["F"] "Bring the selection into view."
        FrameAll "Frame everything" ["Home"] "Bring the whole track into view."
        GoToStart "Go to the start" ["G"] "Look along the road from behind the grid."
    ] [
        PerspectiveView "Perspective view" ["5"] "See in perspective."
        TopView "Top view" ["7"] "Look straight down, with no perspective."
        FrontView "Front view" ["8"] "Look along y, with no perspective."
        SideView "Side view" ["9"] "Look along x, with no perspective."
    ] [
        ToggleFly "Fly" ["Shift+F"] "Fly with the mouse and W A S D Q E, as holding the right button does."
        ToggleFlyAlong "Fly along the racing line" ["L"] "Follow the racing line, with a scrubber."
    ] [
        AddBookmark "Add a bookmark" ["Ctrl+B"] "Remember this view, for this track."
        NextBookmark "Next bookmark" ["."] "Go to the next bookmark."
        PreviousBookmark "Previous bookmark" [","] "Go to the previous bookmark."
    ]
    View [
        ShowTextured "Textured" ["Alt+1"] "Show textures and vertex light."
        ShowWireframe "Wireframe" ["Alt+2"] "Show the edges of the faces."
        ShowSectors "Colour by sector" ["Alt+3"] "Give each sector its own colour."
        ShowSurfaces "Colour by surface" ["Alt+4"] "Show road, wall and grip."
        ShowLight "Vertex light" ["Alt+5"] "Show the vertex light alone."
        ShowWalls "Invisible walls" ["Alt+6"] "Show the faces that are not drawn."
    ] [
        ToggleCut "Cut away" ["C"] "Hide all above a height, to see into tunnels."
        ToggleFiltering "Filter textures" [] "Blend texels, or show them crisp."
    ]
    Window [
        ShowOutliner "Outliner" [] "Show the list of everything in the track."
        ShowInspector "Inspector" [] "Show the selection's fields."
        ShowMinimap "Map" [] "Show the track from above."
        ShowTextures "Textures" [] "Show the pages and their regions."
        ShowUvEditor "UV editor" [] "Show where the selected faces lie on their page."
        ShowHistory "History" [] "Show each step, and jump to one."
        ShowLog "Log" [] "Show every message so far."
    ] [
        ToggleMaximise "Maximise the view" ["Ctrl+Space"] "Put the panels away, or bring them back."
        ResetLayout "Reset the layout" [] "Put the panels where they first were."
    ]
    Help [
        Palette "Command palette" ["Ctrl+P"] "Find a command by name."
        Welcome "Getting started" ["F1"] "Show recent files and how to move and edit."
        ShowKeys "Keys" [] "List the keys, and say how to change them."
    ]
}

impl Action {
    /// Its name in menus.
    pub fn label(self) -> &'static str {
        self.description().label
    }

    /// A sentence or two for its tooltip.
    pub fn help(self) -> &'static str {
        self.description().help
    }

    pub(crate) fn default_keys(self) -> &'static [&'static str] {
        self.description().keys
    }

    /// Whether holding its key repeats it.
    pub(crate) fn repeats(self) -> bool {
        (Self::NudgeLeft..=Self::NudgeDown).contains(&self)
            || matches!(
                self,
                Self::Undo | Self::Redo | Self::SmallerBrush | Self::LargerBrush
            )
    }

    /// Whether its key works in a drag or in flight, when most keys mean something else.
    pub(crate) fn interrupts(self) -> bool {
        use Action::{Cancel, LargerBrush, Quit, Redo, Save, SmallerBrush, ToggleFly, Undo};
        matches!(
            self,
            Cancel | LargerBrush | Quit | Redo | Save | SmallerBrush | ToggleFly | Undo
        )
    }
}
