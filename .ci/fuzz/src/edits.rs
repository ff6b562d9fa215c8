//! Random edits that fit a document well enough to be tried.

use chicane_map::SORTS;
use chicane_scene::{
    Area, Axis, Content, DVec3, Direction, Edit, FieldType, Id, Kind, Level, New, Scene, Value,
};

use crate::Dice;

pub fn random(content: &dyn Content, scene: &Scene, dice: &mut Dice) -> Option<Edit> {
    let mut kinds = (0..40).map(|_| dice.below(Kind::ALL.len()));
    let alike =
        kinds.find_map(|it| Some(content.ids(Kind::ALL[it])).filter(|it| !it.is_empty()))?;
    let id = dice.pick(&alike)?;
    let ids = Vec::from_iter(
        [id].into_iter()
            .chain(dice.pick(&alike).filter(|_| dice.one_in(4))),
    );
    let by = DVec3::new(dice.number(), dice.number(), dice.number());
    let mesh = scene.sectors.get(dice.below(scene.sectors.len()));
    let at = mesh.and_then(|it| dice.pick(&it.positions)).unwrap_or(by);
    let (area, amount) = (Area::around(at, dice.number().abs()), dice.number());
    let (strength, small) = (0.5, dice.below(3) as u32);
    let edit = match dice.below(26) {
        0..3 => Edit::Move { ids, by },
        3 => Edit::Turn {
            ids,
            degrees: amount,
            axis: dice.pick(&Axis::ALL)?,
            pivot: dice.one_in(2).then_some(by),
        },
        4 => Edit::SetWord {
            id,
            word: dice.below(16) as u32,
            value: amount as i64,
        },
        5 => Edit::Raise {
            area,
            height: amount,
        },
        6 => Edit::Smooth { area, strength },
        7 => Edit::Flatten {
            area,
            height: amount,
            strength,
        },
        8 => Edit::PaintLight { area, amount },
        9 => Edit::Subdivide {
            area,
            edge: area.radius / 2.0,
        },
        10 => {
            let all = [
                New::Prop(small),
                New::Light,
                New::Sound(small),
                New::Animation(small),
                New::RepairZone,
            ];
            Edit::Add {
                what: dice.pick(&all)?,
                at,
            }
        }
        11 => Edit::Duplicate { ids, by },
        12 | 13 => Edit::Remove { ids },
        14 => Edit::Insert {
            after: id,
            at: dice.one_in(2).then_some(by),
        },
        15 => Edit::CopyToAllLevels {
            direction: dice.pick(&Direction::ALL)?,
            level: dice.pick(&Level::ALL)?,
        },
        16 => dice.pick(&[
            Edit::Recompute { ids: ids.clone() },
            Edit::Group { ids: ids.clone() },
            Edit::Ungroup { ids },
            Edit::AddRoute { road: id },
        ])?,
        // Making these takes as long as a thousand other edits.
        17 => Edit::create(
            dice.pick(SORTS)
                .filter(|it| !["terrain", "tiles"].contains(it))?,
            by,
            [],
        ),
        18 => Edit::Paste {
            text: content.copy(&ids).ok()?,
            at: dice.one_in(2).then_some(by),
        },
        19 => {
            let [west, east, north, south] = [(); 4].map(|()| dice.below(7) as i32 - 3);
            Edit::ResizeGrid {
                grid: *scene.grids.keys().next()?,
                west,
                east,
                north,
                south,
            }
        }
        _ => set(content, id, dice)?,
    };
    Some(if dice.one_in(3) {
        edit.followed()
    } else {
        edit
    })
}

fn set(content: &dyn Content, id: Id, dice: &mut Dice) -> Option<Edit> {
    let fields = content.fields(id.kind()).iter();
    let held = fields.filter_map(|it| Some((it, content.get(id, it.name)?)));
    let (field, old) = dice.pick(&Vec::from_iter(held))?;
    let value = match (field.kind, old) {
        (FieldType::Choice(words) | FieldType::Flags(words), _) => dice.pick(words)?.into(),
        (_, Value::Bool(old)) => Value::Bool(!old),
        (_, Value::Number(_)) => Value::Number(dice.number()),
        (_, Value::List(mut numbers)) => {
            let place = dice.below(numbers.len());
            *numbers.get_mut(place)? = dice.number();
            Value::List(numbers)
        }
        _ => match dice.pick(&content.choices(id, field.name)) {
            Some((choice, _)) => choice,
            None => dice.pick(&["", "none", "é\"\\\n#", "../x", "0"])?.into(),
        },
    };
    Some(Edit::set([id], field.name, value))
}
