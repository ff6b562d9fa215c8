//! Long work leaves nothing behind. `CHICANE_EDITS` sets the number of edits; a tenth as many reloads follow.

use std::{env, fs};

use bevy::prelude::{Assets, Entity, Image, Mesh};
use chicane_core::EditRequest;
use chicane_persistence::FileRequest;
use chicane_reload::Baking;

use crate::support::*;

crate::for_each_sort!(leaks_nothing);

/// The entities, meshes and images, once all work has ended.
fn stock(editor: &mut Editor) -> [usize; 3] {
    editor
        .frames(1)
        .until("the light", |it| !it.get::<Baking>().is_due());
    let world = editor.settle().frames(4).app.world_mut();
    [
        world.query::<Entity>().iter(world).count(),
        world.resource::<Assets<Mesh>>().len(),
        world.resource::<Assets<Image>>().len(),
    ]
}

fn leaks_nothing(sort: Sort) {
    let edits = env::var("CHICANE_EDITS").map_or(40, |it| it.parse::<usize>().unwrap());
    let (mut editor, path) = sort.open();
    let (before, files) = (
        editor.buffers(),
        [sort.changed_file(&editor), fs::read(&path).unwrap()],
    );
    let (ids, by) = (vec![sort.thing(&editor)], point(0, 40, 0));
    let mut cycle = vec![
        Edit::Move {
            ids: ids.clone(),
            by,
        },
        Edit::Duplicate {
            ids: ids.clone(),
            by,
        },
        Edit::Remove { ids },
    ];
    if matches!(sort, Sort::Pod | Sort::World) {
        let area = chicane_scene::Area::around(editor.position(sort.thing(&editor)), 30.0);
        cycle.push(Edit::Raise { area, height: 2.0 });
    }

    let work = |editor: &mut Editor, edits: usize| {
        for edit in cycle.iter().cycle().take(edits) {
            let steps = editor.document().history().position();
            editor.send(EditRequest::Once(edit.clone())).frames(1);
            assert_eq!(
                editor.document().history().position(),
                steps + 1,
                "{:?}",
                editor.notices()
            );
            editor.send(EditRequest::JumpTo(steps)).frames(1);
        }
        for file in files.iter().cycle().take(edits.div_ceil(20) * 2) {
            let steps = editor.document().history().position();
            fs::write(path.with_extension("new"), file).unwrap();
            fs::rename(path.with_extension("new"), &path).unwrap();
            editor.send(FileRequest::CheckDisk);
            editor.until("the reload", |it| {
                it.document().history().position() > steps
            });
        }
        assert!(editor.buffers() == before);
        stock(editor.select([]))
    };
    // The first round makes what is made only once.
    let warm = work(&mut editor, cycle.len());
    assert_eq!(work(&mut editor, edits), warm);
}
