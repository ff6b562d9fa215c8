//! Patches that hold each changed byte once.
//!
//! A list of splices is *compact* when it is sorted by buffer and position and its runs are
//! apart. However often a brush passes over a vertex, the stroke then holds it once.

use std::ops::Range;

use chicane_scene::{Patch, Splice};

/// Unchanged bytes up to this many cost less than starting another splice.
const BRIDGED_BYTES: usize = 32;

/// Adds `later`, which may be any patch, to the compact patch `whole`.
pub(crate) fn append(whole: &mut Patch, later: Patch) {
    let earlier = std::mem::take(&mut whole.splices);
    whole.splices = compose(earlier, compact(later.splices));
}

fn compact(mut splices: Vec<Splice>) -> Vec<Splice> {
    let apart = |a: &Splice, b: &Splice| (&a.buffer, a.at + a.new.len()) < (&b.buffer, b.at);
    if splices.is_sorted_by(apart) {
        return splices;
    }
    let later = splices.split_off(splices.len() / 2);
    compose(compact(splices), compact(later))
}

/// One compact list that does what two do in turn. It walks the bytes as they are between the
/// two, where the runs that `earlier` wrote meet the runs that `later` replaces.
fn compose(earlier: Vec<Splice>, mut later: Vec<Splice>) -> Vec<Splice> {
    for buffer in later.chunk_by_mut(|a, b| a.buffer == b.buffer) {
        let mut grown = 0;
        for splice in buffer {
            splice.at = splice.at.wrapping_add_signed(-grown);
            grown += growth(splice);
        }
    }
    let mut whole = Vec::with_capacity(earlier.len() + later.len());
    let mut earlier = earlier.into_iter().peekable();
    let mut later = later.into_iter().peekable();
    let (mut written, mut replaced) = (Vec::new(), Vec::new());
    let (mut last_buffer, mut grown) = (None, 0);
    loop {
        let heads = earlier.peek().into_iter().chain(later.peek());
        let Some((buffer, start)) = heads.map(|head| (head.buffer.clone(), head.at)).min() else {
            return whole;
        };
        if last_buffer.replace(buffer.clone()).as_ref() != Some(&buffer) {
            grown = 0;
        }
        let mut end = start;
        loop {
            let touches = |splice: &Splice| splice.at <= end && splice.buffer == buffer;
            if let Some(splice) = earlier.next_if(touches) {
                end = end.max(splice.at + splice.new.len());
                written.push(splice);
            } else if let Some(splice) = later.next_if(touches) {
                end = end.max(splice.at + splice.old.len());
                replaced.push(splice);
            } else {
                break;
            }
        }
        let at = start.wrapping_add_signed(grown);
        grown += replaced.iter().map(growth).sum::<isize>();
        let (old, new) = join(&mut written, &mut replaced, start, end);
        if old != new {
            whole.push(Splice {
                buffer,
                at,
                old,
                new,
            });
        }
    }
}

fn growth(splice: &Splice) -> isize {
    splice.new.len() as isize - splice.old.len() as isize
}

/// The first and last bytes of the run `start..end`, which the splices cover. Empties both lists.
fn join(
    written: &mut Vec<Splice>,
    replaced: &mut Vec<Splice>,
    start: usize,
    end: usize,
) -> (Vec<u8>, Vec<u8>) {
    if written.len() + replaced.len() == 1
        && let Some(only) = written.pop().or_else(|| replaced.pop())
    {
        return (only.old, only.new);
    }
    // A brush mostly writes the very run that it wrote before.
    if let ([first], [second]) = (&mut written[..], &mut replaced[..])
        && (first.at, first.new.len()) == (second.at, second.old.len())
    {
        let ends = (
            std::mem::take(&mut first.old),
            std::mem::take(&mut second.new),
        );
        written.clear();
        replaced.clear();
        return ends;
    }
    let mut between = vec![0; end - start];
    let known = written.iter().map(|splice| (splice.at, &splice.new));
    for (at, bytes) in known.chain(replaced.iter().map(|splice| (splice.at, &splice.old))) {
        between[at - start..][..bytes.len()].copy_from_slice(bytes);
    }
    let (mut old, mut new) = (between.clone(), between);
    for splice in written.drain(..).rev() {
        let at = splice.at - start;
        put(&mut old, at..at + splice.new.len(), splice.old);
    }
    for splice in replaced.drain(..).rev() {
        let at = splice.at - start;
        put(&mut new, at..at + splice.old.len(), splice.new);
    }
    (old, new)
}

