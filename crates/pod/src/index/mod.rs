//! The reader. It walks the stream and notes where things lie, copying nothing.

mod animation;
mod cursor;
mod landmarks;
mod mesh;
mod race;
mod records;
mod scenery;
mod walker;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use animation::{Clip, Flipbook, MeshPart, Morph, SpritePart};
use chicane_scene::{Id, Level};
pub(crate) use cursor::{Cursor, Fault, Run};
pub(crate) use landmarks::Landmarks;
pub(crate) use mesh::{Mesh, Sector, TextureSet, extremes};
pub(crate) use race::{Direction, Graph};
pub(crate) use records::{List, Record};
use walker::Walker;

use crate::{
    ReadError, Variant, bytes,
    container::{self, Coding},
};

/// All that decides the layout of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub variant: Variant,
    /// The older layout of version 1.0.
    pub oem: bool,
    /// As in the track Arcade++: a word follows the sun's colour, and the offsets are not trusted.
    pub arcade: bool,
    /// As in the track Forest: an empty name means that a section is absent.
    pub forest: bool,
}

impl Dialect {
    /// Every dialect, the likeliest first.
    pub fn in_order(
        oem: bool,
        coding: Coding,
        hint: Option<Variant>,
    ) -> impl Iterator<Item = Self> {
        let mut variants = Variant::ALL.to_vec();
        variants.sort_by_key(|&variant| (variant.key() != coding.key, Some(variant) != hint));
        let oddities = [(false, false), (true, false), (false, true), (true, true)];
        oddities.into_iter().flat_map(move |(arcade, forest)| {
            variants.clone().into_iter().map(move |variant| Self {
                variant,
                oem,
                arcade,
                forest,
            })
        })
    }
}

/// The first thing that the reader did not understand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub section: &'static str,
    pub fault: Fault,
    /// Whether another variant ends the sectors elsewhere, so that an edit of one may let it
    /// get further.
    pub is_contested: bool,
    /// How far the walk had come.
    progress: Progress,
}

/// A wrong variant can walk through any number of sections in a run of zeros, such as a black
/// texture, but it finds no faces there. So faces count first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    faces: usize,
    /// Counted from the first face on.
    sections: usize,
}

/// Where everything lies. A section that is absent, or was not understood, is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Index {
    pub problem: Option<Problem>,
    pub landmarks: Landmarks,
    /// The pages of the sectors.
    pub textures: TextureSet,
    pub textures_name_at: usize,
    pub sectors: Vec<Sector>,
    /// Where the count of each sector's visibility list lies.
    pub visibility: Vec<usize>,
    /// Every other thing with an id, under the first id of its list.
    pub lists: BTreeMap<Id, List>,

    /// The name of each action. An OEM track has none.
    pub action_names: Vec<usize>,
    pub models: Vec<Model>,
    pub clips: Vec<Clip>,
    /// The pool that the hooks of animations point into.
    pub animation_steps: Run,
    /// The name that says whether there are sounds.
    pub sounds_at: usize,
    /// Only if it is switched on.
    pub horizon: Option<TextureSet>,
    /// Only if it is switched on.
    pub clouds: Option<TextureSet>,
    pub flipbooks: Vec<Flipbook>,
    /// Sectors that have faces with an animated texture, each with a list of those targets.
    pub animated_faces: Vec<(u32, Run)>,
    pub morphs: Vec<Morph>,
    pub directions: Vec<Direction>,
    pub graphs: BTreeMap<(chicane_scene::Direction, Level), Graph>,
    /// Where the padding starts.
    pub end: usize,
}

/// The shape that props share.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub name_at: usize,
    pub textures: TextureSet,
    pub mesh: Mesh,
}

/// The header's table of offsets.
pub(crate) fn offsets(stream: &[u8]) -> Run {
    Run {
        start: 8,
        count: bytes::word(stream, 4) as usize,
        size: 4,
    }
}

impl Index {
    /// Reads the stream as each variant, `hint` first, until one is understood to its end.
    /// Failing that, it takes the one that got furthest.
    pub fn find(
        stream: &[u8],
        coding: Coding,
        hint: Option<Variant>,
    ) -> Result<(Dialect, Self), ReadError> {
        let oem = match offsets(stream).count {
            4 => true,
            10 => false,
            _ => return Err(ReadError::NotATrack),
        };
        let mut best: Option<(Dialect, Self, Problem)> = None;
        let mut ends = BTreeSet::new();
        for dialect in Dialect::in_order(oem, coding, hint) {
            let index = Walker::new(stream, coding, dialect).walk();
            let Some(problem) = index.problem else {
                return Ok((dialect, index));
            };
            if problem.progress.sections > 0 {
                ends.extend(index.sectors.last().map(|it| it.range().end));
            }
            // The oddities make the walk lenient, so they count only if they explain everything.
            let is_plain = !dialect.arcade && !dialect.forest;
            let further = |(.., best): &(_, _, Problem)| problem.progress > best.progress;
            if is_plain && best.as_ref().is_none_or(further) {
                best = Some((dialect, index, problem));
            }
        }
        let (dialect, mut index, mut problem) = best.ok_or(ReadError::NotATrack)?;
        if problem.progress.sections == 0 {
            return Err(ReadError::Malformed {
                section: problem.section,
                cause: problem.fault.to_string(),
            });
        }
        problem.is_contested = ends.len() > 1;
        index.problem = Some(problem);
        Ok((dialect, index))
    }
}

/// The stream position that the offset stored at `at` names.
pub(crate) fn listed_position(stream: &[u8], at: usize, coding: Coding) -> usize {
    let offset = bytes::word(stream, at) as u32 as usize;
    container::stream_position(offset, coding.block_bytes)
}
