//! The drivers to race against.

use chicane_pod::draft::{Rival, Temper};

const NAMES: [&str; 7] = [
    "Gecko", "Coyote", "Viper", "Condor", "Jackal", "Scorpion", "Mirage",
];

/// Seven rivals, who are bolder the more skilled they are.
pub fn field(skill: i32) -> Vec<Rival> {
    let rival = |(car, name): (u32, &str)| Rival {
        name: name.into(),
        skill,
        temper: match car as i32 % 3 + skill {
            ..3 => Temper::Passive,
            3 => Temper::Defensive,
            _ => Temper::Aggressive,
        },
        car,
    };
    (1..).zip(NAMES).map(rival).collect()
}
