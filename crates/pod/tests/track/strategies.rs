//! Random edits.

use chicane_pod::{Track, Variant};
use chicane_scene::{
    Area, Asset, Axis, Content, DVec3, Direction, Edit, FieldType, Id, Kind, Level, New, Value,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::common::file;

fn id() -> impl Strategy<Value = Id> {
    prop_oneof![
        (0..3_u32).prop_map(Id::Sector),
        (0..3_u32, 0..8_u32).prop_map(|(sector, face)| Id::Face(sector, face)),
        (0..3_u32, 0..8_u32).prop_map(|(sector, vertex)| Id::Vertex(sector, vertex)),
        (0..2_u32).prop_map(Id::Prop),
        (0..2_u32).prop_map(Id::Light),
    ]
}

/// Mostly on a coarse grid, so that vertices meet and faces lose their area.
fn vector() -> impl Strategy<Value = DVec3> {
    let grid = (-3..4).prop_map(|step| f64::from(step) * 10.0);
    let number = prop_oneof![20 => grid, 4 => -50.0..50.0, 1 => -4e4..4e4];
    vec(number, 3).prop_map(|numbers| DVec3::from_slice(&numbers))
}

pub fn brush() -> impl Strategy<Value = Edit> {
    let area = (
        0.0..180.0,
        -20.0..20.0,
        proptest::option::of(-10.0..60.0),
        1.0..50.0,
    );
    (area, 0..6, -20.0..20.0, 0.0..1.0).prop_map(|((x, y, z, radius), tool, height, strength)| {
        let area = Area {
            z,
            ..Area::column(x, y, radius)
        };
        match tool {
            0 => Edit::Raise { area, height },
            1 => Edit::Smooth { area, strength },
            2 => Edit::Flatten {
                area,
                height,
                strength,
            },
            3 => Edit::PaintLight {
                area,
                amount: height,
            },
            _ => Edit::Subdivide {
                area,
                edge: 5.0 + 20.0 * strength,
            },
        }
    })
}

pub fn edit() -> impl Strategy<Value = Edit> {
    let ids = || vec(id(), 1..4);
    let corners = (0..2_u32, vec(0..7_u32, 2..6), vector());
    let field = select(
        &[
            "page", "road", "surface", "light", "model", "heading", "radius",
        ][..],
    );
    let degrees = prop_oneof![Just(90.0), -400.0..400.0];
    let single = prop_oneof![
        (ids(), vector()).prop_map(|(ids, by)| Edit::Move { ids, by }),
        (
            ids(),
            degrees,
            select(&Axis::ALL[..]),
            proptest::option::of(vector())
        )
            .prop_map(|(ids, degrees, axis, pivot)| Edit::Turn {
                ids,
                degrees,
                axis,
                pivot
            }),
        corners.prop_map(|(sector, vertices, to)| {
            Edit::set(
                vertices.into_iter().map(|it| Id::Vertex(sector, it)),
                "position",
                to,
            )
        }),
        (id(), field, 0..3_u32).prop_map(|(id, field, value)| Edit::set([id], field, value)),
        (
            0..3_u32,
            select(&["flat", "gouraud", "texture", "texgou"][..])
        )
            .prop_map(|(face, name)| Edit::set(
                [Id::Face(0, face), Id::Face(2, face)],
                "shading",
                name
            )),
        (id(), 0..17_u32, any::<i32>()).prop_map(|(id, word, value)| Edit::SetWord {
            id,
            word,
            value: value.into()
        }),
        brush(),
        brush(),
    ];
    vec(single, 1..3).prop_map(Edit::All)
}

/// Up to three things, mostly of one kind. Every kind of the track is as likely.
fn things(track: &Track, kinds: &[Kind]) -> BoxedStrategy<Vec<Id>> {
    let mut lists: Vec<_> = kinds.iter().map(|&kind| track.ids(kind)).collect();
    lists.retain(|ids| !ids.is_empty());
    // Neighbours in one list are the ones whose changes can collide.
    let near =
        (select(lists), any::<u16>(), vec(0..4_usize, 1..4)).prop_map(|(ids, first, steps)| {
            Vec::from_iter(
                steps
                    .iter()
                    .map(|step| ids[(usize::from(first) + step) % ids.len()]),
            )
        });
    prop_oneof![3 => near.clone(), 1 => vec(near, 2).prop_map(|ids| ids.concat())].boxed()
}

/// Any value for any writable field, mostly one that it takes.
fn setting(track: &Track) -> impl Strategy<Value = Edit> + use<> {
    let mut rows = Vec::new();
    for &kind in Kind::ALL {
        let ids = track.ids(kind);
        let fields = track
            .fields(kind)
            .iter()
            .filter(|it| it.writable && !ids.is_empty());
        rows.extend(fields.map(|field| (ids.clone(), field)));
    }
    let picks = vec(any::<u16>(), 1..3);
    (select(rows), picks, vec(0..4_u32, 12)).prop_map(|((ids, field), picks, numbers)| {
        let first = numbers[0] as usize;
        let list = |count| Value::List(numbers.iter().take(count).map(|&it| it.into()).collect());
        let value = match field.kind {
            FieldType::Bool => (first > 1).into(),
            FieldType::Choice(words) => words[first % words.len()].into(),
            FieldType::Text => Value::Text("name".repeat(first)),
            FieldType::Integers { count, .. } | FieldType::Numbers { count, .. } => list(count),
            FieldType::List { .. } => list(first),
            FieldType::Colour => list(3),
            _ if field.name == "sector" => (first as f64 - 1.0).into(),
            _ => numbers[0].into(),
        };
        let ids = picks.iter().map(|&it| ids[usize::from(it) % ids.len()]);
        Edit::set(ids, field.name, value)
    })
}

/// An edit that adds or removes things.
pub fn restocking(track: &Track) -> BoxedStrategy<Edit> {
    use Kind::*;
    let stock = things(
        track,
        &[Prop, Light, Sound, Animation, RepairZone, Start, Rival],
    );
    let routes = things(track, &[Point, Node]);
    let new = (0..5_usize, 0..2_u32).prop_map(|(sort, it)| {
        [
            New::Prop(it),
            New::Light,
            New::Sound(it),
            New::Animation(it),
            New::RepairZone,
        ][sort]
    });
    prop_oneof![
        (new, vector()).prop_map(|(what, at)| Edit::Add { what, at: at * 4.0 }),
        (stock.clone(), vector()).prop_map(|(ids, by)| Edit::Duplicate { ids, by: by * 4.0 }),
        stock.prop_map(|ids| Edit::Remove { ids }),
        routes.clone().prop_map(|ids| Edit::Remove { ids }),
        (routes, proptest::option::of(vector()))
            .prop_map(|(ids, at)| Edit::Insert { after: ids[0], at }),
    ]
    .boxed()
}

/// An edit that takes its data from another file.
fn transfer() -> impl Strategy<Value = Edit> {
    let donor = Track::read(file(Variant::Bl4), None).unwrap();
    let picture = Asset::new("page.png", donor.read_scene().textures[0].to_png().unwrap());
    let from = Asset::new("donor.bl8", file(Variant::Bl8));
    select(vec![
        Edit::ImportPage {
            page: 1,
            picture: picture.clone(),
        },
        Edit::AddPage { picture },
        Edit::CopyModel { from, model: 1 },
    ])
}

/// Every sort of edit, on the things that a track starts with.
pub fn any_edit(track: &Track) -> BoxedStrategy<Edit> {
    use Kind::*;
    let kinds = [
        Sector, Prop, Light, Sound, Animation, RepairZone, Start, Plane, Checkpoint, Point, Node,
    ];
    let placed = things(track, &kinds);
    let moved = (placed.clone(), vector()).prop_map(|(ids, by)| Edit::Move { ids, by });
    let turned =
        (placed, -400.0..400.0, select(&Axis::ALL[..])).prop_map(|(ids, degrees, axis)| {
            Edit::Turn {
                ids,
                degrees,
                axis,
                pivot: None,
            }
        });
    let copied = (select(&Direction::ALL[..]), select(&Level::ALL[..]))
        .prop_map(|(direction, level)| Edit::CopyToAllLevels { direction, level });
    let single = prop_oneof![
        8 => restocking(track),
        6 => setting(track),
        2 => moved,
        2 => turned,
        3 => edit(),
        1 => copied,
        1 => things(track, &[Sector, Face, Plane]).prop_map(|ids| Edit::Recompute { ids }),
        1 => transfer(),
    ];
    let single = (single, any::<bool>())
        .prop_map(|(edit, follow)| if follow { edit.followed() } else { edit })
        .boxed();
    prop_oneof![4 => single.clone(), 1 => vec(single, 2).prop_map(Edit::All)].boxed()
}
