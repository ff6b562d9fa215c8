//! Wavefront OBJ.

use std::collections::HashMap;

use chicane_scene::DVec3;

use super::{
    MAX_CORNERS, MAX_FACES, MAX_VALUES,
    builder::{Builder, Corner, too_many_faces},
    mtl::Libraries,
    polygon,
};

/// Calls `each` with every statement's keyword, in lower case, and the rest of it.
pub(super) fn statements(
    file: &[u8],
    mut each: impl FnMut(&str, &str) -> Result<(), String>,
) -> Result<(), String> {
    let text = encoding_rs::UTF_8.decode(file).0.replace("\r\n", "\n");
    let mut statement = String::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r']).chain([""])) {
        let line = line.trim_matches(|it: char| it.is_whitespace() || it.is_control());
        if line.starts_with('#') {
            continue;
        }
        if let Some(start) = line.strip_suffix('\\') {
            statement.extend([start, " "]);
            continue;
        }
        statement += line;
        let (keyword, rest) = first_word(&statement);
        let done = each(&keyword.to_ascii_lowercase(), rest);
        done.map_err(|cause| format!("line {number}: {cause}"))?;
        statement.clear();
    }
    Ok(())
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// The words before any comment. A name may hold a `#`, so only numbers are read this way.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let before = text.split_once('#').map_or(text, |it| it.0);
    before.split_whitespace()
}

pub(super) fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let number = |word: &str| {
        let number = word.parse().ok().filter(|it: &f64| it.is_finite());
        number.ok_or_else(|| format!("{word:.40} is not a number such as -1.5"))
    };
    words(text).map(number).collect()
}

/// The names in a `mtllib`. Each may have spaces, so it ends only at `.mtl`.
fn library_names(text: &str) -> Vec<String> {
    let mut names = vec![String::new()];
    for word in text.split_inclusive(char::is_whitespace) {
        names.last_mut().into_iter().for_each(|name| *name += word);
        let word = word.trim_end().trim_end_matches('"');
        if word.to_ascii_lowercase().ends_with(".mtl") {
            names.push(String::new());
        }
    }
    let names = names.iter().map(|name| name.trim().trim_matches('"'));
    let names = names.take_while(|name| !name.is_empty() && !name.starts_with("# "));
    names.map(str::to_owned).collect()
}

/// Refuses a file with too many faces or vertices before any is read, which takes far longer, and
/// forty times the file's size in memory.
pub(super) fn survey(file: &[u8]) -> Result<(), String> {
    let (mut faces, mut values) = (0, 0);
    for line in file.split(|byte| matches!(byte, b'\n' | b'\r')) {
        let before_comment = || line.split(|&byte| byte == b'#').take(1);
        let words = || before_comment().flat_map(|it| it.split(u8::is_ascii_whitespace));
        match line.trim_ascii_start() {
            // At best, two more corners make one more quad.
            [b'f' | b'F', b' ' | b'\t', ..] => {
                faces += (words().filter(|it| !it.is_empty()).count() / 2).max(2) - 1;
            }
            [b'v' | b'V', ..] => values += 1,
            _ => {}
        }
        if faces > MAX_FACES {
            return Err(too_many_faces());
        }
        if values > MAX_VALUES {
            return Err(format!(
                "it has more than the limit of {MAX_VALUES} vertices, normals and texture coordinates"
            ));
        }
    }
    Ok(())
}

pub(super) fn libraries(file: &[u8]) -> Vec<String> {
    let mut names = Vec::new();
    let read = survey(file).and_then(|()| {
        statements(file, |keyword, rest| {
            if keyword == "mtllib" {
                names.extend(library_names(rest));
            }
            Ok(())
        })
    });
    read.map_or(Vec::new(), |()| names)
}

struct Face {
    /// Each corner, with the index of its position.
    corners: Vec<(Corner, usize)>,
    /// An index into [`Reader::materials`].
    material: usize,
    /// Faces of one group share their normals where the file gives none.
    smoothing: Option<u32>,
}

#[derive(Default)]
struct Reader {
    positions: Vec<DVec3>,
    normals: Vec<DVec3>,
    uvs: Vec<[f32; 2]>,
    faces: Vec<Face>,
    libraries: Vec<String>,
    /// The name in each `usemtl`.
    materials: Vec<String>,
    smoothing: Option<u32>,
}

