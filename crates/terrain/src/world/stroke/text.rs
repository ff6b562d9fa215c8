//! A stroke as a line of text, such as `raise 512 400 35 2.5`. Each dab of a brush has thousands
//! of them written and read again, which nested RON would make slow.

use chicane_scene::Area;

use super::Stroke;

impl From<Stroke> for String {
    fn from(stroke: Stroke) -> Self {
        let area = stroke.area();
        let Area { x, y, radius, .. } = area;
        let text = match stroke {
            Stroke::Raise { height, .. } => format!("raise {x} {y} {radius} {height}"),
            Stroke::Smooth { strength, .. } => format!("smooth {x} {y} {radius} {strength}"),
            Stroke::Flatten {
                height, strength, ..
            } => format!("flatten {x} {y} {radius} {height} {strength}"),
        };
        match area.z {
            Some(z) => format!("{text} at {z} {}", area.reach),
            None => text,
        }
    }
}

impl TryFrom<String> for Stroke {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        read(&text.to_ascii_lowercase()).ok_or_else(|| {
            let start = format!("{text:.60}");
            format!("{start:?} is not a stroke like \"raise X Y RADIUS HEIGHT\"")
        })
    }
}

fn read(text: &str) -> Option<Stroke> {
    let mut words = text.split_ascii_whitespace();
    let brush = words.next()?;
    let mut number = || words.next()?.parse::<f64>().ok();
    let mut area = Area::column(number()?, number()?, number()?);
    let first = number()?;
    let second = if brush == "flatten" { number()? } else { 0.0 };
    match Vec::from_iter(words.take(4))[..] {
        [] => {}
        ["at", z, reach] => (area.z, area.reach) = (Some(z.parse().ok()?), reach.parse().ok()?),
        _ => return None,
    }
    Some(match (brush, first, second) {
        ("raise", height, _) => Stroke::Raise { area, height },
        ("smooth", strength, _) => Stroke::Smooth { area, strength },
        ("flatten", height, strength) => Stroke::Flatten {
            area,
            height,
            strength,
        },
        _ => return None,
    })
}
