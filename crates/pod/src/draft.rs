//! Makes a track from nothing. A [`Draft`] says what a track holds, and [`Draft::write`] derives
//! the rest: counts, normals, bounds, palettes and offsets.
//!
//! The records will gain fields, so end each with `..Default::default()`.

mod animation;
mod level;
pub(crate) mod palette;
mod race;
mod scenery;
#[cfg(test)]
mod tests;
pub(crate) mod textures;
mod writer;

use chicane_scene::{Collision, DMat3, DVec3};

use crate::Variant;
pub use animation::{Animation, Clip, Flipbook, Part};
pub use level::{Rival, Temper};
use writer::Writer;

/// A whole track.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// The track's name. Track makers keep it equal to the file's base name.
    pub name: String,
    /// The pictures that the faces of sectors use.
    pub pages: Vec<Page>,
    /// The ground and buildings.
    pub sectors: Vec<Sector>,
    /// The shapes that props share.
    pub models: Vec<Model>,
    /// The props that belong to no sector.
    pub props: Vec<Prop>,
    /// The light on cars and objects.
    pub lighting: Lighting,
    /// The lights that belong to no sector.
    pub lights: Vec<Light>,
    /// The moving shapes that animations share.
    pub clips: Vec<Clip>,
    /// The textures that change, which faces of sectors name.
    pub flipbooks: Vec<Flipbook>,
    /// The places that make a noise.
    pub sounds: Vec<Sound>,
    /// The four corners of each place where cars are repaired.
    pub repair_zones: Vec<[DVec3; 4]>,
    /// How far one sees; 0 for no fog.
    pub fog_distance: f64,
    /// Four strips of 256 × 64 that go around the horizon, black where the sky shows.
    pub horizon: Option<Page>,
    /// The clouds.
    pub sky: Option<Page>,
    /// The race in the usual direction.
    pub forward: Race,
    /// The race the other way round.
    pub reverse: Race,
    /// The other drivers of the easy, medium and hard races. Stock tracks have seven.
    pub rivals: [Vec<Rival>; 3],
}

/// A square picture. Where a variant stores a smaller one or has a palette, it is reduced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Red, green and blue of [`Page::SIDE`]² texels, top row first. Pure black is a hole in a
    /// see-through face, and no other colour ever becomes pure black.
    pub texels: Vec<[u8; 3]>,
    /// The smaller pictures that are packed on it.
    pub regions: Vec<Region>,
}

/// A named rectangle of a [`Page`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// At most 31 characters.
    pub name: String,
    /// The column and row of its top left texel.
    pub first: [u8; 2],
    /// The column and row of its bottom right texel.
    pub last: [u8; 2],
}

/// One piece of the world.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sector {
    /// Its faces, in world coordinates.
    pub mesh: Mesh,
    /// Each vertex's brightness: 64 is normal, and 127 the most.
    pub light: Vec<u8>,
    /// The other sectors that are drawn while a car is in this one. `None` makes it scenery.
    pub visible: Option<Vec<usize>>,
    /// The props that stand in it.
    pub props: Vec<Prop>,
    /// The lights in it.
    pub lights: Vec<Light>,
    /// The animations in it.
    pub animations: Vec<Animation>,
}

/// Faces over shared vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Each vertex's position.
    pub positions: Vec<DVec3>,
    /// The faces.
    pub faces: Vec<Face>,
}

/// A triangle or quad.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// Three or four vertex indices, anticlockwise from the front.
    pub corners: Vec<usize>,
    /// The column and row of each corner's texel.
    pub uv: [[u8; 2]; 4],
    /// Its colour or page.
    pub paint: Paint,
    /// Whether light blends from corner to corner, or is even across the face.
    pub smooth: bool,
    /// True for an invisible wall.
    pub hidden: bool,
    /// Whether it shows from behind too.
    pub two_sided: bool,
    /// Whether black texels are holes.
    pub see_through: bool,
    /// What it does to a car.
    pub collision: Collision,
    /// The number of its surface; 0 is normal grip.
    pub surface: u8,
    /// In a sector, an index into [`Draft::flipbooks`].
    pub flipbook: Option<usize>,
}

/// What covers a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// Red, green and blue.
    Colour([u8; 3]),
    /// An index into the pages of the track, or of the face's model.
    Page(usize),
}

/// A shape that props share. Its collision box is the box around its vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// Its name.
    pub name: String,
    /// The pictures that its faces use.
    pub pages: Vec<Page>,
    /// Its faces, around its own origin.
    pub mesh: Mesh,
    /// How heavy it is, in an unknown unit.
    pub mass: i32,
}

/// A placed model: `world = rotation * local + position`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prop {
    /// An index into [`Draft::models`].
    pub model: usize,
    /// Where its origin is.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DMat3,
}

