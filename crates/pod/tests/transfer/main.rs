//! Pictures and models brought into tracks, and tracks written as other variants.

#[allow(dead_code)]
#[path = "../track/common.rs"]
mod common;
#[allow(dead_code)]
#[path = "../track/oracle.rs"]
mod oracle;

mod models;
mod pages;
mod variants;

use std::collections::BTreeSet;

use chicane_pod::{Track, Variant, draft};
use chicane_scene::{Asset, Changes, Content, Edit, Texture};
use common::{open, refusal, stream};
use oracle::{FULL, sample, samples};
use serde_json::Value as Json;

fn written(draft: &draft::Draft, variant: Variant) -> Track {
    Track::read(&draft.write(variant).unwrap(), Some(variant)).unwrap()
}

/// Makes an edit, saves, and gives what reads back. Also checks the view, and that undo works.
fn edited(track: &Track, edit: &Edit) -> Track {
    let (mut changed, mut changes) = (track.clone(), Changes::default());
    let patch = changed.edit(edit, &mut changes).unwrap();
    let saved = Track::read(&changed.encode(), Some(track.variant())).unwrap();
    assert!(saved.is_fully_read() && saved.variant() == track.variant());
    let mut scene = track.read_scene();
    changed.refresh(&mut scene, changes);
    assert!(scene == saved.read_scene(), "{edit:?} left a stale view");
    changed.apply(&patch.reversed()).unwrap();
    assert!(changed.encode() == track.encode(), "{edit:?} did not undo");
    saved
}

/// Smooth shades of thousands of colours, with a hole in the corner.
fn shades() -> draft::Page {
    let texel = |index: usize| match [index % 256, index / 256].map(|it| it as u8) {
        [0..16, 0..16] => [0; 3],
        [x, y] => [x, y, 200 - x / 2],
    };
    draft::Page {
        texels: (0..256 * 256).map(texel).collect(),
        ..Default::default()
    }
}

fn texels(texture: &Texture) -> &[[u8; 4]] {
    texture.rgba.as_chunks().0
}

/// The mean difference in a channel, where `new` may have another size. Holes must be the same.
fn error(old: &Texture, new: &Texture) -> f64 {
    let (from, to) = (old.width as usize, new.width as usize);
    let mut sum = 0.0;
    for (index, texel) in texels(new).iter().enumerate() {
        let was = texels(old)[index / to * from / to * from + index % to * from / to];
        assert_eq!(was[3], texel[3], "texel {index}");
        let difference = |channel: usize| f64::from(was[channel].abs_diff(texel[channel]));
        sum += (0..3).map(difference).sum::<f64>();
    }
    sum / (3 * to * to) as f64
}

/// The paths, with no list indices, at which ubipod's two readings differ.
fn differences(old: &Json, new: &Json) -> Vec<String> {
    let mut found = BTreeSet::new();
    oracle::differences(old, new, "", &mut found);
    found.into_iter().collect()
}
