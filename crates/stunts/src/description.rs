//! What the game's files say of one kind of tile.

use std::sync::Arc;

use chicane_scene::tiles::Cell;

use crate::{conf::Conf, model::Model, text};

/// The most passages through a tile, and the most offsets at each end of one.
const MAX_COUNT: i64 = 16;
/// No offset reaches further, in cells.
const MAX_REACH: f64 = 100.0;

/// A kind of tile, from a `.conf` file or from a bare model in a track's list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// The tile's name in the set, such as `roadhoriz`.
    pub name: String,
    /// Its name in a track's list, such as `tiles/roadhoriz.conf`.
    pub file: String,
    /// Its name for people.
    pub title: String,
    /// The name of its model.
    pub model_file: String,
    /// That model, if it could be read.
    pub model: Option<Arc<Model>>,
    /// What fills each of the model's texture slots.
    pub skins: Vec<Skin>,
    /// The ways through it.
    pub passages: Vec<Passage>,
    /// Whether its passages share an entry, and so are a fork.
    pub is_split: bool,
    /// Whether the race starts here.
    pub is_start: bool,
    /// Whether the race ends here.
    pub is_finish: bool,
    /// What is wrong with its files, in sentences for the user.
    pub problems: Vec<String>,
}

/// A way through a tile, as the game has it. Each end lists the steps to the cells where the next
/// road tile is expected, the most wanted first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// Where a car that drives forward comes from.
    pub entries: Vec<Cell>,
    /// Where it goes.
    pub exits: Vec<Cell>,
}

/// A picture, and what it is like to drive on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// The picture's name.
    pub picture: String,
    /// The tyres' friction, where asphalt's is 1.
    pub friction: f64,
    /// The rolling resistance, where asphalt's is 1 and that of grass 20.
    pub drag: f64,
}

impl Skin {
    pub(crate) fn read(line: &str) -> Self {
        let mut words = line.split_whitespace();
        let picture = words.next().unwrap_or_default().to_owned();
        let setting = |key| {
            let value = words.clone().find_map(|word| word.strip_prefix(key));
            value.map_or(1.0, text::float)
        };
        Self {
            picture,
            friction: setting("mu="),
            drag: setting("roll="),
        }
    }
}

impl Description {
    /// Reads a `.conf` file. It has no name or model yet.
    pub(crate) fn read(file: &[u8]) -> Result<Self, String> {
        let conf = Conf::read(file)?;
        let count = |section: &str, key: &str| match text::integer(conf.get(section, key)) {
            count @ ..=MAX_COUNT => Ok(0..count),
            count => Err(format!(
                "{key} in [{section}] is {count}, past the limit of {MAX_COUNT}"
            )),
        };
        let offsets = |section: &str, end: &str| -> Result<Vec<Cell>, String> {
            let value = |index| conf.get(section, &format!("{end}_{index}"));
            let indices = count(section, &format!("{end}_number"))?;
            indices.map(|index| offset(value(index))).collect()
        };
        let mut read = Self::default();
        for index in count("routes", "number")? {
            let section = format!("route{index}");
            read.passages.push(Passage {
                entries: offsets(&section, "in")?,
                exits: offsets(&section, "out")?,
            });
        }
        read.title = conf.get("description", "text").into();
        read.model_file = conf.get("model", "glbfile").into();
        read.skins = (conf.get("model", "textures").split_terminator(';'))
            .map(Skin::read)
            .collect();
        read.is_split = conf.get("routes", "type").eq_ignore_ascii_case("split");
        read.set_flags(conf.get("model", "flags"));
        // The game's own start tile on ice forgets its way. Cars always set off to the north.
        if read.passages.is_empty() && (read.is_start || read.is_finish) {
            read.passages.push(Passage {
                entries: vec![Cell::new(0, 1, 0)],
                exits: vec![Cell::new(0, -1, 0)],
            });
        }
        match read.model_file.is_empty() {
            true => Err("it names no model: [model] has no glbfile".into()),
            false => Ok(read),
        }
    }

    pub(crate) fn set_flags(&mut self, letters: &str) {
        self.is_start = letters.contains(['s', 'S']);
        self.is_finish = letters.contains(['f', 'F']);
    }
}

/// In the file, the height stands between the column and the row.
fn offset(value: &str) -> Result<Cell, String> {
    let steps = text::vector(value);
    if steps.iter().any(|step| step.abs() > MAX_REACH) {
        let value = text::excerpt(value);
        return Err(format!(
            "the offset {value} is past the limit of {MAX_REACH} cells"
        ));
    }
    let [column, height, row] = steps.map(|step| step.round() as i32);
    Ok(Cell::new(column, row, height))
}
