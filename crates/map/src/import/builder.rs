//! Gathers what a reader finds into one model.

use std::{collections::HashMap, io::Cursor, sync::Arc};

use chicane_scene::{Asset, DVec3, PictureError, Texture};
use image::{ImageFormat, ImageReader};

use super::{Imported, MAX_FACES, MAX_MATERIALS, MAX_METRES, NamedFile, names, polygon};
use crate::source::{Geometry, Material, Model, Polygon, Source};

const MAX_PICTURE_BYTES: usize = 256 << 20;
const MAX_WARNINGS: usize = 50;
const MAX_LABEL_LETTERS: usize = 60;

/// A corner of a face, with y up.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: DVec3,
    /// Of any length. Without one the face is flat.
    pub normal: Option<DVec3>,
    /// From the top left. Without one the picture is laid on by position, as on a box.
    pub uv: Option<[f32; 2]>,
}

pub(super) struct Builder<'a> {
    pub file: &'a str,
    beside: &'a [Asset],
    source: Source,
    geometry: Geometry,
    vertices: HashMap<[u32; 8], u32>,
    /// Counts those with no area too, so that the limit also bounds the work.
    faces: usize,
    picture_bytes: usize,
    warnings: Vec<String>,
}

/// A name from a file, as a map can hold it.
pub(super) fn label(name: &str) -> String {
    let letters = name.trim().chars().filter(|it| !it.is_control());
    letters.take(MAX_LABEL_LETTERS).collect()
}

