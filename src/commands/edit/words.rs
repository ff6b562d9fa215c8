//! The values that follow an edit option, read one after another.

use std::str::FromStr;

use chicane_scene::{Area, Asset, DVec3, Edit, Id};

use super::tiles;

/// A slip in a range must not fill the memory.
const MOST_IDS: usize = 1_000_000;

/// The layer in an id that stands for all of a column, until the grid is known. No tile has it.
pub const EVERY_LAYER: u8 = u8::MAX;

/// Each value with its name in the help. An error is a sentence about wrong usage.
pub struct Words<'a>(pub std::vec::IntoIter<(&'static str, &'a str)>);

impl<'a> Words<'a> {
    pub fn text(&mut self) -> &'a str {
        self.0.next().unwrap_or_default().1
    }

    fn read<T>(&mut self, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        let (name, word) = self.0.next().unwrap_or_default();
        parse(word).ok_or_else(|| format!("{name} must be {what}, not {word:?}"))
    }

    pub fn index(&mut self) -> Result<u32, String> {
        self.read("a whole number from 0", parsed)
    }

    pub fn integer(&mut self) -> Result<i64, String> {
        self.read("a whole number", |word| {
            match word.to_lowercase().strip_prefix("0x") {
                Some(digits) => i64::from_str_radix(digits, 16).ok(),
                None => parsed(word),
            }
        })
    }

    pub fn whole(&mut self) -> Result<i32, String> {
        self.read("a whole number", parsed)
    }

    pub fn number(&mut self) -> Result<f64, String> {
        self.read("a number", parsed)
    }

    pub fn point(&mut self) -> Result<DVec3, String> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Points with spaces or semicolons between, in one value.
    pub fn points(&mut self) -> Result<Vec<DVec3>, String> {
        self.read("points written 'X,Y,Z X,Y,Z'", |text| {
            let text = Vec::from_iter(text.split(',').map(str::trim)).join(",");
            let point = |word: &str| {
                let numbers: Vec<f64> = word.split(',').map(parsed).collect::<Option<_>>()?;
                numbers.try_into().ok().map(DVec3::from_array)
            };
            text.replace(';', " ")
                .split_whitespace()
                .map(point)
                .collect()
        })
    }

    /// X Y Z RADIUS.
    pub fn area(&mut self) -> Result<Area, String> {
        Ok(Area::around(self.point()?, self.number()?))
    }

    /// One of `all`, by its name in any letter case.
    pub fn choice<T: Copy>(&mut self, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        self.read(&format!("one of {}", names.join(", ")), |word| {
            all.iter()
                .copied()
                .find(|it| name(*it).eq_ignore_ascii_case(word))
        })
    }

    /// A file that is yet to be read.
    pub fn asset(&mut self) -> Asset {
        let mut asset = Asset::new(self.text(), []);
        (asset.hash, asset.bytes) = Default::default();
        asset
    }

    pub fn id(&mut self) -> Result<Id, String> {
        self.text().parse::<Id>().map_err(|error| error.to_string())
    }

    pub fn ids(&mut self) -> Result<Vec<Id>, String> {
        let mut ids = Vec::new();
        for word in self.text().split(',') {
            if let Some(columns) = columns(word) {
                ids.extend(columns.take(MOST_IDS + 1));
                if ids.len() > MOST_IDS {
                    return Err(format!("an option takes at most {MOST_IDS} ids"));
                }
                continue;
            }
            let range = word.rsplit_once('-').and_then(|(first, last)| {
                Some((first.parse::<Id>().ok()?, last.trim().parse::<u32>().ok()?))
            });
            let Some((first, last)) = range else {
                ids.push(word.parse::<Id>().map_err(|error| error.to_string())?);
                continue;
            };
            let from = first.index().filter(|&from| from <= last);
            let from = from.ok_or_else(|| format!("{word:?} is not a range like prop:3-7"))?;
            if ids.len() + (last - from) as usize >= MOST_IDS {
                return Err(format!("an option takes at most {MOST_IDS} ids"));
            }
            ids.extend((from..=last).map(|index| first.with_index(index)));
        }
        Ok(ids)
    }

    pub fn edit(&mut self) -> Result<Edit, String> {
        chicane_document::parse_edit(self.text()).map_err(|error| error.to_string())
    }
}

/// A box of whole columns, such as `tile:0/3-6/4-5`.
fn columns(word: &str) -> Option<impl Iterator<Item = Id>> {
    let lower = word.trim().to_lowercase();
    let [grid, columns, rows] = Vec::from_iter(lower.strip_prefix("tile:")?.split('/'))[..] else {
        return None;
    };
    let (grid, area) = (parsed(grid)?, tiles::area(columns, rows)?);
    Some(area.map(move |(column, row)| Id::Tile(grid, column as u16, row as u16, EVERY_LAYER)))
}

fn parsed<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok()
}
