//! Names for the things in a document, such as `prop:3` and `face:35/2`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Direction, Kind, Level};

/// One thing in a document. Numbers count from 0 in file order, unless [`Kind::is_stable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Id {
    /// `sector:S`
    Sector(u32),
    /// `face:S/F`: a sector, and a face of it.
    Face(u32, u32),
    /// `vertex:S/V`: a sector, and a vertex of it.
    Vertex(u32, u32),
    /// `prop:I`
    Prop(u32),
    /// `light:I`
    Light(u32),
    /// `global-light`: the lighting of the whole track.
    GlobalLight,
    /// `sound:I`
    Sound(u32),
    /// `animation:I`: a placed clip.
    Animation(u32),
    /// `repair-zone:I`
    RepairZone(u32),
    /// `start:forward/I`: a slot of the starting grid.
    Start(Direction, u32),
    /// `plane:forward/I`: a trigger plane.
    Plane(Direction, u32),
    /// `checkpoint:forward/I`
    Checkpoint(Direction, u32),
    /// `times:forward`: the lap and split times.
    Times(Direction),
    /// `point:forward/easy/I`: a point of the racing lines.
    Point(Direction, Level, u32),
    /// `line:forward/easy/I`: a racing line, which is a run of points.
    Line(Direction, Level, u32),
    /// `node:forward/easy/I`: a node of the route graph.
    Node(Direction, Level, u32),
    /// `arc:forward/easy/I`: an arc of the route graph.
    Arc(Direction, Level, u32),
    /// `rival:easy/I`
    Rival(Level, u32),
    /// `model:I`: a shape that props share.
    Model(u32),
    /// `clip:I`: a moving shape that animations share.
    Clip(u32),
    /// `page:I`: a texture page of the sectors.
    Page(u32),
    /// `fog`: the fog and the horizon.
    Fog,
    /// `sky`
    Sky,
    /// `map`: a map's name, authors and the like.
    Map,
    /// `rules`: how a map is played.
    Rules,
    /// `environment`: a map's sun, sky, fog, weather and music.
    Environment,
    /// `piece:N`: a road, box, curve or mesh of a map.
    Piece(u32),
    /// `handle:N/I`: a point that the road `piece:N` passes through.
    Handle(u32, u32),
    /// `edge:N/I`: the left (even) or right (odd) edge of the road at `handle:N/(I ÷ 2)`.
    Edge(u32, u32),
    /// `side:N/I`: a side of the box around `piece:N`, in the order -x, +x, -y, +y, -z, +z.
    Side(u32, u32),
    /// `entity:N`: a spawn, gate, prop, light or other placed thing of a map.
    Entity(u32),
    /// `route:N`: a way to race a map.
    Route(u32),
    /// `material:N`
    Material(u32),
    /// `group:N`: pieces and entities that are handled as one.
    Group(u32),
    /// `tile:G/C/R/L`: a grid, which in a map is `piece:G`, and a column, row and layer of it.
    Tile(u32, u16, u16, u8),
}

/// An id taken apart: its kind, direction, level, sector and index.
type Parts = (
    Kind,
    Option<Direction>,
    Option<Level>,
    Option<u32>,
    Option<u32>,
);

/// Lists each id's parts once, for taking it apart and for putting it together.
macro_rules! parts {
    ($($kind:ident $(($($field:ident),*))? = $parts:tt;)*) => {
        impl Id {
            fn parts(self) -> Parts {
                match self {
                    $(Self::$kind $(($($field),*))? => {
                        let (way, level, sector, index) = $parts;
                        (Kind::$kind, way, level, sector, index)
                    })*
                    Self::Tile(..) => (Kind::Tile, None, None, None, None),
                }
            }

            fn from_parts((kind, way, level, sector, index): Parts) -> Option<Self> {
                match (kind, (way, level, sector, index)) {
                    $((Kind::$kind, $parts) => Some(Self::$kind $(($($field),*))?),)*
                    _ => None,
                }
            }
        }
    };
}

parts! {
    Sector(index) = (None, None, None, Some(index));
    Prop(index) = (None, None, None, Some(index));
    Light(index) = (None, None, None, Some(index));
    Sound(index) = (None, None, None, Some(index));
    Animation(index) = (None, None, None, Some(index));
    RepairZone(index) = (None, None, None, Some(index));
    Model(index) = (None, None, None, Some(index));
    Clip(index) = (None, None, None, Some(index));
    Page(index) = (None, None, None, Some(index));
    Face(sector, index) = (None, None, Some(sector), Some(index));
    Vertex(sector, index) = (None, None, Some(sector), Some(index));
    Start(way, index) = (Some(way), None, None, Some(index));
    Plane(way, index) = (Some(way), None, None, Some(index));
    Checkpoint(way, index) = (Some(way), None, None, Some(index));
    Point(way, level, index) = (Some(way), Some(level), None, Some(index));
    Line(way, level, index) = (Some(way), Some(level), None, Some(index));
    Node(way, level, index) = (Some(way), Some(level), None, Some(index));
    Arc(way, level, index) = (Some(way), Some(level), None, Some(index));
    Times(way) = (Some(way), None, None, None);
    Rival(level, index) = (None, Some(level), None, Some(index));
    GlobalLight = (None, None, None, None);
    Fog = (None, None, None, None);
    Sky = (None, None, None, None);
    Map = (None, None, None, None);
    Rules = (None, None, None, None);
    Environment = (None, None, None, None);
    Piece(index) = (None, None, None, Some(index));
    Entity(index) = (None, None, None, Some(index));
    Route(index) = (None, None, None, Some(index));
    Material(index) = (None, None, None, Some(index));
    Group(index) = (None, None, None, Some(index));
    Handle(piece, index) = (None, None, Some(piece), Some(index));
    Edge(piece, index) = (None, None, Some(piece), Some(index));
    Side(piece, index) = (None, None, Some(piece), Some(index));
}

