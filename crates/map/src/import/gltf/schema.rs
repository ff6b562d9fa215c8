//! The parts of a glTF file that a map can use.

use std::collections::BTreeMap;

use glam::{DVec3, DVec4};
use serde::Deserialize;
use serde_json::Value;

macro_rules! records {
    ($($name:ident { $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $(pub $field: $type,)*
        }
    )*};
}

records! {
    Root {
        extensions_required: Vec<String>,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        // Most of a material is optional, or in extensions.
        materials: Vec<Value>,
        textures: Vec<Texture>,
        images: Vec<Image>,
    }
    Head {
        asset: Value,
    }
    Scene {
        nodes: Vec<usize>,
    }
    Node {
        children: Vec<usize>,
        mesh: Option<usize>,
        matrix: Option<[f64; 16]>,
        translation: DVec3,
        rotation: Option<DVec4>,
        scale: Option<DVec3>,
    }
    Mesh {
        primitives: Vec<Primitive>,
    }
    Primitive {
        attributes: BTreeMap<String, usize>,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
    }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        r#type: String,
        sparse: Option<Sparse>,
    }
    Sparse {
        count: usize,
        indices: Run,
        values: Run,
    }
    Run {
        buffer_view: usize,
        byte_offset: usize,
        component_type: u32,
    }
    View {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: Option<usize>,
    }
    Buffer {
        uri: Option<String>,
    }
    Texture {
        source: Option<usize>,
    }
    Image {
        name: Option<String>,
        uri: Option<String>,
        buffer_view: Option<usize>,
    }
}

/// The thing at an index that the file gives.
pub(super) fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    let found = list.get(index);
    found.ok_or_else(|| format!("there is no {what} {index}"))
}

impl Root {
    /// Reads either form, and returns the binary form's own buffer too.
    pub fn read(file: &[u8]) -> Result<(Self, &[u8]), String> {
        let (text, chunk) = match file.strip_prefix(b"glTF") {
            Some([2, 0, 0, 0, _, _, _, _, chunks @ ..]) => {
                let (text, rest) = split_chunk(chunks).ok_or("it is cut short")?;
                match split_chunk(rest) {
                    None if !rest.is_empty() => return Err("it is cut short".into()),
                    chunk => (text, chunk.unwrap_or_default().0),
                }
            }
            Some(_) => return Err("it is not glTF 2".into()),
            None => (file, [].as_slice()),
        };
        let text = encoding_rs::UTF_8.decode(text).0;
        let text = text.trim_end_matches('\0');
        let wrong = |error| format!("it is not glTF 2: {error}");
        let head: Head = serde_json::from_str(text).map_err(wrong)?;
        match head.asset["version"].as_str() {
            Some(version) if version.starts_with("2.") => {}
            Some(version) => return Err(format!("it is glTF {version:.20}, not glTF 2")),
            None => return Err("it is not glTF 2: it states no version".into()),
        }
        Ok((serde_json::from_str(text).map_err(wrong)?, chunk))
    }
}

fn split_chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let after_type = rest.get(4..)?;
    after_type.split_at_checked(u32::from_le_bytes(*length) as usize)
}
