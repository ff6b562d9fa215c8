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
    let (width, across) = (old.width as usize, (old.width as usize).div_ceil(PATCH));
    let mut sums = vec![[0_i32; 3]; across * (old.height as usize).div_ceil(PATCH)];
    for (at, (a, b)) in old.rgba.chunks(4).zip(new.rgba.chunks(4)).enumerate() {
        let patch = &mut sums[at / width / PATCH * across + at % width / PATCH];
        for (sum, (a, b)) in patch.iter_mut().zip(a.iter().zip(b)) {
            *sum += i32::from(*a) - i32::from(*b);
        }
    }
    let small = |sum: &i32| sum.unsigned_abs() < QUANTISING * (PATCH * PATCH) as u32;
    (old.width, old.height) == (new.width, new.height) && sums.iter().flatten().all(small)
}