impl Id {
    /// What sort of thing this names.
    pub fn kind(self) -> Kind {
        self.parts().0
    }

    /// The direction of the race that it belongs to.
    pub fn direction(self) -> Option<Direction> {
        self.parts().1
    }

    /// The level of the race that it belongs to.
    pub fn level(self) -> Option<Level> {
        self.parts().2
    }

    /// Its place in its list: the last number of the id.
    pub fn index(self) -> Option<u32> {
        self.parts().4
    }

    /// The thing at another place in the same list.
    pub fn with_index(self, index: u32) -> Self {
        let (kind, way, level, sector, _) = self.parts();
        Self::from_parts((kind, way, level, sector, Some(index))).unwrap_or(self)
    }

    /// The thing at the same place in another level's list.
    pub fn with_level(self, level: Level) -> Self {
        let (kind, way, _, sector, index) = self.parts();
        Self::from_parts((kind, way, Some(level), sector, index)).unwrap_or(self)
    }

    /// Whether both are numbered in one list.
    pub fn is_beside(self, other: Self) -> bool {
        self.with_index(0) == other.with_index(0)
    }

    /// The sector that this is, or is a part of.
    pub fn sector(self) -> Option<u32> {
        match self {
            Self::Sector(sector) | Self::Face(sector, _) | Self::Vertex(sector, _) => Some(sector),
            _ => None,
        }
    }

    /// The piece that this is, or is a handle, edge or side of.
    pub fn piece(self) -> Option<u32> {
        match self {
            Self::Piece(piece)
            | Self::Handle(piece, _)
            | Self::Edge(piece, _)
            | Self::Side(piece, _) => Some(piece),
            _ => None,
        }
    }

    /// Names a group in a few words: "prop:3", "4 faces" or "7 things".
    pub fn describe<'a>(ids: impl IntoIterator<Item = &'a Self>) -> String {
        let mut ids = ids.into_iter();
        let Some(first) = ids.next() else {
            return "nothing".into();
        };
        match ids.fold((1, true), |(count, alike), id| {
            (count + 1, alike && id.kind() == first.kind())
        }) {
            (1, _) => first.to_string(),
            (count, true) => first.kind().counted(count),
            (count, false) => format!("{count} things"),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Tile(grid, column, row, layer) = self {
            return write!(out, "tile:{grid}/{column}/{row}/{layer}");
        }
        let (kind, way, level, sector, index) = self.parts();
        out.write_str(kind.name())?;
        let mut separator = ':';
        let mut part = |word: &dyn fmt::Display| {
            write!(out, "{}{word}", std::mem::replace(&mut separator, '/'))
        };
        let words = [way.map(Direction::name), level.map(Level::name)];
        words.iter().flatten().try_for_each(|word| part(word))?;
        [sector, index]
            .iter()
            .flatten()
            .try_for_each(|number| part(number))
    }
}

/// Text that is not an [`Id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an id; {1}")]
pub struct ParseIdError(String, String);

impl FromStr for Id {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let error = |hint| ParseIdError(text.to_owned(), hint);
        let mut words = text.split([':', '/']).map(str::trim).peekable();
        let kind = words.next().and_then(Kind::from_word).ok_or_else(|| {
            let examples: Vec<_> = Kind::ALL.iter().map(|kind| kind.example()).collect();
            error(format!("ids look like {}", examples.join(", ")))
        })?;
        let mut next_is = |name: &str| {
            words
                .next_if(|word| word.eq_ignore_ascii_case(name))
                .is_some()
        };
        let way = Direction::ALL.into_iter().find(|way| next_is(way.name()));
        let level = Level::ALL.into_iter().find(|level| next_is(level.name()));
        let id = match words
            .map(str::parse)
            .collect::<Result<Vec<u32>, _>>()
            .as_deref()
        {
            Ok([]) => Self::from_parts((kind, way, level, None, None)),
            Ok(&[index]) => Self::from_parts((kind, way, level, None, Some(index))),
            Ok(&[sector, index]) => Self::from_parts((kind, way, level, Some(sector), Some(index))),
            Ok(&[grid, column, row, layer]) if (kind, way, level) == (Kind::Tile, None, None) => {
                let (column, row) = (column.try_into().ok(), row.try_into().ok());
                let place = column.zip(row).zip(layer.try_into().ok());
                place.map(|((column, row), layer)| Self::Tile(grid, column, row, layer))
            }
            _ => None,
        };
        id.ok_or_else(|| error(format!("write it like {}", kind.example())))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = ParseIdError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_read_back_as_written() {
        for text in Kind::ALL.iter().map(|kind| kind.example()) {
            assert_eq!(text.parse::<Id>().unwrap().to_string(), text);
        }
        assert_eq!("Prop: 3".parse(), Ok(Id::Prop(3)));
    }

    #[test]
    fn malformed_ids_are_refused() {
        for text in [
            "",
            "prop",
            "prop:-1",
            "prop:1/2",
            "face:3",
            "car:1",
            "global-light:0",
            "point:easy/forward/1",
            "start:0",
        ] {
            assert!(text.parse::<Id>().is_err(), "{text}");
        }
    }
}
