//! The docked panels, and how their layout is remembered.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Ui};
use chicane_core::{Action, Stored};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Split, TabViewer, Tree};
use serde::{Deserialize, Serialize};

use crate::{icons, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Panel {
    View,
    Outliner,
    Inspector,
    Map,
    Textures,
    Uv,
    History,
    Log,
    Props,
    Problems,
    Tiles,
}

/// Each panel but the view, with the command that shows it.
const PANELS: [(Panel, Action); 10] = [
    (Panel::Outliner, Action::ShowOutliner),
    (Panel::Inspector, Action::ShowInspector),
    (Panel::Map, Action::ShowMinimap),
    (Panel::Textures, Action::ShowTextures),
    (Panel::Props, Action::ShowProps),
    (Panel::Tiles, Action::ShowTiles),
    (Panel::Problems, Action::ShowProblems),
    (Panel::Uv, Action::ShowUvEditor),
    (Panel::History, Action::ShowHistory),
    (Panel::Log, Action::ShowLog),
];

/// The layout in a form of our own, so that its file outlives the docking library's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Layout {
    /// Tabs, and the index of the one in front.
    Tabs(Vec<Panel>, usize),
    /// Left and right, with the left's share.
    Beside(f32, Box<Layout>, Box<Layout>),
    /// Upper and lower, with the upper's share.
    Stacked(f32, Box<Layout>, Box<Layout>),
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |panels: &[Panel]| Box::new(Self::Tabs(panels.into(), 0));
        let left = Self::Stacked(0.68, tabs(&[Panel::Outliner]), tabs(&[Panel::Map]));
        let below = Self::Beside(
            0.66,
            tabs(&[Panel::Textures, Panel::Props, Panel::Problems]),
            tabs(&[Panel::History, Panel::Log]),
        );
        let middle = Self::Stacked(0.76, tabs(&[Panel::View]), below.into());
        let rest = Self::Beside(0.745, middle.into(), tabs(&[Panel::Inspector, Panel::Uv]));
        Self::Beside(0.165, left.into(), rest.into())
    }
}

impl Layout {
    fn of(tree: &Tree<Panel>, index: NodeIndex) -> Self {
        let halves = || [index.left(), index.right()].map(|half| Box::new(Self::of(tree, half)));
        match &tree[index] {
            Node::Leaf(leaf) => Self::Tabs(leaf.tabs.clone(), leaf.active.0),
            Node::Horizontal(split) => {
                let [left, right] = halves();
                Self::Beside(split.fraction, left, right)
            }
            Node::Vertical(split) => {
                let [upper, lower] = halves();
                Self::Stacked(split.fraction, upper, lower)
            }
            Node::Empty => Self::Tabs(Vec::new(), 0),
        }
    }

    /// Collects the panels. False if one stands twice, or a part could not be drawn.
    fn check(&self, seen: &mut Vec<Panel>) -> bool {
        match self {
            Self::Tabs(panels, front) => {
                *front < panels.len()
                    && panels
                        .iter()
                        .all(|panel| !seen.contains(panel) && (seen.push(*panel), true).1)
            }
            Self::Beside(share, first, second) | Self::Stacked(share, first, second) => {
                (0.0..=1.0).contains(share) && first.check(seen) && second.check(seen)
            }
        }
    }

    fn fill(&self, tree: &mut Tree<Panel>, index: NodeIndex) {
        let (side, share, first, second) = match self {
            Self::Tabs(panels, front) => {
                tree[index] = Node::leaf_with(panels.clone());
                tree.set_active_tab(index, *front).ok();
                return;
            }
            Self::Beside(share, first, second) => (Split::Right, share, first, second),
            Self::Stacked(share, first, second) => (Split::Below, share, first, second),
        };
        tree.split(index, side, *share, Node::leaf(Panel::View));
        first.fill(tree, index.left());
        second.fill(tree, index.right());
    }

    fn build(&self) -> DockState<Panel> {
        let mut seen = Vec::new();
        if !self.check(&mut seen) || !seen.contains(&Panel::View) {
            return Self::default().build();
        }
        let mut state = DockState::new(vec![Panel::View]);
        self.fill(state.main_surface_mut(), NodeIndex::root());
        state
    }
}

