//! Names for the things in a document, such as `prop:3` and `face:35/2`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// One thing in a document. Numbers count from 0 in file order.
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
}

/// What sort of thing an [`Id`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    Sector,
    Face,
    Vertex,
    Prop,
    Light,
    GlobalLight,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Sector,
        Self::Face,
        Self::Vertex,
        Self::Prop,
        Self::Light,
        Self::GlobalLight,
    ];

    /// The word that its ids start with.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The word for several.
    pub fn plural(self) -> &'static str {
        self.words().1
    }

    /// "1 prop", "3 vertices".
    pub fn counted(self, count: usize) -> String {
        let word = if count == 1 {
            self.name()
        } else {
            self.plural()
        };
        format!("{count} {word}")
    }

    /// The kind with this name or plural, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| {
            word.eq_ignore_ascii_case(kind.name()) || word.eq_ignore_ascii_case(kind.plural())
        })
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Sector => ("sector", "sectors"),
            Self::Face => ("face", "faces"),
            Self::Vertex => ("vertex", "vertices"),
            Self::Prop => ("prop", "props"),
            Self::Light => ("light", "lights"),
            Self::GlobalLight => ("global-light", "global-light"),
        }
    }
}

impl Id {
    /// What sort of thing this names.
    pub fn kind(self) -> Kind {
        match self {
            Self::Sector(_) => Kind::Sector,
            Self::Face(..) => Kind::Face,
            Self::Vertex(..) => Kind::Vertex,
            Self::Prop(_) => Kind::Prop,
            Self::Light(_) => Kind::Light,
            Self::GlobalLight => Kind::GlobalLight,
        }
    }

    /// The sector that this is, or is a part of.
    pub fn sector(self) -> Option<u32> {
        match self {
            Self::Sector(sector) | Self::Face(sector, _) | Self::Vertex(sector, _) => Some(sector),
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
        let name = self.kind().name();
        match self {
            Self::Sector(index) | Self::Prop(index) | Self::Light(index) => {
                write!(out, "{name}:{index}")
            }
            Self::Face(sector, index) | Self::Vertex(sector, index) => {
                write!(out, "{name}:{sector}/{index}")
            }
            Self::GlobalLight => out.write_str(name),
        }
    }
}

/// Text that is not an [`Id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an id; ids look like sector:35, face:35/2, vertex:35/7, prop:3, light:0 and global-light"
)]
pub struct ParseIdError(String);

impl FromStr for Id {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let error = || ParseIdError(text.to_owned());
        let mut words = text.split([':', '/']).map(str::trim);
        let kind = words.next().and_then(Kind::from_word).ok_or_else(error)?;
        let numbers: Result<Vec<u32>, _> = words.map(str::parse).collect();
        Ok(match (kind, numbers.map_err(|_| error())?.as_slice()) {
            (Kind::Sector, &[index]) => Self::Sector(index),
            (Kind::Face, &[sector, index]) => Self::Face(sector, index),
            (Kind::Vertex, &[sector, index]) => Self::Vertex(sector, index),
            (Kind::Prop, &[index]) => Self::Prop(index),
            (Kind::Light, &[index]) => Self::Light(index),
            (Kind::GlobalLight, []) => Self::GlobalLight,
            _ => return Err(error()),
        })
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
        for text in [
            "sector:1",
            "face:35/2",
            "vertex:0/9",
            "prop:3",
            "light:0",
            "global-light",
        ] {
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
        ] {
            assert!(text.parse::<Id>().is_err(), "{text}");
        }
    }
}
