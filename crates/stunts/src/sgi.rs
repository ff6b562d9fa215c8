//! SGI images: `.rgb` and `.rgba`.

use chicane_scene::{PictureError, Texture};

pub(crate) const SIGNATURE: &[u8] = &[0x01, 0xDA];
const HEADER_BYTES: usize = 512;

/// Reads an SGI image with a byte for each sample, plain or run-length coded.
pub fn read_sgi(file: &[u8]) -> Result<Texture, PictureError> {
    let damaged = |cause: &str| PictureError::Damaged(cause.into());
    if !file.starts_with(SIGNATURE) || file.len() < HEADER_BYTES {
        return Err(damaged("it has no SGI header"));
    }
    let [width, height, channels] =
        [6, 8, 10].map(|at| usize::from(u16::from_be_bytes([file[at], file[at + 1]])));
    let mut texture = Texture::default();
    (texture.width, texture.height) = (width as u32, height as u32);
    if texture.width.max(texture.height) > Texture::MAX_SIDE {
        let Texture { width, height, .. } = texture;
        return Err(PictureError::TooLarge { width, height });
    }
    let targets: &[&[usize]] = match (file[3], channels) {
        _ if width * height == 0 => return Err(damaged("it has no pixels")),
        (1, 1) => &[&[0, 1, 2]],
        (1, 2) => &[&[0, 1, 2], &[3]],
        (1, 3) => &[&[0], &[1], &[2]],
        (1, 4) => &[&[0], &[1], &[2], &[3]],
        _ => return Err(damaged("it must have 1 to 4 channels of one byte each")),
    };
    texture.rgba = vec![255; width * height * 4];
    for (channel, targets) in targets.iter().enumerate() {
        for (y, texels) in texture.rgba.rchunks_mut(width * 4).enumerate() {
            let samples = row(file, channel * height + y, width);
            let samples = samples.ok_or_else(|| damaged("a row is cut short or too long"))?;
            for (texel, sample) in texels.chunks_mut(4).zip(samples) {
                targets.iter().for_each(|&target| texel[target] = sample);
            }
        }
    }
    let texels = texture.rgba.chunks_mut(4);
    (texels.filter(|texel| texel[3] == 0)).for_each(|texel| texel.fill(0));
    Ok(texture)
}

fn row(file: &[u8], index: usize, width: usize) -> Option<Vec<u8>> {
    if file[2] == 0 {
        let rest = file.get(HEADER_BYTES + index * width..)?;
        return Some(rest.get(..width)?.to_vec());
    }
    let start = file.get(HEADER_BYTES + index * 4..)?.first_chunk()?;
    let mut rest = file.get(u32::from_be_bytes(*start) as usize..)?;
    let mut samples = Vec::with_capacity(width);
    while samples.len() < width {
        let code = *rest.split_off_first()?;
        match usize::from(code & 0x7F) {
            0 => return None,
            count if code >= 0x80 => samples.extend(rest.split_off(..count)?),
            count => samples.resize(samples.len() + count, *rest.split_off_first()?),
        }
    }
    (samples.len() == width).then_some(samples)
}