/// A share from 0 to 1, without the noise that an `f32` leaves in its last digits.
pub(super) fn share(number: f64) -> f64 {
    (number.clamp(0.0, 1.0) * 1e4).round() / 1e4 + 0.0
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a str, beside: &'a [Asset]) -> Self {
        Self {
            file,
            beside,
            source: Source::default(),
            geometry: Geometry::default(),
            vertices: HashMap::new(),
            faces: 0,
            picture_bytes: 0,
            warnings: Vec::new(),
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The name and bytes of the file that the file `naming` calls `written`.
    pub fn find(&self, naming: &str, written: &str) -> Option<(&'a str, &'a [u8])> {
        let name = NamedFile::new(naming, written).name;
        let lower = name.to_lowercase();
        let exact = self.beside.iter().find(|it| it.file == name);
        let found =
            exact.or_else(|| (self.beside.iter()).find(|it| it.file.to_lowercase() == lower));
        Some((&found?.file, found?.bytes.as_deref()?))
    }

    /// Adds a material, and returns its slot.
    pub fn material(&mut self, material: Material) -> Result<u32, String> {
        if self.source.materials.len() >= MAX_MATERIALS {
            return Err(format!(
                "it uses more than the limit of {MAX_MATERIALS} materials"
            ));
        }
        Ok(self.source.add_material(material))
    }

    /// Warns that a named file was not found.
    pub fn miss(&mut self, what: &str, written: &str, result: &str) {
        let cause = match written.contains(char::REPLACEMENT_CHARACTER) {
            true => " The file that names it is not UTF-8; save it as UTF-8.",
            false => "",
        };
        self.warn(format!("The {what} {written} is missing{result}.{cause}"));
    }

    /// Takes in a picture that `naming` names, and returns its name in the map.
    pub fn picture_file(&mut self, naming: &str, written: &str) -> Option<String> {
        let Some((_, bytes)) = self.find(naming, written) else {
            self.miss("picture", written, "");
            return None;
        };
        self.picture(written, bytes)
    }

    /// Takes in a picture, and returns its name in the map.
    pub fn picture(&mut self, name: &str, bytes: &[u8]) -> Option<String> {
        if self.picture_bytes + bytes.len() > MAX_PICTURE_BYTES {
            let most = MAX_PICTURE_BYTES >> 20;
            self.warn(format!("Pictures past the first {most} MiB are left out."));
            return None;
        }
        let left_out = |cause: &_| self.warn(format!("The picture {name} is left out: {cause}."));
        let extension = extension_of(bytes).inspect_err(left_out).ok()?;
        let (stem, files) = (names::plain(names::stem(name)), &mut self.source.files);
        let mut names = (1..).map(|number| match number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        });
        let name = names.find(|name| files.get(name).is_none_or(|known| **known == *bytes))?;
        files.entry(name.clone()).or_insert_with(|| {
            self.picture_bytes += bytes.len();
            bytes.into()
        });
        Some(name)
    }

    /// Adds a face whose corners are anticlockwise from the front.
    pub fn face(&mut self, corners: &[Corner], slot: u32) -> Result<(), String> {
        let z_up = |it: DVec3| DVec3::new(it.x, -it.z, it.y);
        let stored = |corner: &Corner| z_up(corner.position).as_vec3().as_dvec3();
        let points: Vec<_> = corners.iter().map(stored).collect();
        let is_near = |point: &DVec3| point.abs().cmple(DVec3::splat(MAX_METRES)).all();
        if !points.iter().all(is_near) {
            return Err(format!(
                "a vertex is not within the limit of {MAX_METRES} metres of the origin"
            ));
        }
        let flat = polygon::area(&points).try_normalize();
        let parts = flat.map_or(Vec::new(), |flat| polygon::cut(&points, flat));
        self.faces += parts.len().max(1);
        if self.faces > MAX_FACES {
            return Err(too_many_faces());
        }
        let flat = flat.unwrap_or_default();
        for (three, fourth) in parts {
            let mut vertex = |at: usize| {
                let Corner { normal, uv, .. } = corners[at];
                let normal = normal.and_then(|it| z_up(it).try_normalize());
                let uv = uv.filter(|uv| uv.iter().all(|it| it.is_finite()));
                let uv = uv.unwrap_or_else(|| projected(points[at], flat));
                self.vertex(points[at], normal.unwrap_or(flat), uv)
            };
            let polygon = Polygon {
                corners: three.map(&mut vertex),
                fourth: fourth.map(vertex),
                slot,
            };
            self.geometry.polygons.push(polygon);
        }
        Ok(())
    }

    fn vertex(&mut self, position: DVec3, normal: DVec3, uv: [f32; 2]) -> u32 {
        // Adding zero turns -0 into 0.
        let [position, normal] = [position, normal].map(|it| (it.as_vec3() + 0.0).to_array());
        let ([x, y, z], [a, b, c], [u, v]) = (position, normal, uv);
        let key = [x, y, z, a, b, c, u, v].map(f32::to_bits);
        *self.vertices.entry(key).or_insert_with(|| {
            self.geometry.positions.push(position);
            self.geometry.normals.push(normal);
            self.geometry.uvs.push(uv);
            self.geometry.positions.len() as u32 - 1
        })
    }

    pub fn finish(mut self) -> Result<Imported, String> {
        if self.geometry.polygons.is_empty() {
            return Err("it has no faces".into());
        }
        let stem = names::stem(self.file);
        let geometry = format!("{}.mesh", names::plain(stem));
        let file = Arc::from(self.geometry.write());
        self.source.files.insert(geometry.clone(), file);
        self.source.add_model(Model {
            name: label(stem),
            geometry,
            materials: self.source.materials.keys().copied().collect(),
            ..Model::default()
        });
        Ok(Imported {
            source: self.source,
            warnings: self.warnings,
        })
    }
}

pub(super) fn too_many_faces() -> String {
    format!("it has more than the limit of {MAX_FACES} faces")
}

/// Reads no more of a picture than its header.
fn extension_of(picture: &[u8]) -> Result<&'static str, PictureError> {
    let (format, extension) = match image::guess_format(picture) {
        Ok(format @ ImageFormat::Png) => (format, "png"),
        Ok(format @ ImageFormat::Jpeg) => (format, "jpg"),
        _ => return Err(PictureError::Unknown),
    };
    let size = ImageReader::with_format(Cursor::new(picture), format).into_dimensions();
    let (width, height) = size.map_err(|error| PictureError::Damaged(error.to_string()))?;
    match width.max(height) > Texture::MAX_SIDE {
        true => Err(PictureError::TooLarge { width, height }),
        false => Ok(extension),
    }
}

fn projected(point: DVec3, normal: DVec3) -> [f32; 2] {
    let (lean, [width, height]) = (normal.abs(), Material::default().size);
    let (across, up) = match lean.max_element() {
        most if most == lean.z => (point.x, point.y),
        most if most == lean.y => (point.x, point.z),
        _ => (point.y, point.z),
    };
    [(across / width) as f32 + 0.0, (-up / height) as f32 + 0.0]
}
