//! A map's sky, from a sky shader.

use chicane_map::source::Environment;
use chicane_quake3::shader::Shader;
use chicane_scene::Texture;

use super::looks::Library;

/// The layer of cloud becomes the ceiling. Of a sky box, only the colours are taken.
pub(super) fn paint(
    sky: &mut Environment,
    library: &Library,
    shader: &Shader,
    clouds: Option<String>,
) {
    let side = |side: &str| library.texture(&format!("{}_{side}", shader.sky_box.as_ref()?));
    let clouds_mean = || Some(mean(&library.texture(shader.picture.as_ref()?)?));
    let (overhead, around) = rayon::join(|| side("up"), || side("ft"));
    if let Some((overhead, around)) = overhead.zip(around) {
        (sky.sky_colour, sky.fog_colour) = (mean(&overhead), mean(&around));
        sky.cloud = 0.0;
    } else if let Some(colour) = clouds_mean() {
        (sky.sky_colour, sky.fog_colour) = (colour, colour);
    }
    sky.sky_picture = clouds;
}

fn mean(texture: &Texture) -> [u8; 3] {
    let texels = texture.rgba.as_chunks::<4>().0;
    [0, 1, 2].map(|channel| {
        let sum: u64 = texels.iter().map(|it| u64::from(it[channel])).sum();
        (sum / texels.len().max(1) as u64) as u8
    })
}
