//! The one list of commands. Menus, the palette, the key bindings and the manual's key table
//! all come from it.

use bevy::prelude::*;
use chicane_scene::Scene;
use serde::{Deserialize, Serialize};

/// The menu that a command is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Menu {
    File,
    Edit,
    Add,
    Select,
    Tools,
    Race,
    Camera,
    View,
    Window,
    Help,
    Tiles,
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
        NewMap "New map" ["Ctrl+Shift+N"] "Start an empty map, to build a track of roads, boxes and meshes."
        NewTiles "New tile track" [] "Start a map with a grid of tiles, a start and room to build."
        GenerateWorld "Generate a world…" [] "Make an island with cities and roads from a seed, and race its highway."
        NewJumpMap "New jump map" [] "Start from a course of ramps, a quarter pipe and a bowl, for Urban Terror."
        NewTrack "New POD track" ["Ctrl+N"] "Start from a small flat track."
        NewStuntsTrack "New Ultimate Stunts track…" [] "Choose that game's data folder, and start a track of its tiles."
        OpenDemoMap "Open the demo map" [] "Open the pieces that the demo circuit is made of."
        OpenDemo "Open the demo track" [] "Open the demo circuit, compiled for POD."
        Open "Open…" ["Ctrl+O"] "Open a map, a track, a mod file, or a pk3, BSP or Radiant map of Quake 3. You can also drop one on the window."
    ] [
        Save "Save" ["Ctrl+S"] "Save. The first save over a file keeps the original beside it."
        SaveAs "Save as…" ["Ctrl+Shift+S"] "Save under another name."
        SavePicture "Save a picture…" ["F12"] "Save the view as a PNG, twice the size that it has on screen."
    ] [
        SaveMod "Save as a mod…" [] "Write the history as a mod file, which holds nothing of the track except what was pasted."
        ApplyMod "Apply a mod…" [] "Make the edits of a mod file on this track."
        Export "Export…" ["Ctrl+E"] "Write a copy as any variant of POD, as a map, for Quake 3, as glTF or as OBJ."
        ExportHeightMap "Export the height map…" [] "Write the land, with your brush strokes, as a 16-bit PNG."
        Unpack "Unpack to a folder…" [] "Write the map as readable files, for git. The folder must be empty, or an older copy."
        OpenFolder "Open an unpacked map…" [] "Read a map from its folder. Saving packs it again."
        FindTextures "Find Quake 3 textures…" [] "Choose a game's folder of pk3 files, and import the map again with their textures."
        Install "Install in the game…" [] "Put this track into POD's folder, or take one out."
    ] [
        Compare "Compare with…" [] "List what differs between another track and this one."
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
        Paste "Paste" ["Ctrl+V"] "Stand what was copied on the ground under the pointer, or else where it was."
        Copy "Copy" ["Ctrl+C"] "Copy the selected things, for this document or the next of its kind that you open."
        Cut "Cut" ["Ctrl+X"] "Copy them, and remove them."
        Group "Group" ["Ctrl+G"] "Handle the selected pieces and entities as one. Ctrl+click selects one of them."
        Ungroup "Ungroup" ["Ctrl+Shift+G"] "Take the selected groups apart."
        SaveAssembly "Save as an assembly…" [] "Write the selection to a file, to place it again in any map."
    ] [
        Duplicate "Duplicate" ["Ctrl+D"] "Copy the selected things, beside themselves."
        Delete "Delete" ["Delete", "Backspace"] "Remove the selected things. Sectors, faces and vertices stay. In road mode, take the last step back."
        DropToGround "Drop to the ground" ["End"] "Stand the selected things on the ground."
        BringHere "Bring to the pointer" ["P"] "Stand the selection on the ground under the pointer, or in the middle of the view."
        QuarterTurnLeft "Quarter turn left" ["R"] "Turn the selection 90° anticlockwise, exactly."
        QuarterTurnRight "Quarter turn right" ["Shift+R"] "Turn the selection 90° clockwise, exactly."
        ToggleSnap "Snap" ["S"] "Move by whole grid steps and turn by whole angle steps. Ctrl in a drag does the opposite."
        ToggleFollow "Things follow the ground" [] "Carry along the props and race data that stand on ground as it moves."
    ] [
        NudgeLeft "Nudge left" ["ArrowLeft"] "Move one grid step along the axis nearest the screen's left."
        NudgeRight "Nudge right" ["ArrowRight"] "Move one grid step along the axis nearest the screen's right."
        NudgeAway "Nudge away" ["ArrowUp"] "Move one grid step away; in a front or side view, up."
        NudgeCloser "Nudge closer" ["ArrowDown"] "Move one grid step closer; in a front or side view, down."
        NudgeUp "Nudge up" ["PageUp"] "Move one grid step up."
        NudgeDown "Nudge down" ["PageDown"] "Move one grid step down."
    ]
    Add [
        AddProp "Add props" ["Shift+A"] "Choose a model in Props, then click where each should stand."
        AddLight "Add lights" [] "Click where each light should hang."
        AddSound "Add sounds" [] "Click where each sound should come from."
        AddAnimation "Add animations" [] "Choose a clip in Props, then click where each should stand."
        AddRepairZone "Add repair zones" [] "Click the road where each should lie."
    ] [
        AddRamp "Add ramps" [] "Drag from the foot of each ramp to its top."
        AddQuarterPipe "Add quarter pipes" [] "Drag from the foot of each quarter pipe to its lip."
        AddBowl "Add bowls" [] "Drag out each bowl on the ground."
        AddCylinder "Add cylinders" [] "Drag out each cylinder on the ground."
        AddFunnel "Add funnels" [] "Drag out each funnel on the ground."
        AddCorkscrew "Add corkscrews" [] "Drag out each corkscrew on the ground."
        AddSineWave "Add sine waves" [] "Drag along each wave on the ground."
    ] [
        AddSpawn "Add spawns" [] "Click where players should start."
        AddGate "Add gates" [] "Click where each gate of a route should stand."
        AddRoute "Add a route" [] "Race the selected road, with new gates; or else the selected gates; or start an empty route."
        AddMaterial "Add a material" [] "Add a plain material, and show its fields."
    ] [
        ImportMesh "Import a mesh…" ["Ctrl+I"] "Add a glTF or OBJ file as a piece. It follows the file whenever that is exported again."
        PlaceAssembly "Place an assembly…" [] "Choose an assembly's file, then click where each copy should stand."
        CopyModels "Copy models from a track…" [] "Bring prop models of another track into this one."
        AddPage "Add a page from a PNG…" [] "Add a texture page. It follows the PNG whenever that is saved."
    ]
    Select [
        BySector "Select by sector" ["1"] "Clicks and boxes select whole sectors."
        ByFace "Select by face" ["2"] "Clicks and boxes select faces."
        ByVertex "Select by vertex" ["3"] "Clicks and boxes select vertices."
        ByProp "Select placed things" ["4"] "Boxes select props, lights, sounds and race data, and clicks nothing else."
    ] [
        SelectAll "Select all" ["Ctrl+A"] "Select all that shows, of the kind being selected."
        SelectNone "Select nothing" ["Ctrl+Shift+A"] "Clear the selection."
        SelectSamePage "Select the same page" ["Shift+P"] "Select every face with a page of the selected faces."
        SelectSameSurface "Select the same surface" ["Shift+G"] "Select every face with the collision and grip of the selected faces."
    ] [
        Hide "Hide the selection" ["H"] "Hide the selected sectors and placed things. The file is not changed."
        Isolate "Isolate the selection" ["Shift+H"] "Hide everything else."
        ShowAll "Show everything" ["Alt+H"] "Show all that was hidden."
    ]
    Tools [
        SelectTool "Select" ["Q"] "Click or drag a box to select."
        MoveTool "Move" ["W"] "Drag the selection, or an arrow or square of the gizmo."
        TurnTool "Turn" ["E"] "Drag a ring to turn the selection about its middle."
        BrushTool "Brush" ["B"] "Shape the ground, or paint light."
        RoadTool "Road" ["D"] "Click out a road. Start on a road to fork from it, and end on one to join it, or on its own start to close the loop."
        BoxTool "Box" ["V"] "Drag out a box on the grid. The dots on its faces resize it."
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
    Tiles [
        TileRoadTool "Road mode" ["M"] "Lay tile after tile at the road's end. Pillars, viaducts and all else that they need come with them."
        BrickTool "Brick mode" ["A"] "Place any tile anywhere. Nothing is refused, and boundaries that break are marked."
        LandTool "Landscape mode" ["U"] "Raise, lower and flood the land by its corners."
    ] [
        ExtendRoad "Lay the chosen tile" ["Enter"] "In road mode, lay the tile that the ghost shows."
        SwitchBranch "Next open end" ["J"] "Move the cursor to the other branch of a fork, or to another open end."
        CloseCircuit "Close the circuit" ["O"] "Find a short road from the cursor to the start, bridging where needed."
    ] [
        RaiseLand "Raise the land" [] "Lift corners by one step."
        LowerLand "Lower the land" [] "Sink corners by one step."
        FloodLand "Flood the land" [] "Put corners under water."
    ] [
        ToggleFaults "Mark broken boundaries" [] "Draw in red where neighbouring tiles contradict each other."
        ResizeGrid "Resize the grid…" [] "Add or take away columns and rows on each side."
        AddGrid "Add a grid of tiles" [] "Add a piece that is built of tiles. Among other pieces, click where it should lie."
    ] [
        LoadTileSet "Load a tile set…" [] "Use a tile set's RON file. The grid follows the file whenever that is saved."
        SaveTileSet "Save the tile set…" [] "Write the grid's tile set as a RON file, and follow it as you edit it."
        ChooseData "Choose the data folder…" [] "Read the game's tiles and textures from another folder."
    ]
    Race [
        TestDrive "Test drive" ["F5"] "Drive from the road under the pointer, or else from the grid. It checks the road; it is not POD's physics."
        DriveFromGrid "Test drive from the grid" ["Shift+F5"] "Drive from the front of the grid."
        RunAutopilot "Lap with the autopilot" ["F6"] "Drive a lap of the racing line unseen, and say how it went."
    ] [
        Walk "Test on foot" ["F7"] "Walk from the pointer, or else from the spawn, on Quake 3's collision. It checks the course; it is not Urban Terror's movement."
        WalkFromSpawn "Test on foot from the spawn" ["Shift+F7"] "Walk from the spawn of the route that shows."
        RunOnFoot "Run the route on foot" ["Shift+F6"] "Let the autopilot run and jump along the route unseen, and say how it went."
    ] [
        SetAuthorTime "Set the author's time" [] "Store the best time of the last drive in its route, with medals to match if it has none."
        ToggleTrail "Show the last run" [] "Draw where the car went, coloured by its speed."
    ] [
        ToggleRace "Show race data" ["K"] "Draw the racing lines, route graph, planes, checkpoints, grid and repair zones."
        SwitchDirection "Reverse direction" ["Shift+K"] "Show and drive the other direction."
        NextLevel "Next level" ["Alt+K"] "Show the lines of the easy, medium or hard level."
    ] [
        InsertPoint "Insert a point" ["N", "Insert"] "Add a point after the selected one of a road, a racing line or a route graph."
        ToggleAllLevels "Edit all levels" [] "Move, insert and delete the same points in every level that has them."
        CopyToAllLevels "Copy this level to all" [] "Give the other two levels these racing lines and this route graph."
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
        ShowVisibility "Visibility" ["Alt+7"] "Show what is drawn from the selected sector. Ctrl+click adds or drops a sector."
    ] [
        TogglePlay "Play animations" ["Space"] "Play the mesh and texture animations."
        ToggleGrid "Ground grid" [] "Draw a grid at height 0, wherever the map has no ground."
        ToggleFog "Fog" [] "Fade the track out at its fog distance."
        ToggleCut "Cut away" ["C"] "Hide all above a height, to see into tunnels."
        ToggleFiltering "Filter textures" [] "Blend texels, or show them crisp."
    ]
    Window [
        ShowOutliner "Outliner" [] "Show the list of everything in the track."
        ShowInspector "Inspector" [] "Show the selection's fields."
        ShowMinimap "Map" [] "Show the track from above."
        ShowTextures "Textures" [] "Show the pages and their regions, or a map's materials."
        ShowProps "Props" [] "Show all that can be placed."
        ShowTiles "Tiles" [] "Show the palette of tiles."
        ShowProblems "Problems" [] "Show what is wrong with the track, with fixes."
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
        match self {
            // No page can take Ctrl+N from its browser.
            Self::NewMap if cfg!(target_family = "wasm") => &["Alt+Shift+N"],
            Self::NewTrack if cfg!(target_family = "wasm") => &["Alt+N"],
            _ => self.description().keys,
        }
    }

    /// Whether it works on the selection, and so does nothing without one.
    pub fn needs_selection(self) -> bool {
        (Self::Copy..=Self::QuarterTurnRight).contains(&self)
            || (Self::NudgeLeft..=Self::NudgeDown).contains(&self)
            || (Self::SelectNone..=Self::Isolate).contains(&self)
    }

    /// Whether it has a meaning in a map, or else in a game's track.
    pub fn suits(self, is_map: bool) -> bool {
        use Action::*;
        let for_maps = (Group..=SaveAssembly).contains(&self)
            || (AddRamp..=PlaceAssembly).contains(&self)
            || (Walk..=RunOnFoot).contains(&self)
            || matches!(
                self,
                RoadTool
                    | BoxTool
                    | SetAuthorTime
                    | ToggleGrid
                    | Unpack
                    | FindTextures
                    | AddGrid
                    | LoadTileSet
                    | SaveTileSet
            );
        let for_tracks = (BySector..=ByProp).contains(&self)
            || matches!(
                self,
                AddAnimation
                    | AddPage
                    | CopyModels
                    | CopyToAllLevels
                    | EyedropperTool
                    | LightBrush
                    | NextLevel
                    | SelectSamePage
                    | SelectSameSurface
                    | ShowUvEditor
                    | ShowVisibility
                    | TextureTool
                    | ToggleAllLevels
                    | TogglePlay
                    | ToggleSubdivide
            );
        if is_map { !for_tracks } else { !for_maps }
    }

    /// Whether it has a meaning in this document.
    pub fn suits_scene(self, scene: &Scene) -> bool {
        use Action::*;
        let needs_tiles = (TileRoadTool..=SaveTileSet).contains(&self) && self != AddGrid;
        match self {
            Install | Quit if cfg!(target_family = "wasm") => false,
            _ if needs_tiles && scene.grids.is_empty() => false,
            ShowTiles => scene.is_lit(),
            ToggleGrid if !scene.grids.is_empty() || !scene.terrains.is_empty() => false,
            ExportHeightMap => !scene.terrains.is_empty(),
            ChooseData => scene.only_tiles,
            _ if !scene.only_tiles => self.suits(scene.is_map()),
            BrushTool | DropToGround | InsertPoint | ShowSectors | ShowProps | ShowTextures
            | ToggleFollow | ToggleSnap => false,
            _ if (AddProp..=AddRepairZone).contains(&self) => false,
            _ if (RaiseBrush..=FlattenBrush).contains(&self) => false,
            _ => self.suits(true) && self.suits(false),
        }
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
        use Action::*;
        matches!(
            self,
            Cancel
                | DriveFromGrid
                | LargerBrush
                | Quit
                | Redo
                | Save
                | SmallerBrush
                | TestDrive
                | ToggleFly
                | Undo
        )
    }
}