/// The light on cars and objects. The scale of the levels is unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lighting {
    /// The level that reaches everything.
    pub ambient: i32,
    /// The way that the main light shines.
    pub direction: DVec3,
    /// The track's bright level.
    pub bright: i32,
    /// The track's dark level.
    pub dark: i32,
    /// The level in tunnels.
    pub tunnel: i32,
    /// The level in shadow.
    pub shadow: i32,
    /// The limits for red, green and blue.
    pub limits: [[u8; 4]; 3],
}

/// An upright cylinder of light that fades evenly towards its edge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Light {
    /// Where it is.
    pub position: DVec3,
    /// How far it reaches.
    pub radius: f64,
    /// How bright it is.
    pub strength: f64,
}

/// A place that makes a noise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sound {
    /// Where it is.
    pub position: DVec3,
    /// Which of the game's sounds it plays.
    pub number: i32,
}

/// What a race in one direction needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Race {
    /// The grid, from the front. A race has eight cars.
    pub slots: Vec<Slot>,
    /// The places where something happens to a passing car.
    pub planes: Vec<Plane>,
    /// The planes that a lap must pass, in order.
    pub checkpoints: Vec<Checkpoint>,
    /// The racing line of each stretch of the lap, in driving order, for every difficulty.
    pub lines: Vec<Vec<DVec3>>,
    /// Where each stretch begins, as the nodes of a route graph. With none there is no graph.
    pub nodes: Vec<DVec3>,
    /// How long a lap takes.
    pub lap: Option<Time>,
    /// How long each split takes; at most five.
    pub splits: Vec<Time>,
}

/// How long a lap or a split takes, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time {
    /// At best.
    pub least: f64,
    /// As a rule.
    pub average: f64,
}

/// Where a car starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    /// The car's origin.
    pub position: DVec3,
    /// The way that it faces, at any length.
    pub heading: DVec3,
}

/// A quad that runs actions when a car crosses it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plane {
    /// Anticlockwise, seen from the side that its normal points to.
    pub corners: [DVec3; 4],
    /// What happens to a car that crosses along the normal.
    pub along: Vec<Action>,
    /// What happens to a car that crosses against it.
    pub against: Vec<Action>,
}

/// What a [`Plane`] does. The meanings are read from the names that the game gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// The lap line is crossed the right way.
    Lap,
    /// The lap line is crossed the wrong way.
    LapBackwards,
    /// A split line is crossed the right way.
    Split,
    /// A split line is crossed the wrong way.
    SplitBackwards,
    /// The car enters a tunnel.
    EnterTunnel,
    /// The car leaves a tunnel.
    LeaveTunnel,
}

/// A plane that the race crosses along its normal. Its line on the map is the plane's first edge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// An index into [`Race::planes`].
    pub plane: usize,
    /// How far it is to the next checkpoint.
    pub distance: i16,
}

/// Why a draft cannot be written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct DraftError {
    /// The part that does not fit, such as `sector 3`.
    pub place: String,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What the format cannot hold.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A number is beyond 16.16 fixed point, or is not finite.
    #[error("{0} is outside the range of -32768 to 32767 that a track can hold")]
    Range(f64),
    /// A name is too long, or cannot be stored.
    #[error("the name {text:?} must be at most {most} characters, all from Windows-1252")]
    Text {
        /// The name.
        text: String,
        /// The most characters that fit.
        most: usize,
    },
    /// An index names something that the draft lacks.
    #[error("{what} {index} does not exist: there are {count}")]
    Index {
        /// The kind of thing, such as `vertex`.
        what: &'static str,
        /// The index.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// A list has the wrong length.
    #[error("there are {found} {what}, but there must be {expected}")]
    Count {
        /// The kind of thing, such as `texels`.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// How many there must be.
        expected: String,
    },
    /// A vertex is too bright.
    #[error("vertex light {0} is above 127")]
    Brightness(u8),
    /// The file would be too large to open.
    #[error("it would pass the limit of {} MiB", crate::MAX_FILE_BYTES >> 20)]
    TooLarge,
}

impl Draft {
    /// The bytes of a track file. The same draft gives the same bytes on every platform.
    pub fn write(&self, variant: Variant) -> Result<Vec<u8>, DraftError> {
        self.lay_out(variant)?.finish()
    }

    fn lay_out(&self, variant: Variant) -> Result<Writer, DraftError> {
        let mut writer = Writer::new(variant);
        let actions = race::actions(self);
        writer.mark_offset();
        writer.prologue(&actions)?;
        writer.scenery(self)?;
        writer.races(self, &actions)?;
        writer.mark_offset();
        Ok(writer)
    }
}

impl Page {
    /// The width and height of every page, in texels.
    pub const SIDE: usize = 256;
}

impl Default for Page {
    fn default() -> Self {
        Self {
            texels: vec![[0; 3]; Self::SIDE * Self::SIDE],
            regions: Vec::new(),
        }
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self::Colour([128; 3])
    }
}
