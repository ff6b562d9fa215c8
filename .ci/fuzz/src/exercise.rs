//! What the editor does with a file that opens, and what must hold meanwhile.

use chicane_document::Summary;
use chicane_map::{Map, package};
use chicane_scene::{Changes, Content, Edit, Scene};

use crate::{Dice, edits};

/// How many edits an input may get. Those with none leave more time for the reader.
const EDITS: [usize; 4] = [0, 0, 1, 3];

/// Shows, checks, edits and undoes. The choices follow from `input`.
pub fn exercise(content: &mut dyn Content, input: &[u8]) {
    let (mut dice, mut scene) = (Dice::new(input), content.read_scene());
    content.warnings();
    Summary::of(&scene);
    if dice.one_in(6) {
        chicane_check::check(content, &scene);
    }
    for _ in 0..EDITS[dice.below(EDITS.len())] {
        if let Some(edit) = edits::random(content, &scene, &mut dice) {
            try_edit(content, &mut scene, &edit);
        }
    }
}

/// Makes an edit if it is accepted, and leaves it made once undo and redo have worked.
pub fn edit_and_undo(content: &mut dyn Content, edit: &Edit) -> bool {
    let mut scene = content.read_scene();
    try_edit(content, &mut scene, edit)
}

fn try_edit(content: &mut dyn Content, scene: &mut Scene, edit: &Edit) -> bool {
    let (before, mut changes) = (content.duplicate(), Changes::default());
    let Ok(patch) = content.edit(edit, &mut changes) else {
        assert!(
            content.buffers() == before.buffers(),
            "refused, yet changed: {edit:?}"
        );
        return false;
    };
    let again = reopened(content).unwrap_or_else(|error| panic!("{error}, after {edit:?}"));
    assert!(
        again.buffers() == content.buffers(),
        "it saves otherwise after {edit:?}"
    );

    let undone = content.apply(&patch.reversed());
    changes.merge(undone.unwrap_or_else(|error| panic!("{error}, undoing {edit:?}")));
    assert!(
        content.buffers() == before.buffers(),
        "undo differs: {edit:?}"
    );
    let redone = content.apply(&patch);
    changes.merge(redone.unwrap_or_else(|error| panic!("{error}, redoing {edit:?}")));

    content.refresh(scene, changes);
    let fresh = again.read_scene();
    // A scene that holds a NaN equals nothing.
    if *scene != fresh && fresh == fresh.clone() {
        let [stale, fresh] = [&*scene, &fresh].map(|it| format!("{it:?}"));
        let same = stale
            .bytes()
            .zip(fresh.bytes())
            .take_while(|it| it.0 == it.1)
            .count();
        let [stale, fresh] =
            [&stale, &fresh].map(|it| &it[it.floor_char_boundary(same.saturating_sub(200))..]);
        panic!("the view is stale after {edit:?}:\n{stale:.300}\ninstead of\n{fresh:.300}");
    }
    true
}

/// What saving and opening would give.
fn reopened(content: &dyn Content) -> Result<Box<dyn Content>, Box<dyn std::error::Error>> {
    if let Some(map) = Map::of(content) {
        return Ok(Box::new(package::unpack(&package::pack_source(map))?));
    }
    let file = content.encode();
    if let Some(track) = chicane_stunts::Track::of(content) {
        return Ok(Box::new(chicane_stunts::Track::read(
            &file,
            track.library(),
        )?));
    }
    let variant = chicane_pod::Variant::from_extension(&content.format());
    Ok(Box::new(chicane_pod::Track::read(&file, variant)?))
}
