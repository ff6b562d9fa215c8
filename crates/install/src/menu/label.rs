//! A track's name on a strip of tape, with arrows for the direction.

use chicane_scene::{DVec2, DVec3, Direction};
use image::RgbImage;

use super::Canvas;

/// Each letter, and then its seven rows from the top. A row is five dots, as a digit in base 32.
const FONT: &str = "\
    AEHHVHHH BUHHUHHU CFGGGGGF DUHHHHHU EVGGUGGV FVGGUGGG GFGGJHHF HHHHVHHH IE44444E J11111HE \
    KHIKOKIH LGGGGGGV MHRLLHHH NHPPLJJH OEHHHHHE PUHHUGGG QEHHHLID RUHHUKIH SFGGE11U TV444444 \
    UHHHHHHE VHHHHAA4 WHHHLLRH XHHA4AHH YHHA4444 ZV1248GV 0EHJLPHE 14C4444E 2U11EGGV 3U11E11U \
    4HHHV111 5VGGU11U 6EGGUHHE 7V112444 8EHHEHHE 9EHHF11E -000E000 _000000V +044V440 !4444404 \
    .0000004 ,0000048 '4480000 :0040040 ?EH12404 &CIK8LID (2488842 )8422248 /11248GG \
    >OC636CO <36COC63";
const HEIGHT: f64 = 7.0;
const ADVANCE: f64 = 6.0;
const SLANT: f64 = 0.2;

/// A space has no rows.
fn glyph(letter: char) -> Option<&'static [u8]> {
    let mut glyphs = FONT.split(' ').chain([" "]);
    glyphs.find_map(|glyph| Some(glyph.strip_prefix(letter.to_ascii_uppercase())?.as_bytes()))
}

pub(super) fn can_show(text: &str) -> bool {
    text.chars().all(|letter| glyph(letter).is_some())
}

pub(super) fn draw(text: &str, direction: Direction, canvas: Canvas) -> RgbImage {
    let (text, tape) = match direction {
        Direction::Forward => (format!("{text} >"), DVec3::new(250.0, 190.0, 40.0)),
        Direction::Reverse => (format!("< {text}"), DVec3::new(110.0, 200.0, 240.0)),
    };
    let glyphs: Vec<_> = text.chars().filter_map(glyph).collect();
    let dots = DVec2::new(glyphs.len() as f64 * ADVANCE - 1.0, HEIGHT);
    let size = canvas.size();
    let room = size / (dots + DVec2::new(6.0, 4.0));
    // A long name is narrowed before it is made lower.
    let dot = DVec2::new(room.min_element(), room.y.min(room.x * 1.6));
    let is_dot = |at: DVec2| {
        let rows = glyphs.get((at.x / ADVANCE) as usize)?;
        let row = char::from(*rows.get(at.y as usize)?).to_digit(32)?;
        Some(at.min_element() >= 0.0 && row & 16 >> (at.x % ADVANCE) as u32 != 0)
    };
    let ink = DVec3::new(20.0, 20.0, 28.0);
    canvas.paint(|_, pixel| {
        let from_middle = (pixel - size / 2.0) / dot;
        let at = from_middle + DVec2::X * from_middle.y * SLANT + dots / 2.0;
        let is_ink = |shift: f64| is_dot(at + DVec2::X * shift) == Some(true);
        let to_edge = pixel.min(size - pixel).min_element();
        if is_ink(-0.2) || is_ink(0.2) {
            ink
        } else if to_edge < f64::from(canvas.zoom) {
            tape * 0.45
        } else {
            tape * (1.05 - 0.25 * pixel.y / size.y)
        }
    })
}
