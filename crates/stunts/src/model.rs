//! The shape of a tile, from the game's binary `.glb` (which is not glTF) or its older text.

mod binary;
mod written;

use chicane_scene::DVec3;

/// The most triangles of a model.
pub(crate) const MAX_TRIANGLES: usize = 250_000;

/// The `.gl` tiles were drawn for cells of 40 m.
const OLD_SCALE: f64 = 1.5;

/// A model in metres, with z up, around the middle of its tile's floor.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Its parts, in file order.
    pub objects: Vec<Object>,
    /// Whether it was read from text.
    pub is_text: bool,
}

/// Triangles that look and feel alike.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its name, which need not be unique.
    pub name: String,
    /// Multiplies its picture.
    pub colour: [u8; 3],
    /// 255 hides what is behind.
    pub opacity: u8,
    /// How much it mirrors the sky.
    pub reflectance: u8,
    /// Whether it belongs to the best level of detail.
    pub is_detailed: bool,
    /// What it is to a car.
    pub touch: Touch,
    /// Which of its tile's skins it wears.
    pub slot: Option<usize>,
    /// Its vertices.
    pub vertices: Vec<Vertex>,
    /// Those of its triangles that have three different corners, anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// How many triangles the file has, counting the others too.
    pub stored_triangles: usize,
}

/// What an object is to a car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// It is only seen.
    #[default]
    Nothing,
    /// The body hits it.
    Obstacle,
    /// The wheels drive on it.
    Ground,
    /// The car sinks through it.
    Water,
}

/// A corner of triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// As stored, which may be 2 mm off.
    pub position: DVec3,
    /// Of about unit length.
    pub normal: DVec3,
    /// From (0, 0) at the top left of the picture.
    pub uv: [f32; 2],
}

impl Model {
    /// Reads a model file of the form that its name says. Fails with the cause.
    pub fn read(name: &str, file: &[u8]) -> Result<Self, String> {
        let (objects, is_text) = match extension(name).as_str() {
            "gl" => (written::read(file, OLD_SCALE)?, true),
            "glt" => (written::read(file, 1.0)?, true),
            _ => (binary::read(file)?, false),
        };
        let count: usize = objects.iter().map(|object| object.stored_triangles).sum();
        if count > MAX_TRIANGLES {
            return Err(format!(
                "it has {count} triangles, past the limit of {MAX_TRIANGLES}"
            ));
        }
        Ok(Self { objects, is_text })
    }

    /// The objects of the best level of detail.
    pub fn detailed(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.is_detailed)
    }
}

/// Whether a name in a track's list is that of a bare model, and not of a description.
pub(crate) fn is_model(name: &str) -> bool {
    matches!(extension(name).as_str(), "glb" | "gl" | "glt")
}

fn extension(name: &str) -> String {
    let last = name.rsplit_once('.').map(|(_, last)| last);
    last.unwrap_or_default().to_ascii_lowercase()
}

impl Object {
    fn set_triangles(&mut self, indices: &[u32]) -> Result<(), String> {
        let count = self.vertices.len();
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            let name = crate::text::excerpt(&self.name);
            return Err(format!(
                "the object {name} uses vertex {index}, but has {count}"
            ));
        }
        let stored = indices.as_chunks::<3>().0;
        let has_three_corners = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|index| self.vertices[index as usize].position);
            a != b && b != c && c != a
        };
        self.triangles = stored.iter().copied().filter(has_three_corners).collect();
        self.stored_triangles = stored.len();
        Ok(())
    }
}

impl Touch {
    fn of(is_obstacle: bool, is_ground: bool) -> Self {
        match (is_obstacle, is_ground) {
            (false, false) => Self::Nothing,
            (true, false) => Self::Obstacle,
            (false, true) => Self::Ground,
            (true, true) => Self::Water,
        }
    }
}

impl Vertex {
    /// From the game's axes, and its pictures that start at the bottom.
    fn of(position: [f64; 3], normal: [f64; 3], [u, v]: [f64; 2]) -> Self {
        Self {
            position: from_game(position),
            normal: from_game(normal),
            uv: [u as f32, (1.0 - v) as f32],
        }
    }
}

/// A vector of the game in our axes.
pub(crate) fn from_game([x, y, z]: [f64; 3]) -> DVec3 {
    DVec3::new(x, -z, y)
}