/// `Vec::splice` goes byte by byte, and a brush's runs mostly keep their length.
fn put(bytes: &mut Vec<u8>, run: Range<usize>, new: Vec<u8>) {
    if run.len() == new.len() {
        bytes[run].copy_from_slice(&new);
    } else {
        bytes.splice(run, new);
    }
}

/// Splices that turn `old` into `new`: the runs that differ if the lengths are equal, or else all
/// that lies between the common start and the common end.
pub(crate) fn difference(buffer: &str, old: &[u8], new: &[u8]) -> Vec<Splice> {
    let splice = |at: usize, old_end: usize, new_end: usize| Splice {
        buffer: buffer.to_owned().into(),
        at,
        old: old[at..old_end].to_vec(),
        new: new[at..new_end].to_vec(),
    };
    let pairs = old.iter().zip(new);
    if old.len() != new.len() {
        let start = pairs.take_while(|(a, b)| a == b).count();
        let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = backwards.take_while(|(a, b)| a == b).count();
        return vec![splice(start, old.len() - end, new.len() - end)];
    }
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for (at, _) in pairs.enumerate().filter(|(_, (a, b))| a != b) {
        match runs.last_mut() {
            Some((_, end)) if at - *end <= BRIDGED_BYTES => *end = at + 1,
            _ => runs.push((at, at + 1)),
        }
    }
    let splices = runs.into_iter().map(|(at, end)| splice(at, end, end));
    splices.collect()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    const NAMES: [&str; 2] = ["one", "two"];

    fn applied(patch: &Patch, mut buffers: [Vec<u8>; 2]) -> [Vec<u8>; 2] {
        for splice in &patch.splices {
            let bytes = &mut buffers[usize::from(splice.buffer == NAMES[1])];
            let alone = Patch::from_iter([splice.clone()]);
            alone.apply_to(&splice.buffer, bytes).unwrap();
        }
        buffers
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_compact_patch_does_what_its_parts_did(
            dabs in vec(vec((0..2usize, 0..99usize, 0..5usize, vec(0..4u8, 0..5)), 0..8), 0..5),
        ) {
            let first = [(0..60).collect::<Vec<u8>>(), vec![1; 9]];
            let (mut last, mut whole) = (first.clone(), Patch::default());
            for dab in dabs {
                let patch = dab.into_iter().map(|(buffer, at, length, new)| {
                    let bytes = &mut last[buffer];
                    let at = at % (bytes.len() + 1);
                    let old = bytes.splice(at..bytes.len().min(at + length), new.clone()).collect();
                    Splice { buffer: NAMES[buffer].into(), at, old, new }
                });
                append(&mut whole, patch.collect());
            }
            prop_assert_eq!(&applied(&whole, first.clone()), &last);
            prop_assert_eq!(applied(&whole.reversed(), last), first);
        }

        #[test]
        fn a_difference_turns_old_into_new(old in vec(0..2u8, 0..9), new in vec(0..2u8, 0..9)) {
            let patch = Patch::from_iter(difference("one", &old, &new));
            prop_assert_eq!(&applied(&patch, [old, vec![]])[0], &new);
        }
    }

    #[test]
    fn a_long_stroke_holds_each_byte_once() {
        let mut whole = Patch::default();
        for pass in 0..200 {
            let dab = [40, 0, 20].map(|at| Splice {
                buffer: "one".into(),
                at,
                old: vec![pass; 4],
                new: vec![pass + 1; 4],
            });
            append(&mut whole, Patch::from_iter(dab));
        }
        let sizes: Vec<_> = whole.splices.iter().map(|run| run.new.len()).collect();
        assert_eq!(sizes, [4, 4, 4]);
    }

    #[test]
    fn a_difference_leaves_out_what_is_the_same() {
        let old = vec![0; 1000];
        let mut new = old.clone();
        (new[10], new[12], new[900]) = (1, 1, 1);
        let runs = |new: &[u8]| -> Vec<_> {
            let splices = difference("one", &old, new).into_iter();
            splices.map(|run| (run.at, run.new.len())).collect()
        };
        assert_eq!(runs(&new), [(10, 3), (900, 1)]);
        new.push(0);
        assert_eq!(runs(&new), [(10, 891)]);
    }
}
