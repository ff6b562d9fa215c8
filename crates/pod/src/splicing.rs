//! Makes a patch's splices on a large buffer. `Patch::apply_to` moves all that follows a splice
//! that changes length, which is quadratic for a patch with thousands of them. Here a gap travels
//! through the buffer instead, so splices in order cost one pass together.

use std::ops::Range;

use chicane_scene::{Patch, PatchError, Splice};

use crate::track::BUFFER;

/// Applies a patch, whole or not at all.
pub(crate) fn splice(stream: &mut Vec<u8>, patch: &Patch) -> Result<(), PatchError> {
    let foreign = patch.splices.iter().any(|splice| splice.buffer != BUFFER);
    if foreign || keeps_lengths(patch) {
        return patch.apply_to(BUFFER, stream);
    }
    let made = make(stream, &patch.splices);
    let Some(failed) = patch.splices.get(made) else {
        return Ok(());
    };
    let done: Patch = patch.splices.iter().take(made).cloned().collect();
    make(stream, &done.reversed().splices);
    Err(PatchError(format!(
        "byte {} of {BUFFER} differs",
        failed.at
    )))
}

/// Whether every byte stays in its place.
pub(crate) fn keeps_lengths(patch: &Patch) -> bool {
    let same = |splice: &Splice| splice.old.len() == splice.new.len();
    patch.splices.iter().all(same)
}

/// Makes splices until one does not fit, and returns how many were made.
fn make(stream: &mut Vec<u8>, splices: &[Splice]) -> usize {
    let growth = |splice: &Splice| splice.new.len().saturating_sub(splice.old.len());
    let mut gap = stream.len()..stream.len() + splices.iter().map(growth).sum::<usize>();
    stream.resize(gap.end, 0);
    let mut made = 0;
    for Splice { at, old, new, .. } in splices {
        let (at, end) = (*at, at.saturating_add(old.len()));
        if end > stream.len() - gap.len() {
            break;
        }
        let in_place = old.len() == new.len() && end <= gap.start;
        if !in_place {
            move_gap(stream, &mut gap, end);
        }
        if stream[at..end] != **old {
            break;
        }
        stream[at..at + new.len()].copy_from_slice(new);
        if !in_place {
            gap.start = at + new.len();
        }
        made += 1;
    }
    stream.drain(gap);
    made
}

fn move_gap(stream: &mut [u8], gap: &mut Range<usize>, to: usize) {
    let moved = to..to + gap.len();
    if to < gap.start {
        stream.copy_within(to..gap.start, moved.end);
    } else {
        stream.copy_within(gap.end..moved.end, gap.start);
    }
    *gap = moved;
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_does_what_the_plain_way_does(
            steps in vec((0..40_usize, 0..5_usize, vec(any::<u8>(), 0..5), 0..12), 0..8),
        ) {
            let original: Vec<u8> = (0..40).collect();
            let (mut scratch, mut patch) = (original.clone(), Patch::default());
            for (at, length, new, luck) in steps {
                let found = scratch.get(at..at + length).filter(|_| luck > 0);
                let old = found.map_or(vec![200; length], <[u8]>::to_vec);
                let step = Splice { buffer: BUFFER.into(), at, old, new };
                let _ = Patch::from_iter([step.clone()]).apply_to(BUFFER, &mut scratch);
                patch.splices.push(step);
            }
            let (mut ours, mut plain) = (original.clone(), original);
            prop_assert_eq!(splice(&mut ours, &patch), patch.apply_to(BUFFER, &mut plain));
            prop_assert_eq!(ours, plain);
        }
    }
}
