//! The one table of edit options. It drives the parser, the help and the edits themselves.

use chicane_scene::{Area, Axis, Edit, Id};
use clap::{Arg, ArgAction, ArgMatches, Command, error::ErrorKind};

use super::words::Words;

/// A message quotes no more of an option than this.
const QUOTED_CHARACTERS: usize = 100;

/// What one option asks for.
pub enum Request {
    Edit(Edit),
    /// Its edit depends on the ground that the earlier ones leave.
    Drop(Vec<Id>),
}

type Made = Result<Request, String>;

/// An option's name, the names of its values, its help, and how to read the values.
type EditOption = (
    &'static str,
    &'static str,
    &'static str,
    fn(&mut Words) -> Made,
);

const OPTIONS: &[EditOption] = &[
    ("move-prop", "I DX DY DZ", "Move a prop", |words| {
        moved(vec![Id::Prop(words.index()?)], words)
    }),
    (
        "turn-prop",
        "I DEGREES",
        "Turn a prop about z, anticlockwise from above",
        |words| turned(vec![Id::Prop(words.index()?)], words),
    ),
    (
        "sector-page",
        "S PAGE",
        "Give every textured face of a sector this page",
        |words| paged(Id::Sector(words.index()?), words),
    ),
    (
        "face-texture",
        "S F PAGE",
        "Give one face this page",
        |words| paged(Id::Face(words.index()?, words.index()?), words),
    ),
    (
        "move-vertex",
        "S V DX DY DZ",
        "Move exactly this vertex",
        |words| moved(vec![Id::Vertex(words.index()?, words.index()?)], words),
    ),
    (
        "move-sector",
        "S DX DY DZ",
        "Move a sector's vertices",
        |words| moved(vec![Id::Sector(words.index()?)], words),
    ),
    (
        "raise",
        "X Y RADIUS HEIGHT",
        "Raise a round hill, at every height",
        |words| {
            raised(
                Area::column(words.number()?, words.number()?, words.number()?),
                words,
            )
        },
    ),
    (
        "raise-at",
        "X Y Z RADIUS HEIGHT",
        "Raise only what is near height Z, as the brush does",
        |words| raised(words.area()?, words),
    ),
    (
        "smooth",
        "X Y Z RADIUS STRENGTH",
        "Even out the ground; STRENGTH is from 0 to 1",
        |words| {
            let (area, strength) = (words.area()?, words.number()?);
            Ok(Request::Edit(Edit::Smooth { area, strength }))
        },
    ),
    (
        "flatten",
        "X Y Z RADIUS STRENGTH",
        "Draw the ground towards height Z",
        |words| {
            let (area, strength) = (words.area()?, words.number()?);
            let height = area.z.unwrap_or_default();
            Ok(Request::Edit(Edit::Flatten {
                area,
                height,
                strength,
            }))
        },
    ),
    (
        "paint-light",
        "X Y Z RADIUS AMOUNT",
        "Add to the light of the vertices",
        |words| {
            let (area, amount) = (words.area()?, words.number()?);
            Ok(Request::Edit(Edit::PaintLight { area, amount }))
        },
    ),
    (
        "subdivide",
        "X Y Z RADIUS EDGE",
        "Split faces until no edge is longer than EDGE",
        |words| {
            let (area, edge) = (words.area()?, words.number()?);
            Ok(Request::Edit(Edit::Subdivide { area, edge }))
        },
    ),
    ("move-light", "I DX DY DZ", "Move a light", |words| {
        moved(vec![Id::Light(words.index()?)], words)
    }),
    (
        "light-word",
        "I WORD VALUE",
        "Set a raw 32-bit word of a light's record",
        |words| worded(Id::Light(words.index()?), words),
    ),
    (
        "global-light",
        "WORD VALUE",
        "Set a raw 32-bit word of the lights' header",
        |words| worded(Id::GlobalLight, words),
    ),
    ("move", "IDS DX DY DZ", "Move anything", |words| {
        moved(words.ids()?, words)
    }),
    (
        "turn",
        "IDS DEGREES",
        "Turn anything about z, around its middle",
        |words| turned(words.ids()?, words),
    ),
    (
        "turn-about",
        "IDS AXIS X Y Z DEGREES",
        "Turn about the x, y or z axis through a point",
        |words| {
            Ok(Request::Edit(Edit::Turn {
                ids: words.ids()?,
                axis: words.axis()?,
                pivot: Some(words.point()?),
                degrees: words.number()?,
            }))
        },
    ),
    (
        "drop",
        "IDS",
        "Stand props or lights on the ground",
        |words| words.ids().map(Request::Drop),
    ),
    (
        "set",
        "IDS FIELD VALUE",
        "Set a field; --fields lists them",
        |words| {
            Ok(Request::Edit(Edit::set(
                words.ids()?,
                words.text(),
                words.text(),
            )))
        },
    ),
    ("edit", "RON", "Any edit, written out", |words| {
        words.edit().map(Request::Edit)
    }),
];