/// How the window was left.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Workspace {
    layout: Layout,
    pub filtered: bool,
    pub land_radius_metres: Option<f64>,
    pub game_folder: Option<std::path::PathBuf>,
}

impl Stored for Workspace {
    const FILE: &str = "workspace.ron";
}

pub(crate) struct Dock {
    state: DockState<Panel>,
    maximised: bool,
}

impl Dock {
    pub fn new(workspace: &Workspace) -> Self {
        Self {
            state: workspace.layout.build(),
            maximised: false,
        }
    }

    pub fn store(&self, workspace: &mut Workspace) {
        workspace.layout = Layout::of(self.state.main_surface(), NodeIndex::root());
    }

    pub fn run(&mut self, action: Action) {
        match action {
            Action::ToggleMaximise => self.maximised ^= true,
            Action::AddProp | Action::AddAnimation => self.bring_forward(Panel::Props),
            Action::ResetLayout => *self = Self::new(&Workspace::default()),
            _ => PANELS
                .iter()
                .filter(|entry| entry.1 == action)
                .for_each(|entry| self.bring_forward(entry.0)),
        }
    }

    pub fn is_in_front(&self, panel: Panel) -> bool {
        let mut leaves = self.state.iter_leaves();
        leaves.any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&panel))
    }

    /// Shows a panel's tab if it is open, and leaves the rest of the layout alone.
    pub fn turn_to(&mut self, panel: Panel) {
        if let Some(path) = self.state.find_tab(&panel) {
            self.state.set_active_tab(path).ok();
        }
    }

    pub fn bring_forward(&mut self, panel: Panel) {
        self.maximised = false;
        if self.state.find_tab(&panel).is_some() {
            return self.turn_to(panel);
        }
        // A closed panel comes back as a tab of another, or else beside the view.
        let tree = self.state.main_surface_mut();
        let view = tree.find_tab(&Panel::View).map(|found| found.0);
        // The tiles need height, and are never wanted together with the inspector.
        let liked = (panel == Panel::Tiles).then_some(Panel::Inspector);
        let hosts = liked
            .into_iter()
            .chain(PANELS.iter().rev().map(|entry| entry.0));
        let hosts = hosts.filter_map(|host| Some(tree.find_tab(&host)?.0));
        match hosts.into_iter().find(|&host| Some(host) != view) {
            Some(host) => tree[host].append_tab(panel),
            None => _ = tree.split_right(NodeIndex::root(), 0.78, vec![panel]),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, is_map: bool, mut show_panel: impl FnMut(&mut Ui, Panel)) {
        if self.maximised {
            return show_panel(
                &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap())),
                Panel::View,
            );
        }
        DockArea::new(&mut self.state)
            .style(theme::dock_style(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Viewer(show_panel, is_map));
    }
}

/// What draws a panel, and whether the document is a map.
struct Viewer<F>(F, bool);

impl<F: FnMut(&mut Ui, Panel)> TabViewer for Viewer<F> {
    type Tab = Panel;

    fn title(&mut self, panel: &mut Panel) -> egui::WidgetText {
        match PANELS.iter().find(|entry| entry.0 == *panel) {
            Some((Panel::Textures, _)) if self.1 => format!("{} Materials", icons::SWATCHES).into(),
            Some((Panel::Props, _)) if self.1 => format!("{} Library", icons::SHAPES).into(),
            Some(&(_, action)) => format!("{} {}", icons::of(action), action.label()).into(),
            None => format!("{} View", icons::CUBE).into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        self.0(ui, *panel);
    }

    fn is_closeable(&self, panel: &Panel) -> bool {
        *panel != Panel::View
    }

    fn allowed_in_windows(&self, _: &mut Panel) -> bool {
        false
    }

    fn clear_background(&self, panel: &Panel) -> bool {
        *panel != Panel::View
    }

    fn scroll_bars(&self, _: &Panel) -> [bool; 2] {
        [false; 2]
    }

    fn tab_style_override(
        &self,
        panel: &Panel,
        usual: &egui_dock::TabStyle,
    ) -> Option<egui_dock::TabStyle> {
        let mut bare = usual.clone();
        bare.tab_body.inner_margin = egui::Margin::ZERO;
        (*panel == Panel::View).then_some(bare)
    }
}
