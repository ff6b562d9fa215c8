//! The fields of materials and models.

use chicane_scene::{
    FieldType::{Bool, Colour, File, Links, Text},
    Kind,
};

use super::{stored::BLEND, *};
use crate::source::{Material, Model};

#[rustfmt::skip]
impl Fields for Material {
    const ROWS: &[Row<Self>] = &[
        stored!(name: Text, "Its name."),
        stored!(colour: Colour, "Its base colour, which multiplies its picture."),
        stored!(picture: PICTURE, "The picture of its base colour."),
        stored!(size: numbers(2, limits::LENGTH), "How many metres its pictures cover, on pieces that do not place them."),
        stored!(roughness: SHARE, "From 0, a mirror, to 1, matt."),
        stored!(metal: SHARE, "1 for bare metal."),
        stored!(roughness_metal_picture: PICTURE, "Roughness in green, and metal in blue."),
        stored!(normal_picture: PICTURE, "Its normals, with green towards the top of the picture."),
        stored!(emissive: Colour, "The light that it gives off."),
        stored!(emissive_strength: STRENGTH, "Multiplies that light."),
        stored!(emissive_picture: PICTURE, "The picture of that light."),
        stored!(gloss: SHARE, "How much of a clear, shining coat lies over it."),
        stored!(frost: SHARE, "How much frost lies over it."),
        stored!(see_through: Bool, "Whether the clear texels of its picture are holes."),
        stored!(two_sided: Bool, "Whether it shows from behind too."),
        stored!(blend: BLEND, "How it mixes with what lies behind it."),
        stored!(sky: Bool, "Whether brushes, patches and a level show the sky in its place."),
        stored!(drawn: Bool, "Whether the faces of a mesh, brush, patch or level that have it are drawn."),
        stored!(solid: Bool, "Whether the faces of a solid mesh that have it are solid."),
        stored!(surface: SURFACE, "What those faces are like. With neither road nor wall, their slope decides."),
    ];
}

#[rustfmt::skip]
impl Fields for Model {
    const ROWS: &[Row<Self>] = &[
        stored!(name: Text, "Its name."),
        stored!(materials: Links(Kind::Material), "The material of each of its slots, in order."),
        stored!(source: Text, "The glTF or OBJ file that it is read from again when that changes, or empty."),
        stored!(geometry: File(&["mesh"]), "The file in the map that holds its faces."),
    ];
}
