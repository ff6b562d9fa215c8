//! The sorts of things that a document holds, and the words for them.

use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($kind:ident $name:literal $plural:literal $example:literal;)*) => {
        /// What sort of thing an [`Id`](crate::Id) names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Kind {
            $($kind),*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The word that its ids start with.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name),* }
            }

            /// The word for several.
            pub fn plural(self) -> &'static str {
                match self { $(Self::$kind => $plural),* }
            }

            /// An id of this kind, for messages.
            pub fn example(self) -> &'static str {
                match self { $(Self::$kind => concat!($name, $example)),* }
            }
        }
    };
}

kinds! {
    Sector "sector" "sectors" ":35";
    Face "face" "faces" ":35/2";
    Vertex "vertex" "vertices" ":35/7";
    Prop "prop" "props" ":3";
    Light "light" "lights" ":0";
    GlobalLight "global-light" "global-light" "";
    Sound "sound" "sounds" ":0";
    Animation "animation" "animations" ":0";
    RepairZone "repair-zone" "repair-zones" ":0";
    Start "start" "starts" ":forward/0";
    Plane "plane" "planes" ":forward/0";
    Checkpoint "checkpoint" "checkpoints" ":forward/0";
    Times "times" "times" ":forward";
    Point "point" "points" ":forward/easy/12";
    Line "line" "lines" ":forward/easy/0";
    Node "node" "nodes" ":forward/easy/0";
    Arc "arc" "arcs" ":forward/easy/0";
    Rival "rival" "rivals" ":easy/0";
    Model "model" "models" ":0";
    Clip "clip" "clips" ":0";
    Page "page" "pages" ":0";
    Fog "fog" "fog" "";
    Sky "sky" "sky" "";
    Map "map" "map" "";
    Rules "rules" "rules" "";
    Environment "environment" "environment" "";
    Piece "piece" "pieces" ":17";
    Handle "handle" "handles" ":17/3";
    Edge "edge" "edges" ":17/6";
    Side "side" "sides" ":17/5";
    Entity "entity" "entities" ":4";
    Route "route" "routes" ":0";
    Material "material" "materials" ":2";
    Group "group" "groups" ":0";
    Tile "tile" "tiles" ":0/12/7/0";
}

impl Kind {
    /// "1 prop", "3 vertices".
    pub fn counted(self, count: usize) -> String {
        let word = if count == 1 {
            self.name()
        } else {
            self.plural()
        };
        format!("{count} {word}")
    }

    /// Whether its things keep their numbers for good, so that no number is used twice.
    pub fn is_stable(self) -> bool {
        matches!(
            self,
            Self::Piece | Self::Entity | Self::Route | Self::Material | Self::Group
        )
    }

    /// The kind with this name or plural, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| {
            word.eq_ignore_ascii_case(kind.name()) || word.eq_ignore_ascii_case(kind.plural())
        })
    }
}

/// A way round the track. As a number, it indexes [`Scene::routes`](crate::Scene::routes).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[allow(missing_docs)]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
}

impl Direction {
    /// Both, in file order.
    pub const ALL: [Self; 2] = [Self::Forward, Self::Reverse];

    /// Its word in ids.
    pub fn name(self) -> &'static str {
        ["forward", "reverse"][self as usize]
    }
}

/// How hard the race is. Each level has its own racing lines, route graph and rivals.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[allow(missing_docs)]
pub enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
}

impl Level {
    /// All three, in file order.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Its word in ids.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}
