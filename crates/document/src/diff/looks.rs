//! What a scene shows of a thing that no field holds: pictures and shapes.

use chicane_scene::{Id, Mesh, Scene, Texture, Value, hash};

/// Another variant has another palette or colour depth. That moves a channel of a patch of
/// texels, on average, by less than this.
const QUANTISING: u32 = 40;

/// The side of such a patch.
const PATCH: usize = 8;

/// Each has the start of a hash as its value.
pub(super) const FIELDS: [&str; 2] = ["picture", "shape"];

fn picture(scene: &Scene, id: Id) -> Option<&Texture> {
    let index = match id {
        Id::Page(page) => page,
        Id::Sky => scene.sky.clouds?,
        Id::Fog => scene.sky.horizon?,
        _ => return None,
    };
    scene.textures.get(index as usize)
}

fn shape(scene: &Scene, id: Id) -> Option<&[Mesh]> {
    match id {
        Id::Model(model) => Some(std::slice::from_ref(
            &scene.models.get(model as usize)?.mesh,
        )),
        Id::Clip(clip) => Some(&scene.clips.get(clip as usize)?.meshes),
        _ => None,
    }
}

/// The values of [`FIELDS`].
pub(super) fn values(scene: &Scene, id: Id) -> [Option<Value>; 2] {
    let short = |bytes: &[u8]| Value::Text(hash(bytes).chars().take(8).collect());
    let corners = |meshes: &[Mesh]| {
        let faces = meshes
            .iter()
            .flat_map(|mesh| mesh.faces.iter().map(|face| mesh.outline(face)));
        let numbers = faces.flatten().flat_map(|corner| corner.to_array());
        short(&numbers.flat_map(f64::to_le_bytes).collect::<Vec<_>>())
    };
    [
        picture(scene, id).map(|picture| short(&picture.rgba)),
        shape(scene, id).map(corners),
    ]
}

/// Whether two pictures differ by no more than the variants' ways of storing one do.
pub(super) fn are_alike(old: (&Scene, Id), new: (&Scene, Id)) -> bool {
    let (Some(old), Some(new)) = (picture(old.0, old.1), picture(new.0, new.1)) else {
        return false;
    };
    // Some variants store the clouds at half the size, so both are read at the larger one.
    let width = old.width.max(new.width) as usize;
    let height = old.height.max(new.height) as usize;
    let channel = |picture: &Texture, [x, y]: [usize; 2], channel: usize| {
        let (across, down) = (picture.width as usize, picture.height as usize);
        let texel = y * down / height * across + x * across / width;
        i32::from(picture.rgba[4 * texel + channel])
    };
    let across = width.div_ceil(PATCH);
    let mut sums = vec![[0_i32; 3]; across * height.div_ceil(PATCH)];
    for [x, y] in (0..width * height).map(|at| [at % width, at / width]) {
        for (index, sum) in sums[y / PATCH * across + x / PATCH].iter_mut().enumerate() {
            *sum += channel(old, [x, y], index) - channel(new, [x, y], index);
        }
    }
    let small = |sum: &i32| sum.unsigned_abs() < QUANTISING * (PATCH * PATCH) as u32;
    sums.iter().flatten().all(small)
}
