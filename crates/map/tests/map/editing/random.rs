//! Random edits. [`Editor::attempt`] holds each to a fresh read and to its undo.

use std::collections::BTreeSet;

use chicane_scene::{Area, Axis, FieldType, Kind};
use proptest::{
    prelude::RngCore,
    test_runner::{RngAlgorithm, TestRng},
};

use chicane_map::SORTS;

use super::*;

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.below(all.len().max(1))).cloned()
    }

    /// On a coarse grid, so that points often coincide.
    fn point(&mut self) -> DVec3 {
        DVec3::from([20.0, 20.0, 1.5].map(|step| (self.below(5) as f64 - 2.0) * step))
    }

    fn id(&mut self, map: &Map) -> Id {
        use Kind::*;
        let kinds = [
            Piece,
            Piece,
            Piece,
            Entity,
            Entity,
            Handle,
            Handle,
            Edge,
            Side,
            Route,
            Material,
            Model,
            Group,
            Rules,
            Environment,
            Tile,
        ];
        let kinds = &kinds[..kinds.len() - usize::from(map.tracks().next().is_none())];
        let kind = self.pick(kinds).unwrap();
        self.pick(&map.ids(kind)).unwrap_or(Id::Piece(0))
    }

    fn set(&mut self, map: &Map) -> Option<Edit> {
        let id = self.id(map);
        let mut fields = map.fields(id.kind()).to_vec();
        fields.retain(|field| map.get(id, field.name).is_some());
        let field = self.pick(&fields)?;
        let value = match field.kind {
            FieldType::Bool => (self.below(2) == 0).into(),
            FieldType::Number { min, max } => {
                self.pick(&[0.0_f64, 0.5, 3.0])?.clamp(min, max).into()
            }
            FieldType::Integer { .. } => 2.into(),
            FieldType::Numbers { .. } => self.point().into(),
            FieldType::Colour => "#804020".into(),
            FieldType::NumberList { .. } => {
                let count = self.below(5);
                Value::List((0..count).flat_map(|_| self.point().to_array()).collect())
            }
            FieldType::Choice(words) | FieldType::Flags(words) => self.pick(words)?.into(),
            FieldType::Text => self.pick(&["", "a", "b = 1"])?.into(),
            _ => (self.pick(&map.choices(id, field.name))).map_or("none".into(), |it| it.0),
        };
        Some(Edit::set([id], field.name, value))
    }

    fn edit(&mut self, map: &Map) -> Option<Edit> {
        let ids = Vec::from_iter((0..=self.below(4) / 2).map(|_| self.id(map)));
        let (id, by) = (ids[0], self.point());
        let road = Id::Piece(
            self.pick(&map.ids(Kind::Handle))
                .and_then(Id::piece)
                .unwrap_or(0),
        );
        Some(match self.below(20) {
            0..3 => {
                let mut sorts = SORTS.to_vec();
                sorts.retain(|it| !["tiles", "terrain", "brush", "patch", "other"].contains(it));
                Edit::create(self.pick(&sorts)?, by, [])
            }
            3 => {
                let end = self.pick(&["forks_from", "joins"])?;
                Edit::create("road", by, [(end, road.to_string().as_str().into())])
            }
            4..8 => self.set(map)?,
            8..10 => Edit::Move { ids, by },
            10 => Edit::Turn {
                ids,
                degrees: self.pick(&[90.0, 33.0, -720.5])?,
                axis: self.pick(&Axis::ALL)?,
                pivot: None,
            },
            11 => Edit::Duplicate { ids, by },
            12 => Edit::Remove { ids },
            13 => Edit::Group { ids },
            14 => Edit::Ungroup { ids },
            15 => Edit::Insert {
                after: self.pick(&[id, road])?,
                at: self.pick(&[None, Some(by)])?,
            },
            16 => Edit::Paste {
                text: map.copy(&ids).ok()?,
                at: Some(by),
            },
            17 => Edit::AddRoute { road },
            18 => Edit::Raise {
                area: Area::around(by, 50.0),
                height: 2.0,
            },
            _ => Edit::All(vec![self.edit(map)?, self.edit(map)?]),
        })
    }
}

fn stable_ids(map: &Map) -> BTreeSet<Id> {
    let kinds = Kind::ALL.iter().filter(|it| it.is_stable());
    kinds
        .chain(&[Kind::Model])
        .flat_map(|&it| map.ids(it))
        .collect()
}

/// `CHICANE_SEEDS=200` searches for longer.
#[test]
fn random_edits_refresh_undo_and_never_reuse_an_id() {
    let seeds = std::env::var("CHICANE_SEEDS").map_or(5, |it| it.parse().unwrap());
    let mut made = 0;
    for seed in 0..seeds {
        let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
        let (mut editor, mut gone) = (Editor::new(), BTreeSet::new());
        editor.create("road", DVec3::ZERO, &[]);
        for _ in 0..40 {
            let (before, edit) = (stable_ids(&editor.map), dice.edit(&editor.map));
            let Some(Ok(changes)) = edit.map(|edit| editor.attempt(&edit.followed())) else {
                continue;
            };
            let after = stable_ids(&editor.map);
            assert!(after.is_disjoint(&gone));
            for id in before.difference(&after) {
                assert!(id.kind() == Kind::Model || changes.renumber(*id).is_none());
                gone.insert(*id);
            }
            let mut new = after.difference(&before).filter(|it| it.kind().is_stable());
            assert!(new.all(|id| changes.inserted().contains(id)));
            made += 1;
        }
    }
    assert!(made > 20 * u32::from(seeds), "only {made} edits were taken");
}

#[test]
fn random_edits_of_a_map_with_grids_refresh_and_undo() {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]));
    let (mut editor, mut made) = (super::tile_sets::village(), 0);
    for _ in 0..60 {
        let edit = dice.edit(&editor.map).map(Edit::followed);
        made += u32::from(edit.is_some_and(|edit| editor.attempt(&edit).is_ok()));
    }
    assert!(made > 15, "only {made} edits were taken");
}

#[test]
fn random_edits_of_a_map_with_land_refresh_and_undo() {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[2; 32]));
    let (mut editor, mut made) = (super::land::island(), 0);
    for _ in 0..60 {
        let (edit, old) = (
            dice.edit(&editor.map).map(Edit::followed),
            editor.scene.terrains.clone(),
        );
        made += u32::from(edit.is_some_and(|edit| editor.attempt(&edit).is_ok()));
        // Equal inputs are not enough: what was kept from before must give a fresh read's meshes.
        for (number, land) in editor
            .scene
            .terrains
            .iter()
            .filter(|it| old.get(it.0) != Some(it.1))
        {
            let fresh = reread(&editor.map).terrain(*number).unwrap();
            let chunks = land.chunks_over(chicane_scene::Bounds::of([DVec3::ZERO]), 1);
            for chunk in chunks {
                let kept = old
                    .get(number)
                    .filter(|old| !land.changes_since(&***old)(chunk));
                assert!(kept.unwrap_or(land).mesh(chunk) == fresh.mesh(chunk));
            }
        }
    }
    assert!(made > 15, "only {made} edits were taken");
}
