//! POD's tracks of every variant.

#![no_main]

use chicane_fuzz::{Dice, exercise, mutate, target};
use chicane_pod::{Track, Variant};
use chicane_scene::Content;

target!(mutate::pod, run);

fn run(input: &[u8]) {
    let Ok(mut track) = Track::read(input, None) else {
        return;
    };
    assert!(track.encode() == input, "it does not save as it was");
    let mut dice = Dice::new(input);
    if dice.one_in(8) {
        track.convert(dice.pick(Variant::ALL).unwrap()).ok();
    }
    exercise(&mut track, input);
}
