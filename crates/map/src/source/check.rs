//! What every record must satisfy. A link to something missing passes: a check reports that.

use std::ops::RangeInclusive;

use chicane_scene::DVec3;

use super::{limits::*, *};

type Checked = Result<(), String>;

/// A record that knows its limits.
pub(crate) trait Check {
    fn check(&self) -> Checked;
}

fn number(name: &str, value: impl Into<f64>, range: RangeInclusive<f64>) -> Checked {
    let (value, least, most) = (value.into(), range.start(), range.end());
    let refusal = || format!("{name} must be from {least} to {most}, not {value}");
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

fn vector(name: &str, value: DVec3, range: RangeInclusive<f64>) -> Checked {
    (value.to_array().into_iter()).try_for_each(|part| number(name, part, range.clone()))
}

fn count(name: &str, count: usize, most: usize) -> Checked {
    let refusal = || format!("it has {count} {name}, past the limit of {most}");
    (count <= most).then_some(()).ok_or_else(refusal)
}

fn texts<'a>(texts: impl IntoIterator<Item = &'a String>) -> Checked {
    (texts.into_iter()).try_for_each(|text| count("bytes in one text", text.len(), TEXT_BYTES))
}

fn words(name: &str, words: &[String]) -> Checked {
    count(name, words.len(), ITEMS).and(texts(words))
}

fn keys(keys: &Keys) -> Checked {
    count("keys", keys.len(), ITEMS).and(texts(keys.iter().flat_map(|it| [&it.0, &it.1])))
}

fn places<'a>(uvs: impl IntoIterator<Item = &'a [f64; 2]>) -> Checked {
    let mut parts = uvs.into_iter().flatten();
    parts.try_for_each(|&part| number("a place on a picture", part, -1e12..=1e12))
}

fn pose(position: DVec3, angles: DVec3) -> Checked {
    vector("position", position, COORDINATE).and(vector("angles", angles, ANGLE))
}

