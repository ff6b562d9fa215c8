//! The generator's profiles, and the land that they make.

#![no_main]

use chicane_fuzz::{mutate, target};
use chicane_terrain::{Land, Pins, Profile};

target!(mutate::plain, run);

fn run(input: &[u8]) {
    let profile = Profile::from_ron(&String::from_utf8_lossy(input));
    let Ok(land) = profile.and_then(|it| Land::new(&it, 1, &Pins::default())) else {
        return;
    };
    for share in [0.0, 0.3, 0.5, 1.0] {
        let place = land.size() * share;
        assert!(land.height(place, place).is_finite());
        land.sample(place, place);
    }
}