pub(super) fn read(file: &[u8], builder: &mut Builder) -> Result<(), String> {
    survey(file)?;
    let mut reader = Reader::default();
    reader.materials.push(String::new());
    statements(file, |keyword, rest| reader.take(keyword, rest, builder))?;

    let mut smooth = HashMap::<_, DVec3>::new();
    for face in &reader.faces {
        if let Some(group) = face.smoothing {
            let area = polygon::area(&Vec::from_iter(face.corners.iter().map(|it| it.0.position)));
            for (_, vertex) in &face.corners {
                *smooth.entry((group, *vertex)).or_default() += area;
            }
        }
    }
    let libraries = Libraries::read(&reader.libraries, builder);
    let mut slots = HashMap::new();
    for face in &reader.faces {
        let name = reader.materials[face.material].as_str();
        if !slots.contains_key(name) {
            let material = libraries.material(name, builder);
            slots.insert(name, builder.material(material)?);
        }
        let corner = |&(corner, vertex): &(Corner, usize)| {
            let shared = || smooth.get(&(face.smoothing?, vertex)).copied();
            let normal = corner.normal.or_else(shared);
            Corner { normal, ..corner }
        };
        builder.face(
            &Vec::from_iter(face.corners.iter().map(corner)),
            slots[name],
        )?;
    }
    Ok(())
}

impl Reader {
    fn take(&mut self, keyword: &str, rest: &str, builder: &mut Builder) -> Result<(), String> {
        let vector = || match numbers(rest)?[..] {
            [x, y, z, ..] => Ok(DVec3::new(x, y, z)),
            _ => Err(format!("`{keyword}` needs three numbers")),
        };
        match keyword {
            "v" => self.positions.push(vector()?),
            // Exporters write `nan` for the normal of a face with no area.
            "vn" => self.normals.push(vector().unwrap_or_default()),
            "vt" => self.uvs.push(match numbers(rest)?[..] {
                [u, v, ..] => [u as f32, (1.0 - v) as f32],
                [u] => [u as f32, 1.0],
                [] => return Err("`vt` needs two numbers".into()),
            }),
            "f" => self.face(rest)?,
            "s" => {
                let group = first_word(rest).0;
                let number = group.parse().unwrap_or(u32::from(group == "on"));
                self.smoothing = (number != 0).then_some(number);
            }
            "usemtl" => self.materials.push(rest.to_owned()),
            "mtllib" => self.libraries.extend(library_names(rest)),
            "l" | "p" | "curv" | "surf" => {
                builder.warn("Points, lines and free-form surfaces are left out.");
            }
            _ => {}
        }
        Ok(())
    }

    fn face(&mut self, text: &str) -> Result<(), String> {
        let corners = words(text).take(MAX_CORNERS + 1);
        let corners: Vec<_> = corners
            .map(|it| self.corner(it))
            .collect::<Result<_, _>>()?;
        if !(3..=MAX_CORNERS).contains(&corners.len()) {
            return Err(format!("a face must have from 3 to {MAX_CORNERS} corners"));
        }
        if self.faces.len() >= MAX_FACES {
            return Err(too_many_faces());
        }
        self.faces.push(Face {
            corners,
            material: self.materials.len() - 1,
            smoothing: self.smoothing,
        });
        Ok(())
    }

    fn corner(&self, word: &str) -> Result<(Corner, usize), String> {
        let mut parts = word.split('/');
        let mut next = |what: &str, count: usize| {
            let part = parts.next().filter(|part| !part.is_empty());
            part.map(|part| index(part, what, count)).transpose()
        };
        let vertex = next("vertex", self.positions.len())?;
        let vertex = vertex.ok_or_else(|| format!("the corner {word:.40} names no vertex"))?;
        let corner = Corner {
            position: self.positions[vertex],
            uv: next("texture coordinate", self.uvs.len())?.map(|at| self.uvs[at]),
            normal: next("normal", self.normals.len())?.map(|at| self.normals[at]),
        };
        Ok((corner, vertex))
    }
}

/// Numbers count from 1, or back from the last so far.
fn index(word: &str, what: &str, count: usize) -> Result<usize, String> {
    let found = match word.parse::<isize>() {
        Ok(back @ ..0) => count.checked_add_signed(back),
        Ok(number) => number.unsigned_abs().checked_sub(1),
        Err(_) => None,
    };
    let found = found.filter(|&index| index < count);
    found.ok_or_else(|| format!("there is no {what} {word:.40}; {count} come before this face"))
}
