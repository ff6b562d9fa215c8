//! The game's pictures as the scene's, which are PNG or JPEG files.

use chicane_scene::{Picture, PictureError};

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
    match file.starts_with(PNG) || file.starts_with(JPEG) {
        true => Ok(Picture::new(name, file.into())),
        false => Err("it is not a PNG, JPEG or SGI picture".into()),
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
