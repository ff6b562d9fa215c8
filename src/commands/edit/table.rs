//! The one table of edit options. It drives the parser, the help and the edits themselves.

use chicane_scene::{Area, Axis, Direction, Edit, Id, Kind, Level, New};

use super::{request::Request, words::Words};

type Made = Result<Request, String>;

/// An option's name, the names of its values, its help, and how to read the values.
pub type EditOption = (
    &'static str,
    &'static str,
    &'static str,
    fn(&mut Words) -> Made,
);

pub const OPTIONS: &[EditOption] = &[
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
                axis: words.choice(&Axis::ALL, |axis| ["x", "y", "z"][axis as usize])?,
                pivot: Some(words.point()?),
                degrees: words.number()?,
            }))
        },
    ),
    ("drop", "IDS", "Stand things on the ground", |words| {
        words.ids().map(Request::Drop)
    }),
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
    (
        "add-prop",
        "MODEL X Y Z",
        "Add a prop; MODEL is a number or a name",
        |words| {
            Ok(Request::Add(
                Kind::Model,
                words.text().into(),
                words.point()?,
            ))
        },
    ),
    ("add-light", "X Y Z", "Add a light", |words| {
        added(New::Light, words)
    }),
    ("add-sound", "NUMBER X Y Z", "Add a sound", |words| {
        added(New::Sound(words.index()?), words)
    }),
    (
        "add-animation",
        "CLIP X Y Z",
        "Add an animation; CLIP is a number or a name",
        |words| {
            Ok(Request::Add(
                Kind::Clip,
                words.text().into(),
                words.point()?,
            ))
        },
    ),
    ("add-repair-zone", "X Y Z", "Add a repair zone", |words| {
        added(New::RepairZone, words)
    }),
    (
        "duplicate",
        "IDS DX DY DZ",
        "Copy things, and move the copies",
        |words| {
            let (ids, by) = (words.ids()?, words.point()?);
            Ok(Request::Edit(Edit::Duplicate { ids, by }))
        },
    ),
    (
        "remove",
        "IDS",
        "Remove things; in a track, those after them are renumbered",
        |words| Ok(Request::Edit(Edit::Remove { ids: words.ids()? })),
    ),
    (
        "insert",
        "ID",
        "Insert a point, node or handle halfway from this one to the next",
        |words| {
            let (after, at) = (words.id()?, None);
            Ok(Request::Edit(Edit::Insert { after, at }))
        },
    ),
    (
        "insert-at",
        "ID X Y Z",
        "Insert a point, node or handle after this one, at a place",
        |words| {
            let (after, at) = (words.id()?, Some(words.point()?));
            Ok(Request::Edit(Edit::Insert { after, at }))
        },
    ),
    (
        "copy-to-all-levels",
        "DIRECTION LEVEL",
        "Give the other levels this one's racing lines and route graph",
        |words| {
            let direction = words.choice(&Direction::ALL, Direction::name)?;
            let level = words.choice(&Level::ALL, Level::name)?;
            Ok(Request::Edit(Edit::CopyToAllLevels { direction, level }))
        },
    ),
    (
        "recompute",
        "IDS",
        "Work out sectors' bounds, or faces' or planes' normals, again",
        |words| Ok(Request::Edit(Edit::Recompute { ids: words.ids()? })),
    ),
    (
        "import-page",
        "PAGE PNG",
        "Replace a texture page with a picture",
        |words| {
            let (page, picture) = (words.index()?, words.asset());
            Ok(Request::Edit(Edit::ImportPage { page, picture }))
        },
    ),
    (
        "add-page",
        "PNG",
        "Add a picture as the last texture page",
        |words| {
            Ok(Request::Edit(Edit::AddPage {
                picture: words.asset(),
            }))
        },
    ),
    (
        "copy-model",
        "TRACK MODEL",
        "Add another track's prop model as the last model",
        |words| Ok(Request::CopyModel(words.text().into(), words.text().into())),
    ),
    ("edit", "RON", "Any edit, written out", |words| {
        words.edit().map(Request::Written)
    }),
    ("apply", "FILE", "Every edit of a mod file", |words| {
        Ok(Request::Apply(words.text().into()))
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

fn added(what: New, words: &mut Words) -> Made {
    let at = words.point()?;
    Ok(Request::Edit(Edit::Add { what, at }))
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