fn date(name: &str, text: &str) -> Checked {
    let part = |part: &str, digits: usize| {
        let is_digits = part.len() == digits && part.bytes().all(|byte| byte.is_ascii_digit());
        part.parse::<u32>().ok().filter(|_| is_digits)
    };
    let is_date = || {
        let (year, rest) = text.split_once('-')?;
        let (month, day) = rest.split_once('-')?;
        let year = part(year, 4)?;
        let days = match part(month, 2)? {
            2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        (1..=days).contains(&part(day, 2)?).then_some(())
    };
    match text.is_empty() || is_date().is_some() {
        true => Ok(()),
        false => Err(format!(
            "{name} must be a date like 2031-05-17, or empty, not {text:?}"
        )),
    }
}

/// Refuses a name that is not one plain file's on every system.
pub(crate) fn check_file_name(name: &str) -> Result<(), String> {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_device = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || port.is_some_and(|it| it.chars().count() == 1 && it.chars().all(char::is_numeric));
    let is_barred = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let cause = if name.is_empty() || name.len() > FILE_NAME_BYTES {
        format!("must have from 1 to {FILE_NAME_BYTES} bytes")
    } else if let Some(letter) = name.chars().find(|&letter| is_barred(letter)) {
        format!("may not hold {letter:?}")
    } else if name.starts_with(['.', ' ']) || name.ends_with(['.', ' ']) {
        "may not start or end with a dot or a space".into()
    } else if is_device {
        "may not be that of a Windows device".into()
    } else {
        return Ok(());
    };
    Err(format!("a file's name {cause}"))
}

pub(super) fn check_file(name: &str, bytes: &[u8]) -> Checked {
    count("bytes", bytes.len(), FILE_BYTES)?;
    if name.ends_with(".mesh") {
        let corners = Geometry::read(bytes)?.positions.into_iter().flatten();
        (corners.into_iter()).try_for_each(|part| number("a vertex", part, COORDINATE))?;
    }
    if name.ends_with(".hull") {
        Solids::read(bytes)?;
    }
    if name.ends_with(".visual") {
        Visual::read(bytes)?;
    }
    Ok(())
}

impl Check for Identity {
    fn check(&self) -> Checked {
        keys(&self.keys)?;
        texts([&self.name, &self.version, &self.licence])?;
        texts([&self.credits, &self.description])?;
        words("authors", &self.authors)?;
        words("tags", &self.tags)?;
        words("previews", &self.previews)?;
        date("created", &self.created)?;
        date("updated", &self.updated)?;
        number("metres_per_unit", self.metres_per_unit, SCALE)
    }
}

impl Check for Rules {
    fn check(&self) -> Checked {
        number("laps", self.laps, COUNT)?;
        number("gravity", self.gravity, STRENGTH)?;
        words("moves", &self.moves)?;
        words("allowed things", &self.allowed)?;
        count("settings", self.settings.len(), ITEMS)?;
        texts(self.settings.keys())?;
        self.settings.iter().try_for_each(|(name, it)| match it {
            Setting::Number(value) if !value.is_finite() => {
                Err(format!("{name} must be a finite number, not {value}"))
            }
            Setting::Text(text) => texts([text]),
            _ => Ok(()),
        })
    }
}

impl Check for Environment {
    fn check(&self) -> Checked {
        number("time_of_day", self.time_of_day, HOUR)?;
        number("noon_direction", self.noon_direction, ANGLE)?;
        number("sun_strength", self.sun_strength, STRENGTH)?;
        number("fog_distance", self.fog_distance, AMOUNT)?;
        number("cloud", self.cloud, SHARE)
    }
}

impl Check for Next {
    fn check(&self) -> Checked {
        let things = [self.piece, self.entity, self.group].map(|next| (next, THINGS));
        let shared = [self.route, self.material, self.model].map(|next| (next, SHARED));
        let mut all = things.into_iter().chain(shared);
        all.try_for_each(|(next, most)| count("ids of one kind", next as usize, most as usize))
    }
}

impl Check for Piece {
    fn check(&self) -> Checked {
        texts([&self.name])?;
        match &self.shape {
            Shape::Road(road) => road.check(),
            Shape::Box(block) | Shape::Ramp(block) => block.check(),
            Shape::Curve { curve, block } => {
                number("slices", curve.slices, SLICES)?;
                number("turns", curve.turns, TURNS)?;
                number("hole", curve.hole, HOLE)?;
                block.check()
            }
            Shape::Mesh(placed) => {
                pose(placed.position, placed.angles).and(number("scale", placed.scale, SCALE))
            }
            Shape::Tiles(tiles) => tiles.check(),
            Shape::Terrain(terrain) => terrain.check(),
            Shape::Brush(brush) => brush.check(),
            Shape::Patch(sheet) => sheet.check(),
            Shape::Level(level) => {
                texts(self.files()).and(texts([&level.name]))?;
                count("materials", level.materials.len(), ITEMS)
            }
        }
    }
}

impl Check for Tiles {
    fn check(&self) -> Checked {
        vector("position", self.position, COORDINATE)?;
        count("materials", self.materials.len(), ITEMS)?;
        count("models", self.models.len(), ITEMS)?;
        count("kinds of tile", self.tiles.len(), ITEMS)?;
        texts([&self.set, &self.source])?;
        texts(self.materials.keys().chain(self.models.keys()))?;
        texts(self.tiles.values())?;
        self.check_rows()
    }
}

impl Check for Terrain {
    fn check(&self) -> Checked {
        vector("position", self.position, COORDINATE)?;
        texts(&self.height_map)?;
        count(
            "cities",
            self.cities.len().max(self.pins.cities.len()),
            CITIES,
        )?;
        for city in &self.cities {
            texts([&city.name])?;
            vector("a city's position", city.position, COORDINATE)?;
            number("a city's radius", city.radius, CITY_RADIUS)?;
        }
        self.check_land()
    }
}

impl Check for Brush {
    fn check(&self) -> Checked {
        count("sides", self.sides.len(), BRUSH_SIDES)?;
        let mut points = self.sides.iter().flat_map(|side| side.points);
        points.try_for_each(|point| vector("a side's point", point, COORDINATE))?;
        places(self.sides.iter().flat_map(|side| side.uvs.iter().flatten()))
    }
}

impl Check for Sheet {
    fn check(&self) -> Checked {
        let (width, points) = (self.width as usize, self.points.len());
        count("control points", points, PATCH_POINTS)?;
        let is_odd = |count: usize| count >= 3 && count % 2 == 1;
        if !(is_odd(width) && points % width == 0 && is_odd(points / width)) {
            return Err(format!(
                "a patch needs an odd number of rows of an odd width, each at least 3, not {points} points in rows of {width}"
            ));
        }
        if ![0, points].contains(&self.uvs.len()) {
            return Err(format!("it needs {points} uvs or none"));
        }
        (self.points.iter()).try_for_each(|&point| vector("a control point", point, COORDINATE))?;
        places(&self.uvs)
    }
}

impl Check for Block {
    fn check(&self) -> Checked {
        pose(self.position, self.angles).and(vector("size", self.size, LENGTH))
    }
}

impl Check for Road {
    fn check(&self) -> Checked {
        match self.handles.len() {
            ..3 if self.closed => return Err("a closed road needs at least 3 handles".into()),
            ..2 => return Err("a road needs at least 2 handles".into()),
            handles => count("handles", handles, ITEMS)?,
        }
        number("floor", self.floor, COORDINATE)?;
        self.handles.iter().try_for_each(|handle| {
            vector("a handle's position", handle.position, COORDINATE)?;
            number("width", handle.width, LENGTH)?;
            number("bank", handle.bank, BANK)
        })
    }
}

impl Check for Entity {
    fn check(&self) -> Checked {
        texts([&self.name])?;
        pose(self.position, self.angles)?;
        keys(&self.keys)?;
        if let Some(inline) = self.inline {
            vector("anchor", inline.anchor, COORDINATE).and(vector("size", inline.size, AMOUNT))?;
        }
        (self.purpose.size()).map_or(Ok(()), |size| vector("size", size, LENGTH))?;
        match &self.purpose {
            Purpose::Gate { width, height } => {
                number("width", *width, LENGTH).and(number("height", *height, LENGTH))
            }
            Purpose::Trigger { targets, .. } => count("targets", targets.len(), ITEMS),
            Purpose::Other { class, targets } => {
                texts([class]).and(count("targets", targets.len(), ITEMS))
            }
            Purpose::Pad { velocity, .. } => vector("velocity", *velocity, COORDINATE),
            Purpose::Prop { scale, .. } => number("scale", *scale, SCALE),
            Purpose::Light {
                radius, strength, ..
            } => number("radius", *radius, LENGTH).and(number("strength", *strength, STRENGTH)),
            Purpose::Bonus { item, amount } => {
                texts([item]).and(number("amount", *amount, COORDINATE))
            }
            Purpose::SoundZone { volume, .. } => number("volume", *volume, SHARE),
            _ => Ok(()),
        }
    }
}

impl Check for Route {
    fn check(&self) -> Checked {
        texts([&self.name])?;
        keys(&self.keys).and(count("cancels", self.cancels.len(), ITEMS))?;
        number("tier", self.tier, COUNT)?;
        count("checkpoints", self.checkpoints.len(), ITEMS)?;
        count("points", self.line.len(), LINE_POINTS)?;
        (self.line.iter()).try_for_each(|&point| vector("a point", point, COORDINATE))?;
        let it = self.medals;
        let times = [it.finished, it.bronze, it.silver, it.gold, it.author];
        (times.into_iter().flatten()).try_for_each(|time| number("a medal's time", time, AMOUNT))
    }
}

impl Check for Material {
    fn check(&self) -> Checked {
        texts([&self.name])?;
        (self.size.iter()).try_for_each(|&side| number("size", side, LENGTH))?;
        number("roughness", self.roughness, SHARE)?;
        number("metal", self.metal, SHARE)?;
        number("gloss", self.gloss, SHARE)?;
        number("frost", self.frost, SHARE)?;
        number("emissive_strength", self.emissive_strength, STRENGTH)
    }
}

impl Check for Model {
    fn check(&self) -> Checked {
        texts([&self.name, &self.source])?;
        texts(self.imported.iter().flat_map(|(name, hash)| [name, hash]))?;
        let slots = self.materials.len().max(self.imported.len());
        count("materials", slots, ITEMS)
    }
}

impl Check for Group {
    fn check(&self) -> Checked {
        texts([&self.name])
    }
}