fn moved(ids: Vec<Id>, words: &mut Words) -> Made {
    let by = words.point()?;
    Ok(Request::Edit(Edit::Move { ids, by }))
}

fn turned(ids: Vec<Id>, words: &mut Words) -> Made {
    Ok(Request::Edit(Edit::Turn {
        ids,
        degrees: words.number()?,
        axis: Axis::Z,
        pivot: None,
    }))
}

fn paged(id: Id, words: &mut Words) -> Made {
    Ok(Request::Edit(Edit::set([id], "page", words.index()?)))
}

fn raised(area: Area, words: &mut Words) -> Made {
    let height = words.number()?;
    Ok(Request::Edit(Edit::Raise { area, height }))
}

fn worded(id: Id, words: &mut Words) -> Made {
    let (word, value) = (words.index()?, words.integer()?);
    Ok(Request::Edit(Edit::SetWord { id, word, value }))
}

/// Every edit option on the command line, in order, each with its words for a message.
pub struct Requests(pub Vec<(String, Request)>);

impl clap::Args for Requests {
    fn augment_args(command: Command) -> Command {
        // Without a place for spare words, clap would blame `x` in `--turn-prop 3 --out x`.
        let spare = Arg::new("WORD").hide(true).value_parser(|_: &str| {
            Err::<String, _>("no option takes it; count the values of the one before")
        });
        command
            .arg(spare)
            .args(OPTIONS.iter().map(|&(name, values, help, _)| {
                Arg::new(name)
                    .long(name)
                    .value_names(values.split(' '))
                    .help(help)
                    .help_heading("Edits, made in the order given")
                    .action(ArgAction::Append)
                    // clap's own test for a negative number misses `-.5`, `-1e-05` and `-1,2,3`.
                    .allow_hyphen_values(true)
                    .value_parser(|word: &str| match word.starts_with("--") {
                        true => Err("a value is missing before it"),
                        false => Ok(word.to_owned()),
                    })
                    .conflicts_with("fields")
            }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Requests {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut found = Vec::new();
        for &(name, names, _, read) in OPTIONS {
            let places = matches.indices_of(name).into_iter().flatten();
            let places = places.step_by(names.split(' ').count());
            let uses = matches
                .get_occurrences::<String>(name)
                .into_iter()
                .flatten();
            for (place, values) in places.zip(uses) {
                let values: Vec<&str> = values.map(String::as_str).collect();
                let typed = shortened(format!("--{name} {}", values.join(" ")));
                let named: Vec<_> = names.split(' ').zip(values).collect();
                let request = read(&mut Words(named.into_iter())).map_err(|error| {
                    let mut command = Command::new("chicane").override_usage(super::USAGE);
                    command.error(ErrorKind::InvalidValue, format!("{typed}: {error}"))
                })?;
                found.push((place, (typed, request)));
            }
        }
        found.sort_by_key(|(place, _)| *place);
        Ok(Self(found.into_iter().map(|(_, asked)| asked).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(QUOTED_CHARACTERS) {
        text.replace_range(end.., "...");
    }
    text
}
