//! The game's pictures as the scene's, which are PNG or JPEG files.

use chicane_scene::{Picture, PictureError, Texture};

use crate::sgi;

const PNG: &[u8] = b"\x89PNG";
const JPEG: &[u8] = b"\xFF\xD8";

/// A picture that is decoded when someone looks, unless it must first become a PNG.
pub(crate) fn read(name: &str, file: Vec<u8>) -> Result<Picture, String> {
    if file.starts_with(sgi::SIGNATURE) {
        let png = sgi::read_sgi(&file).and_then(|texture| texture.to_png());
        let png = png.map_err(|error: PictureError| error.to_string())?;
        return Ok(Picture::new(format!("{name}.png"), png.into()));
    }
    let last_mark: &[u8] = match (file.starts_with(PNG), file.starts_with(JPEG)) {
        (true, _) => b"IEND",
        (_, true) => b"\xFF\xD9",
        _ => return Err("it is not a PNG, JPEG or SGI picture".into()),
    };
    match (file.windows(last_mark.len()).rev()).any(|it| it == last_mark) {
        true => Ok(Picture::new(name, file.into())),
        false => Err("it is cut short".into()),
    }
}

/// Whether a picture's header allows it clear texels.
pub(crate) fn may_have_holes(picture: &Picture) -> bool {
    const COLOUR_TYPE: usize = 25;
    const HAS_ALPHA: u8 = 4;
    let file = picture.file();
    let mut header = file.windows(4).take_while(|&name| name != b"IDAT");
    file.starts_with(PNG)
        && (file.get(COLOUR_TYPE).is_some_and(|it| it & HAS_ALPHA != 0)
            || header.any(|name| name == b"tRNS"))
}

/// The game shows a panorama eight times around, with its middle at eye level. The scene's horizon
/// goes around once, and has the eye near its foot.
pub(crate) fn ring(panorama: &Picture) -> Option<Picture> {
    const REPEATS: usize = 8;
    const WIDTH: usize = Texture::MAX_SIDE as usize / REPEATS;
    const HEIGHT: usize = 164;
    const EYE_ROW: isize = 138;
    let source = panorama.texture().ok()?;
    let (width, height) = (source.width as usize, source.height as isize);
    let texels = source.rgba.as_chunks::<4>().0;
    let step = width.div_ceil(WIDTH);
    let mut ring = Texture::default();
    (ring.width, ring.height) = (Texture::MAX_SIDE, HEIGHT as u32);
    for y in 0..HEIGHT as isize {
        let top = height / 2 + (y - EYE_ROW) * width as isize / WIDTH as isize;
        let rows = (top..top + step as isize).filter(|&row| row >= 0);
        let rows = rows.map(|row| row.min(height - 1) as usize * width);
        let average = |x: usize| {
            let left = (x * width / WIDTH).min(width - step);
            let block = rows.clone().flat_map(|row| &texels[row + left..][..step]);
            let mut sums = [0; 4];
            for texel in block {
                (0..4).for_each(|channel| sums[channel] += usize::from(texel[channel]));
            }
            sums.map(|sum| (sum / (step * step)) as u8)
        };
        (ring.rgba).extend(Vec::from_iter((0..WIDTH).flat_map(average)).repeat(REPEATS));
    }
    let name = format!("{}.ring.png", panorama.name());
    Some(Picture::new(name, ring.to_png().ok()?.into()))
}
