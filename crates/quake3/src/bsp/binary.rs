//! Records as little-endian bytes.

use super::{
    Brush, Fog, GridLight, Leaf, Lightmap, Model, Name, Node, Plane, Run, Shader, Side, Surface,
    SurfaceKind, Vertex,
};

pub(super) trait Binary {
    const SIZE: usize;
    /// From the first `SIZE` bytes, which must be there.
    fn read(bytes: &[u8]) -> Self;
    fn write(&self, out: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Binary for $number {
            const SIZE: usize = size_of::<Self>();
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("a whole record"))
            }
            fn write(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}

numbers!(u8, i32, u32, f32);

impl<T: Binary, const N: usize> Binary for [T; N] {
    const SIZE: usize = T::SIZE * N;
    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| T::read(&bytes[index * T::SIZE..]))
    }
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }
}

impl Binary for Lightmap {
    const SIZE: usize = Self::BYTES;
    fn read(bytes: &[u8]) -> Self {
        Self(Box::new(*bytes.first_chunk().expect("a whole record")))
    }
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.0[..]);
    }
}

fn take<T: Binary>(bytes: &mut &[u8]) -> T {
    let value = T::read(bytes);
    *bytes = &bytes[T::SIZE..];
    value
}

macro_rules! record {
    ($record:ident, $size:literal, [$($field:tt),*]) => {
        impl Binary for $record {
            const SIZE: usize = $size;
            fn read(mut bytes: &[u8]) -> Self {
                Self { $($field: take(&mut bytes)),* }
            }
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }
        }
    };
}

record! { Name, 64, [0] }
record! { SurfaceKind, 4, [0] }
record! { Run, 8, [first, count] }
record! { Shader, 72, [name, surface, contents] }
record! { Plane, 16, [normal, distance] }
record! { Node, 36, [plane, children, min, max] }
record! { Leaf, 48, [cluster, area, min, max, surfaces, brushes] }
record! { Model, 40, [min, max, surfaces, brushes] }
record! { Brush, 12, [sides, shader] }
record! { Side, 8, [plane, shader] }
record! { Vertex, 44, [position, texture, lightmap, normal, color] }
record! { Fog, 72, [name, brush, visible_side] }
record! { GridLight, 8, [ambient, directed, polar, azimuth] }
record! { Surface, 104, [
    shader, fog, kind, vertices, indices, lightmap, lightmap_corner, lightmap_size,
    lightmap_origin, lightmap_axes, normal, patch_size
] }
